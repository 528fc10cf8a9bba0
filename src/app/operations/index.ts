import type { Operation } from '../operation.js'
import { ask } from './ask.js'
import { board } from './board.js'
import { brief } from './brief.js'
import { claim } from './claim.js'
import { done } from './done.js'
import { explain } from './explain.js'
import { fix } from './fix.js'
import { importTasks } from './import.js'
import { inbox } from './inbox.js'
import { lint } from './lint.js'
import { list } from './list.js'
import { log } from './log.js'
import { merge } from './merge.js'
import { create } from './new.js'
import { release } from './release.js'
import { reply } from './reply.js'
import { report } from './report.js'
import { set } from './set.js'
import { show } from './show.js'
import { submit } from './submit.js'
import { sync } from './sync.js'
import { undo } from './undo.js'

/** In the order of the help, the tools and the manual. */
export const OPERATIONS: readonly Operation[] = [
  brief,
  list,
  show,
  log,
  create,
  claim,
  set,
  ask,
  submit,
  release,
  inbox,
  reply,
  done,
  report,
  lint,
  fix,
  undo,
  merge,
  sync,
  board,
  importTasks,
  explain,
]
