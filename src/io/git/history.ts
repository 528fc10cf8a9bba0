import { TaskLintError } from '../../errors.js'
import { ONLY_OBJECTS } from './partial-clone.js'
import type { Repository } from './repository.js'

const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/

/** The commits of a checkout that may be shallow. It fetches what is missing by id, so that no ref changes. */
export class History {
  constructor(private readonly repository: Repository) {}

  /** At depth 1 `HEAD^` fails, but the commit itself still names its parents. */
  async firstParent(): Promise<string> {
    const [header = ''] = (await this.repository.git('cat-file', 'commit', 'HEAD')).split('\n\n')
    const parent = /^parent (\w+)$/m.exec(header)?.[1]
    if (!parent) throw new TaskLintError('git', 'HEAD has no parent')
    return this.fetched(parent)
  }

  /** The same id, once the commit is here. */
  async fetched(id: string): Promise<string> {
    if (!COMMIT_ID.test(id)) throw new TaskLintError('git', `"${id}" is not a commit id`)
    // A depth would make a full clone shallow.
    if (!(await this.#local(id))) await this.#fetch(id, (await this.#isShallow()) ? ['--depth=1'] : [])
    return id
  }

  /** Where HEAD forked from a commit, a branch or a tag, of this clone or else of origin. */
  async mergeBase(revision: string): Promise<string> {
    const id = (await this.#local(revision)) ?? (await this.#remote(revision))
    const known = await this.repository.mergeBase(id).catch(() => undefined)
    const isShallow = await this.#isShallow()
    // Part of the history may give a common ancestor that is not the nearest.
    if (known && (known === id || !isShallow)) return known
    await this.#fetch(id, isShallow ? ['--unshallow'] : [])
    return this.repository.mergeBase(id)
  }

  #local(revision: string): Promise<string | undefined> {
    return this.repository.git('rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`).then(
      (id) => id.trim(),
      () => undefined,
    )
  }

  async #remote(revision: string): Promise<string> {
    if (COMMIT_ID.test(revision)) return revision
    const name = revision.replace(/^origin\//, '')
    const refs = [`refs/heads/${name}`, `refs/tags/${name}`, name]
    const listing = await this.repository.git('ls-remote', '--end-of-options', 'origin', ...refs)
    const found = listing.split('\n').map((line) => line.split('\t'))
    const [id] = found.find(([, ref = '']) => refs.includes(ref)) ?? []
    if (!id) throw new TaskLintError('git', `neither this clone nor origin has "${revision}"`)
    return id
  }

  async #isShallow(): Promise<boolean> {
    return (await this.repository.git('rev-parse', '--is-shallow-repository')).trim() === 'true'
  }

  async #fetch(id: string, depth: readonly string[]): Promise<void> {
    await this.repository.git('fetch', '--quiet', ...ONLY_OBJECTS, ...depth, 'origin', id)
  }
}
