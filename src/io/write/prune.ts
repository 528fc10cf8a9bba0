import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { Run } from './journal.js'
import { type StateDir, writeCounter } from './state-dir.js'

const BLOCK_BYTES = 4096
const DAY_MS = 24 * 60 * 60_000

export const MAX_JOURNAL_BYTES = 32 << 20
const MAX_BLOCKS = MAX_JOURNAL_BYTES / BLOCK_BYTES
const MAX_AGE_MS = 30 * DAY_MS
/** Pruning looks at every run, so it waits until the journal has grown by this much, or for a new day. */
const PRUNE_AFTER_BLOCKS = (1 << 20) / BLOCK_BYTES

const blocksOf = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES)
const dayOf = (time: number): number => Math.floor(time / DAY_MS)

/** Keeps the journal within its bounds, after the run `added`. That run stays, however large it is. */
export function prune(state: StateDir, added: Run): void {
  const counter = join(state.folder, 'growth')
  const before = lstatSync(counter, { throwIfNoEntry: false })
  const growth = (before?.size ?? 0) + blocksOf(lstatSync(added.recordFile).size)
  const isDue = !before || growth >= PRUNE_AFTER_BLOCKS || dayOf(before.mtimeMs) !== dayOf(Date.now())
  if (isDue) for (const run of runsPastBounds(state).reverse()) if (run.number !== added.number) run.remove()
  writeCounter(counter, isDue ? 0 : growth)
}

/** Newest first. Once one run is past the bounds all older ones are, as undo must not skip a run. */
function runsPastBounds(state: StateDir): Run[] {
  let blocks = 0
  return Run.all(state).filter((run) => {
    const record = lstatSync(run.recordFile, { throwIfNoEntry: false })
    if (!record) return true
    blocks += Date.now() - record.mtimeMs > MAX_AGE_MS ? Infinity : blocksOf(record.size)
    return blocks > MAX_BLOCKS && record.isFile()
  })
}
