// A board that is read again whenever it changes on disk, for as long as a page looks at it.

import { basename, dirname, join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { pageSecret } from '../../io/page-secret.js'
import { FolderWatch } from '../../io/watch.js'
import { defaultActor } from '../../io/who.js'
import { watchedBy } from '../../io/worktrees/read-parallel.js'
import { STATE_FOLDER } from '../../io/write/state-dir.js'
import { type Caller, execute } from '../operation.js'
import { DocumentCache, onDisk, openWorkspace, type WorkspaceOptions } from '../workspace.js'
import { type BoardState, boardState, linkOutOf, WATCHED_FOLDERS } from './board-state.js'
import { PLAIN_OUTPUT } from './define-read.js'

/** One command changes several files. */
const SETTLE_MS = 5
/** Deadlines pass with no change on disk, and some file systems report none. */
const REREAD_MS = 30_000

export interface LiveBoardOptions extends Pick<WorkspaceOptions, 'root' | 'preset'>, Pick<Caller, 'folder'> {
  readonly as?: string | undefined
}

export type Reading = BoardState | { readonly error: unknown }

export class LiveBoard {
  readonly root: string
  readonly #actor: string
  readonly #cache = new DocumentCache()
  readonly #listeners = new Set<(reading: Reading) => void>()
  readonly #awaitingSend: (() => void)[] = []
  readonly #watch = new FolderWatch((folder, name) => this.#matters(folder, name) && this.#changed())
  /** A checkout may take a whole task root away, and bring it back, so the folders that hold them are watched too. */
  #parents: readonly string[] = []
  #workDirs: readonly string[] = []
  /** The last reading, while it still holds. */
  #latest: Reading | undefined
  #timer: NodeJS.Timeout | undefined
  #isPending = false
  #restUntil = 0

  constructor(private readonly options: LiveBoardOptions) {
    this.root = onDisk(openWorkspace(options)).root
    this.#actor = options.as || defaultActor(this.root, options.folder)
  }

  secretFor(port: number): string {
    return pageSecret(this.root, port)
  }

  caller(): Caller {
    const { root, options } = this
    const link = linkOutOf(root)
    if (link !== undefined)
      throw new TaskLintError('refused', `${join(root, link)} is a symbolic link that leads out of the task root`)
    return { board: { root, preset: options.preset, cache: this.#cache }, as: this.#actor }
  }

  /** The listener gets the board at once, and after each change. Gives the function that ends this. */
  subscribe(listener: (reading: Reading) => void): () => void {
    this.#listeners.add(listener)
    if (this.#latest) listener(this.#latest)
    else this.refresh()
    return () => this.#listeners.delete(listener)
  }

  /** Reads the board, and watches it from then on. */
  refresh(): void {
    const started = performance.now()
    this.#expireIn(REREAD_MS)
    const reading = this.#read()
    this.#latest = reading
    for (const listener of this.#listeners) listener(reading)
    this.#sent()
    // However busy the agents are, reading takes no more than half of the time.
    this.#restUntil = 2 * performance.now() - started
  }

  /** For a write of the page's own: it is reported only once the page has been sent its result. */
  sendChanges(): Promise<void> {
    this.#changed()
    return new Promise((resolve) => this.#awaitingSend.push(resolve))
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#watch.watchOnly([])
  }

  #sent(): void {
    this.#isPending = false
    for (const resolve of this.#awaitingSend.splice(0)) resolve()
  }

  #matters(folder: string, name: string): boolean {
    if (this.#parents.includes(folder)) return name === '' || name === basename(this.root)
    return !name.endsWith('.lock') && name !== STATE_FOLDER
  }

  #changed(): void {
    if (this.#isPending) return
    this.#isPending = true
    this.#latest = undefined
    this.#expireIn(Math.max(SETTLE_MS, this.#restUntil - performance.now()))
  }

  /** With no page open, nothing is read. */
  #expireIn(ms: number): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#latest = undefined
      if (this.#listeners.size > 0) this.refresh()
      else this.#sent()
    }, ms)
  }

  /** A folder that is made after it was looked for, and before the one above it is watched, would go unnoticed. */
  #watchFolders(): string[] {
    for (;;) {
      const { roots, gitFolders } = watchedBy(this.root)
      const boards = [this.root, ...roots]
      // A worktree whose top is its task root may lie in another's.
      this.#parents = boards.map((root) => dirname(root)).filter((folder) => !boards.includes(folder))
      const cardFolders = boards.flatMap((root) => WATCHED_FOLDERS.map((name) => join(root, name)))
      const folders = [...this.#parents, ...boards, ...cardFolders, ...gitFolders]
      if (!this.#watch.watchOnly([...folders, ...this.#workDirs])) return folders
    }
  }

  #read(): Reading {
    try {
      // Before the read, so that no change to a card falls between the two.
      const folders = this.#watchFolders()
      const state = execute(boardState, {}, this.caller()).sync().json(PLAIN_OUTPUT)
      if (String(state.workDirs) !== String(this.#workDirs)) this.#watch.watchOnly([...folders, ...state.workDirs])
      this.#workDirs = state.workDirs
      return state
    } catch (error) {
      return { error }
    }
  }
}
