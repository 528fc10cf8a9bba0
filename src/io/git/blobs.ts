import { availableParallelism } from 'node:os'
import { Document } from '../../card/document.js'
import { MAX_FILE_BYTES } from '../../card/limits.js'
import { parseBatch, parseHeader } from './cat-file.js'
import { catFile } from './git.lazy.js'
import { fetchMissingBlobs } from './partial-clone.js'

/** Unpacking this many takes git much longer than starting another git does. */
const BLOBS_PER_PROCESS = 1500
const USUAL_BLOB_BYTES = 16 * 1024
const BATCH = ['--batch', '--buffer']

/**
 * Documents by object id, shared by all snapshots of a repository, so that a blob on both sides is read and parsed once.
 * Snapshots answer at once and git does not: inside `settle` and `load`, a blob that is not here yet reads as absent, and is
 * noted for the next fetch. Anywhere else that would be a wrong answer, so it throws.
 */
export class Blobs {
  readonly #documents = new Map<string, Document>()
  readonly #wanted = new Set<string>()
  #isCollecting = false

  constructor(
    private readonly folder: string,
    private readonly isPartialClone = false,
  ) {}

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
    await this.#fetch()
    return true
  }

  async #fetch(): Promise<void> {
    const ids = [...this.#wanted]
    this.#wanted.clear()
    // After a failure, reading tries every promisor remote and reports the cause.
    if (this.isPartialClone) await fetchMissingBlobs(this.folder, ids).catch(() => undefined)
    const count = Math.min(Math.ceil(ids.length / BLOBS_PER_PROCESS), availableParallelism())
    const shares = Array.from({ length: count }, (_, share) => ids.filter((_, index) => index % count === share))
    await Promise.all(shares.map((share) => this.#fetchShare(share)))
  }

  async #fetchShare(ids: readonly string[]): Promise<void> {
    const usual = MAX_FILE_BYTES + ids.length * USUAL_BLOB_BYTES
    const output = await catFile(this.folder, BATCH, ids, usual)
    const objects = output.length < usual ? parseBatch(output) : await this.#fetchSmall(ids)
    for (const id of ids) {
      const bytes = objects.get(id) ?? (await catFile(this.folder, ['blob', id], [], MAX_FILE_BYTES + 1))
      this.#documents.set(id, Document.fromBytes(bytes))
    }
  }

  /** Asking for sizes first costs a process, so it is done only when something huge has turned up. */
  async #fetchSmall(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const headers = (await catFile(this.folder, ['--batch-check', '--buffer'], ids)).toString().trimEnd().split('\n')
    const small = headers.map(parseHeader).flatMap(({ id, size }) => (size <= MAX_FILE_BYTES ? id : []))
    return parseBatch(await catFile(this.folder, BATCH, small))
  }
}
