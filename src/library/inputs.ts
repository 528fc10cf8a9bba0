// What each function takes, from its operation's parameters.

import { ask } from '../app/operations/ask.js'
import { claim } from '../app/operations/claim.js'
import { done } from '../app/operations/done.js'
import { importTasks } from '../app/operations/import.js'
import { list } from '../app/operations/list.js'
import { log } from '../app/operations/log.js'
import { create } from '../app/operations/new.js'
import { release } from '../app/operations/release.js'
import { reply } from '../app/operations/reply.js'
import { report } from '../app/operations/report.js'
import { set } from '../app/operations/set.js'
import { submit } from '../app/operations/submit.js'
import { undo } from '../app/operations/undo.js'
import type { InputOf } from '../app/parameters.js'

// The declarations spell an inferred type out. Naming an operation would bring the core's types, and Node's, with it.
const parameters = {
  ask: ask.parameters,
  claim: claim.parameters,
  done: done.parameters,
  import: importTasks.parameters,
  list: list.parameters,
  log: log.parameters,
  new: create.parameters,
  release: release.parameters,
  reply: reply.parameters,
  report: report.parameters,
  set: set.parameters,
  submit: submit.parameters,
  undo: undo.parameters,
}

export type Input<Name extends keyof typeof parameters> = InputOf<(typeof parameters)[Name]>
