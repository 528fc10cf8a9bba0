import { overview } from '../app/tasks.js'
import { warningsOf } from '../app/workspace.js'
import { briefJson, briefText } from '../report/tasks/brief.js'
import type { CommandSpec } from './command.js'
import { open } from './terminal.js'

export const brief: CommandSpec = {
  usage: 'brief',
  summary: 'print what goes into a prompt: the board, what is ready, and these commands',
  shared: ['root', 'format', 'preset'],
  run(flags) {
    const { workspace, terminal } = open(flags)
    const board = overview(workspace)
    terminal.print({
      text: () => briefText(board, terminal),
      json: () => briefJson(board, terminal),
      warnings: warningsOf(workspace, board),
    })
    return 0
  },
}
