import { isTaskLintError, TaskLintError } from '../../errors.js'
import { git } from './git.lazy.js'
import { ONLY_OBJECTS } from './partial-clone.js'
import type { Repository } from './repository.js'
import { NETWORK_SECONDS, timeLimit } from './run.js'

const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/

/** The commits of a checkout that may be shallow. It fetches what is missing by id, so that no ref changes. */
export class History {
  constructor(private readonly repository: Repository) {}

  async firstParent(): Promise<string> {
    const [parent] = this.#parents()
    if (!parent) throw new TaskLintError('git', 'HEAD has no parent')
    return this.fetched(parent)
  }

  /** Where HEAD is a merge that has mixed the two sides in a file below `folder`, fetches what it takes to check that. */
  async completeMerge(folder: string): Promise<void> {
    const parents = this.#parents()
    if (parents.length !== 2 || !this.#isShallow()) return
    try {
      let mixed: string[] | undefined
      for (const parent of parents) {
        const options = [
          '-r',
          '-z',
          '--no-renames',
          '--name-only',
          '--diff-filter=AM',
          await this.fetched(parent),
          'HEAD',
        ]
        const listing = this.repository.git('diff-tree', ...options, '--', `:(literal)${folder || '.'}`)
        const changed = new Set(listing.split('\0').filter(Boolean))
        mixed = mixed?.filter((path) => changed.has(path)) ?? [...changed]
        if (mixed.length === 0) return
      }
      await this.#fetch(this.repository.head as string, ['--unshallow'])
    } catch (error) {
      // Without access to origin, all else can still be checked.
      if (!isTaskLintError(error, 'git')) throw error
    }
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
