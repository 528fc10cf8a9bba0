import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf } from '../errors.js'
import type { StateDir } from './state-dir.js'

const MAX_WAIT_MS = 30_000
/** Process ids are reused, so a ticket this old is dead whoever has its id now. */
const MAX_AGE_MS = 15 * 60_000

/**
 * Each contender puts down a ticket and goes ahead only if it sees no other, so no lock is ever stolen. Lock libraries
 * tell a dead holder by a timer, which a run that never yields cannot keep, and make the next run wait for it.
 */
export function withLock<Result>(state: StateDir, work: () => Result): Result {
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
        throw new Error(`another fix run (process ${Number.parseInt(rival, 10)}) is writing to this board`)
    } finally {
      rmSync(ticket, { force: true })
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 + Math.random() * 60)
  }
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
