import { OPERATIONS } from '../../app/operations/index.js'
import type { CommandSpec } from '../command.js'
import { commandOf } from '../operation-command.js'
import { afterEdit, sessionStart } from './agent-hooks.js'
import { explain } from './explain.js'
import { fix } from './fix.js'
import { importTasks } from './import.js'
import { init } from './init.js'
import { install, uninstall } from './install.js'
import { mcp } from './mcp.js'
import { serve } from './serve.js'

/** The operations whose commands do more than the table says. */
const EXTENDED: readonly CommandSpec[] = [fix, explain, importTasks]

/** Every command but the one with no name, in the order of the help. */
export const COMMANDS: readonly CommandSpec[] = [
  init,
  ...OPERATIONS.filter(({ name }) => name !== 'lint').map(
    (operation) => EXTENDED.find(({ name }) => name === operation.name) ?? commandOf(operation),
  ),
  serve,
  install,
  uninstall,
  mcp,
  sessionStart,
  afterEdit,
]
