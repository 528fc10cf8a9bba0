// Each writer creates a lock file in its own task root, and goes ahead only if it sees no other, there or in another
// worktree. Of two that race at least one sees the other, so a clone needs no lock that all may write to. A lock library would tell a dead holder by
// a timer alone, which synchronous work cannot keep, and would make the next writer wait for that timer.

import { readdirSync, unlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isTaskLintError, TaskLintError } from '../../errors.js'
import { ticks } from '../clock.js'
import { codeOf, failure, withNote } from '../system-errors.js'
import { bestEffort, entryAt, namesIn } from './entries.js'
import { holderOf, ownLockName } from './lock-name.js'
import { StateDir } from './state-dir.js'

export const MAX_WAIT_MS = 30_000
const MAX_PAUSE_MS = 50
/** How long a writer's file counts after it was last renewed. */
const LEASE_MS = { running: 15 * 60_000, elsewhere: 60_000, ended: 0, waiting: 500 }

/** After this long with no sign of life, a writer in another worktree holds up only a claim. */
const NEIGHBOUR_MS = 5000

/** The task roots of the clone's other worktrees. Their lock files are only read. */
export interface Neighbours {
  roots(): readonly string[]
  readonly isStrict: boolean
}

/** Work that has not started. Its caller chooses how to wait for the board's lock. */
export interface Write<Result> {
  /** Blocks the thread while it waits. */
  sync(): Result
  async(): Promise<Result>
}

/** For a dry run, which only reads. */
export function withoutLock<Result>(work: () => Result): Write<Result> {
  return { sync: work, async: async () => work() }
}

export function mapWrite<From, To>(write: Write<From>, map: (result: From) => To): Write<To> {
  return { sync: () => map(write.sync()), async: () => write.async().then(map) }
}

/** The lock is never held across a wait, so the writers of one thread exclude each other too. */
export function withLock<Result>(
  state: StateDir,
  work: (lock: Lock) => Result,
  neighbours?: Neighbours,
): Write<Result> {
  return {
    sync() {
      const tries = attempts(new Lock(state, neighbours), work)
      for (let next = tries.next(); ; next = tries.next()) {
        if (next.done) return next.value
        sleep(next.value)
      }
    },
    async async() {
      const tries = attempts(new Lock(state, neighbours), work)
      for (let next = tries.next(); ; next = tries.next()) {
        if (next.done) return next.value
        await new Promise((resolve) => setTimeout(resolve, next.value))
      }
    },
  }
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}

export function isLockedByOther(state: StateDir): boolean {
  const holders = namesIn(state.locks).filter((name) => !isQueuePlace(name) && name !== ownLockName())
  return holders.some((name) => statusOf(state, name) === 'current')
}

/** Yields how many milliseconds to wait before the next attempt. */
function* attempts<Result>(lock: Lock, work: (lock: Lock) => Result): Generator<number, Result> {
  const start = ticks()
  try {
    for (let ahead = lock.tryAcquire(); ahead.length > 0; ahead = lock.tryAcquire()) {
      const waited = ticks() - start
      if (waited > MAX_WAIT_MS) throw timedOut(ahead)
      // The next in line looks most often.
      yield Math.min(MAX_PAUSE_MS, 2 * ahead.length - Math.random() + Math.floor(waited / 1000))
    }
    return work(lock)
  } finally {
    lock.release()
  }
}

function timedOut(ahead: readonly string[]): Error {
  const file = ahead.findLast((one) => holderOf(basename(one)))
  const name = basename(file ?? '')
  const holder = name ? `process ${Number.parseInt(name, 10)}` : 'another process'
  const found =
    holderOf(name) === 'elsewhere'
      ? `${holder} in another container or on another host holds the lock, which expires a minute after it dies`
      : `${holder} holds the lock`
  return new TaskLintError('locked', `${found} (${dirname(file ?? ahead[0] ?? '')}); nothing was changed, so try again`)
}

export class Lock {
  readonly #name = ownLockName()
  /** Writers go in the order of these names, or one that writes in a loop would starve the others. */
  readonly #queuePlace = `waiting-${Date.now()}-${Math.random().toString(36).slice(2)}`
  #hasTried = false

  constructor(
    private readonly state: StateDir,
    private readonly neighbours?: Neighbours,
  ) {}

  /** Takes the lock, or joins the queue and returns the files that are ahead. */
  tryAcquire(): string[] {
    try {
      if (!this.#hasTried) this.state.create()
      this.#hasTried = true
      let ahead = this.#others((name) => !isQueuePlace(name) || name < this.#queuePlace)
      if (ahead.length === 0) {
        this.#create(this.#name)
        ahead = this.#others((name) => !isQueuePlace(name))
        if (ahead.length === 0) return []
        this.#remove(this.#name)
      }
      if (!this.#touch(this.#queuePlace)) this.#create(this.#queuePlace)
      return ahead
    } catch (error) {
      if (isTaskLintError(error)) throw error
      throw withNote(failure(`write in ${this.state.folder}`, error), 'nothing was changed')
    }
  }

  /** Comes before each change, so that a writer whose lock file has expired and was removed goes no further. */
  renew(): void {
    if (!this.#touch(this.#name)) throw new TaskLintError('locked', 'the lock on the board expired or was removed')
  }

  release(): void {
    this.#remove(this.#name)
    this.#remove(this.#queuePlace)
  }

  /** The other writers' files, last in line first, from the first current one on. It removes expired ones on the way. */
  #others(matters: (name: string) => boolean): string[] {
    const names = readdirSync(this.state.locks).filter((name) => name !== this.#name && matters(name))
    for (const [index, name] of names.sort().reverse().entries()) {
      const status = statusOf(this.state, name)
      if (status === 'current') return names.slice(index).map((one) => join(this.state.locks, one))
      if (status === 'expired') this.#remove(name)
    }
    const { roots, isStrict } = this.neighbours ?? {}
    return (roots?.() ?? []).flatMap((root) => {
      const state = new StateDir(root)
      const isCurrent = (name: string): boolean =>
        statusOf(state, name, isStrict ? Infinity : NEIGHBOUR_MS) === 'current'
      // A worktree that cannot be read is for the view to report.
      const found = bestEffort(() => namesIn(state.locks).filter(matters).filter(isCurrent)) ?? []
      return found.map((name) => join(state.locks, name))
    })
  }

  #create(name: string): void {
    this.#remove(name)
    writeFileSync(join(this.state.locks, name), '', { flag: 'wx' })
  }

  #touch(name: string): boolean {
    try {
      const now = new Date()
      utimesSync(join(this.state.locks, name), now, now)
      return true
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return false
      throw failure(`write in ${this.state.locks}`, error)
    }
  }

  #remove(name: string): void {
    const file = join(this.state.locks, name)
    bestEffort(() => entryAt(file) && unlinkSync(file))
  }
}

function isQueuePlace(name: string): boolean {
  return name.startsWith('waiting-')
}

/** Undefined for what is gone, or is no file of ours. */
function statusOf(state: StateDir, name: string, mostMs = Infinity): 'current' | 'expired' | undefined {
  const holder = isQueuePlace(name) ? 'waiting' : holderOf(name)
  const stats = holder && entryAt(join(state.locks, name))
  if (!holder || !stats?.isFile()) return undefined
  return Math.abs(Date.now() - Number(stats.mtimeMs)) < Math.min(mostMs, LEASE_MS[holder]) ? 'current' : 'expired'
}
