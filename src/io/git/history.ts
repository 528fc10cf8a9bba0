import { TaskLintError } from '../../errors.js'
import { git } from './git.lazy.js'
import { ONLY_OBJECTS } from './partial-clone.js'
import { parseRawDiff, RAW_DIFF } from './raw-diff.js'
import type { Repository } from './repository.js'
import { NETWORK_SECONDS, timeLimit } from './run.js'

const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/

/** A pull request's last commit, and how many it has. */
export interface Branch {
  readonly head: string
  readonly count: number
}

/** The commits of a checkout that may be shallow. It fetches what is missing by id, so that no ref changes. */
export class History {
  constructor(private readonly repository: Repository) {}

  async firstParent(): Promise<string> {
    const [parent] = this.#parents()
    if (!parent) throw new TaskLintError('git', 'HEAD has no parent')
    return this.fetched(parent)
  }

  /**
   * Fetches what it takes to check the merges since `base` that may have mixed two sides in a file below `folder`: HEAD,
   * and those on a pull request's branch.
   */
  async completeMerges(folder: string, base: string, branch: Branch | undefined): Promise<void> {
    if (!this.#isShallow()) return
    const isNeeded =
      (await this.#isMixedAtHead(folder)) ||
      (branch !== undefined && this.#changedSince(base, folder).length > 0 && (await this.#hasMerge(branch)))
    if (isNeeded) await this.#fetch(this.repository.head as string, ['--unshallow'])
  }

  /** The same id, once the commit is here. */
  async fetched(id: string): Promise<string> {
    if (!COMMIT_ID.test(id)) throw new TaskLintError('git', `"${id}" is not a commit id`)
    // A depth would make a full clone shallow.
    if (!this.repository.commitOf(id)) await this.#fetch(id, this.#isShallow() ? ['--depth=1'] : [])
    return id
  }

  /** Where HEAD forked from a commit, a branch or a tag, of this clone or else of origin. */
  async mergeBase(revision: string): Promise<string> {
    const id = this.repository.commitOf(revision) ?? (await this.#remote(revision))
    const known = this.repository.knownMergeBase(id)
    const isShallow = this.#isShallow()
    // Part of the history may give a common ancestor that is not the nearest.
    if (known && (known === id || !isShallow)) return known
    await this.#fetch(id, isShallow ? ['--unshallow'] : [])
    return this.repository.mergeBase(id)
  }

  async #isMixedAtHead(folder: string): Promise<boolean> {
    const [one, other, third] = this.#parents()
    if (!one || !other || third) return false
    const changed = new Set(this.#changedSince(await this.fetched(one), folder))
    return changed.size > 0 && this.#changedSince(await this.fetched(other), folder).some((path) => changed.has(path))
  }

  /** Its own commits are few, where the whole history may be huge. */
  async #hasMerge({ head, count }: Branch): Promise<boolean> {
    if (count < 2) return false
    const line = ['--first-parent', `--max-count=${count}`, await this.fetched(head)]
    if (Number(this.repository.git('rev-list', '--count', ...line)) < count)
      await this.#fetch(head, [`--depth=${count}`])
    // This form names the parents that a shallow clone lacks too.
    return /^parent \w+\nparent /m.test(this.repository.git('rev-list', '--format=raw', ...line))
  }

  /** The files below a folder that HEAD has added or edited. */
  #changedSince(commit: string, folder: string): string[] {
    const args = [
      'diff-tree',
      '-r',
      ...RAW_DIFF,
      '--diff-filter=AM',
      commit,
      'HEAD',
      '--',
      `:(literal)${folder || '.'}`,
    ]
    return parseRawDiff(this.repository.git(...args)).map(({ path }) => path)
  }

  /** At depth 1 `HEAD^` fails, but the commit itself still names its parents. */
  #parents(): string[] {
    const [header = ''] = this.repository.git('cat-file', 'commit', 'HEAD').split('\n\n')
    return header.match(/(?<=^parent )\w+$/gm) ?? []
  }

  async #remote(revision: string): Promise<string> {
    if (COMMIT_ID.test(revision)) return revision
    const name = revision.replace(/^origin\//, '')
    const refs = [`refs/heads/${name}`, `refs/tags/${name}`, name]
    const listing = await this.#askOrigin('ls-remote', '--end-of-options', 'origin', ...refs)
    const found = listing.split('\n').map((line) => line.split('\t'))
    const [id] = found.find(([, ref = '']) => refs.includes(ref)) ?? []
    if (!id) throw new TaskLintError('git', `neither this clone nor origin has "${revision}"`)
    return id
  }

  #isShallow(): boolean {
    return this.repository.git('rev-parse', '--is-shallow-repository').trim() === 'true'
  }

  async #fetch(id: string, depth: readonly string[]): Promise<void> {
    await this.#askOrigin('fetch', '--quiet', ...ONLY_OBJECTS, ...depth, 'origin', id)
  }

  #askOrigin(...args: string[]): Promise<string> {
    return git(this.repository.top, args, timeLimit(NETWORK_SECONDS))
  }
}
