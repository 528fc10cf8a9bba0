// What the task operations know beside their arguments.

import type { Board } from '../board/board.js'
import { now } from '../io/clock.js'
import type { TaskView } from '../tasks/state.js'
import { type Remark, type ValueContext, valueContext } from '../tasks/values.js'
import type { Context } from './operation.js'

/** For a write, take it under the lock. */
export function taskViewOf(context: Context, board: Board): TaskView & ValueContext & { readonly remarks: Remark[] } {
  return valueContext({ board, now: now() }, () => context.who())
}
