import type { Document } from '../../card/document.js'
import { readBlobs } from './objects.js'
import type { GitPlace } from './run.js'

/**
 * Documents by object id, shared by all snapshots of a repository, so that a blob on both sides is read and parsed once.
 * Snapshots answer at once and git does not: inside `settle` and `load`, a blob that is not here yet reads as absent, and is
 * noted for the next fetch. Anywhere else that would be a wrong answer, so it throws.
 */
export class Blobs {
  readonly #documents = new Map<string, Document>()
  readonly #wanted = new Set<string>()
  #isCollecting = false

  constructor(private readonly place: GitPlace) {}

  read(id: string): Document | undefined {
    const document = this.#documents.get(id)
    if (document) return document
    if (!this.#isCollecting) throw new Error(`the blob ${id} was read outside settle()`)
    this.#wanted.add(id)
    return undefined
  }

  /** The result of the first run of `compute` that missed no blob. It must have no side effects. */
  async settle<Result>(compute: () => Result): Promise<Result> {
    for (;;) {
      const results: Result[] = []
      if (!(await this.load(() => results.push(compute())))) return results[0] as Result
    }
  }

  /** Runs `read` once, and fetches the blobs that it missed. Gives whether there were any. */
  async load(read: () => void): Promise<boolean> {
    this.#isCollecting = true
    try {
      read()
    } catch (error) {
      if (this.#wanted.size === 0) throw error
    } finally {
      this.#isCollecting = false
    }
    if (this.#wanted.size === 0) return false
    const ids = [...this.#wanted]
    this.#wanted.clear()
    readBlobs(this.place, ids, this.#documents)
    return true
  }
}
