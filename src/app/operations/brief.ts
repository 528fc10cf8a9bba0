import { now } from '../../io/clock.js'
import { briefJson, briefText } from '../../report/tasks/brief.js'
import { overviewOf } from '../../tasks/overview.js'
import { defineOperation } from '../operation.js'
import { lintBoard } from '../workspace.js'

export const brief = defineOperation({
  name: 'brief',
  summary: 'print what goes into a prompt: the board, what is ready, and these commands',
  tool: 'The task board: your cards, ready and due ones, live issues. Start here.',
  parameters: {},
  effect: 'reads',
  perform: (_, context) => ({ ...overviewOf(lintBoard(context.workspace()), now()), warnings: context.warnings() }),
  text: briefText,
  json: briefJson,
})
