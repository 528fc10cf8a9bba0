// What the task operations know beside their arguments.

import type { Board } from '../board/board.js'
import { now } from '../io/clock.js'
import { withCloneLock } from '../io/worktrees/clone-lock.js'
import { readParallel } from '../io/worktrees/read-elsewhere.js'
import type { TaskView } from '../tasks/state.js'
import { type Remark, type ValueContext, valueContext } from '../tasks/write/values.js'
import type { Context } from './operation.js'
import type { Write } from './write.js'

/** For a write, take it under the lock. */
export function taskViewOf(context: Context, board: Board): TaskView & ValueContext & { readonly remarks: Remark[] } {
  const { root } = context.workspace()
  const moment = now()
  const parallel = root === undefined ? undefined : readParallel(root, moment.time)
  for (const cause of parallel?.unread ?? []) context.warn(`claims may be missing: ${cause}`)
  return valueContext({ board, now: moment, parallel }, () => context.who())
}

/** What a claim reads of the other worktrees must still hold when it is written. */
export function asClaim<Result>(context: Context, write: Write<Result>): Write<Result> {
  return context.dryRun ? write : withCloneLock(context.workspace().root, write)
}
