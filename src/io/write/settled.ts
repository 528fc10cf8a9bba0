// Reads of a board that see each run whole or not at all. A reader takes no lock: it looks at the journal before and
// after, and reads again if a run came between.

import { TaskLintError } from '../../errors.js'
import { ticks } from '../clock.js'
import { bestEffort, entryAt } from './entries.js'
import { Run } from './journal.js'
import { isLockedByOther, MAX_WAIT_MS, sleep, withLock } from './lock.js'
import { readCounter, StateDir } from './state-dir.js'

const PAUSE_MS = 5
/** After this many spoiled reads a reader queues with the writers, which could otherwise starve it. */
const READS_WITHOUT_LOCK = 3

/** `read` may be called several times, and must take its snapshot anew. Without a root there is only memory to read. */
export function readSettled<Result>(root: string | undefined, read: () => Result): Result {
  if (root === undefined) return read()
  const watch = new Watch(new StateDir(root))
  for (let reads = 0; ; reads++) {
    const queued =
      reads === READS_WITHOUT_LOCK && bestEffort(() => withLock(watch.state, () => ({ result: read() })).sync())
    if (queued) return queued.result
    while (!watch.begin()) sleep(PAUSE_MS)
    try {
      const result = read()
      if (watch.isUndisturbed) return result
    } catch (error) {
      if (watch.isUndisturbed) throw error
    }
  }
}

interface Look {
  readonly version?: string
  readonly isUnfinished?: boolean | undefined
}

class Watch {
  readonly #start = ticks()
  #version: string | undefined

  constructor(readonly state: StateDir) {}

  /** False while a run is being written. One that was interrupted will not go on, so its reader is only warned. */
  begin(): boolean {
    if (ticks() - this.#start > MAX_WAIT_MS)
      throw new TaskLintError('locked', `another process is still writing to ${this.state.root}; try again`)
    const { version, isUnfinished } = this.#look()
    this.#version = version
    return !isUnfinished || !bestEffort(() => isLockedByOther(this.state))
  }

  get isUndisturbed(): boolean {
    return this.#look().version === this.#version
  }

  /** A write raises the counter, and an undo changes the last run. The folder's time alone would be too coarse. */
  #look(): Look {
    const look = (): Look => {
      const runs = entryAt(this.state.runs)
      if (!runs) return {}
      const last = Run.last(this.state)
      const isUnfinished = last?.isUnfinished
      const counter = readCounter(this.state.counter)
      return { version: `${runs.mtimeNs} ${counter} ${last?.number} ${isUnfinished}`, isUnfinished }
    }
    return bestEffort(look) ?? {}
  }
}
