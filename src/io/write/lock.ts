import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { TaskLintError } from '../../errors.js'
import { codeOf } from '../errors.js'
import type { StateDir } from './state-dir.js'

const MAX_WAIT_MS = 30_000
/** Process ids are reused, so a ticket this old is dead whoever has its id now. */
const MAX_AGE_MS = 15 * 60_000

/** Work that has not started. Its caller chooses how to wait for the board's lock. */
export interface Write<Result> {
  /** Blocks the thread while it waits. */
  run(): Result
  runAsync(): Promise<Result>
}

/** For a dry run, which only reads. */
export function withoutLock<Result>(work: () => Result): Write<Result> {
  return { run: work, runAsync: async () => work() }
}

export function mapWrite<From, To>(write: Write<From>, map: (result: From) => To): Write<To> {
  return { run: () => map(write.run()), runAsync: () => write.runAsync().then(map) }
}

export function withLock<Result>(state: StateDir, work: () => Result): Write<Result> {
  return {
    run() {
      const tries = attempts(state, work)
      for (let next = tries.next(); ; next = tries.next()) {
        if (next.done) return next.value
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, next.value)
      }
    },
    async runAsync() {
      const tries = attempts(state, work)
      for (let next = tries.next(); ; next = tries.next()) {
        if (next.done) return next.value
        await sleep(next.value)
      }
    },
  }
}

/**
 * Yields how long to wait before the next attempt. Each contender writes a lock file and goes ahead only if it sees no
 * other, so no lock is ever stolen. Lock libraries tell a dead holder by a timer, which a run that never yields cannot
 * keep, and make the next run wait for it.
 */
function* attempts<Result>(state: StateDir, work: () => Result): Generator<number, Result> {
  const name = `${process.pid}-${process.getBuiltinModule('node:worker_threads').threadId}`
  const ticket = join(state.locks, name)
  const deadline = Date.now() + MAX_WAIT_MS
  state.create()
  for (;;) {
    rmSync(ticket, { force: true })
    writeFileSync(ticket, '', { flag: 'wx' })
    try {
      const rival = readdirSync(state.locks).find((other) => other !== name && isHeld(join(state.locks, other), other))
      if (!rival) return work()
      if (Date.now() > deadline)
        throw new TaskLintError(
          'locked',
          `another fix run (process ${Number.parseInt(rival, 10)}) is writing to this board`,
        )
    } finally {
      rmSync(ticket, { force: true })
    }
    yield 10 + Math.random() * 60
  }
}

export function isLocked(state: StateDir): boolean {
  return existsSync(state.locks) && readdirSync(state.locks).some((name) => isRunning(Number.parseInt(name, 10)))
}

function isHeld(ticket: string, name: string): boolean {
  const stats = statSync(ticket, { throwIfNoEntry: false })
  if (!stats) return false
  if (Date.now() - stats.mtimeMs < MAX_AGE_MS && isRunning(Number.parseInt(name, 10))) return true
  rmSync(ticket, { force: true })
  return false
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}
