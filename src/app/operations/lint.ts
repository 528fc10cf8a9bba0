import { fails } from '../../engine/fail-on.js'
import { lintText } from '../../report/issues.js'
import { lintJson } from '../../report/json.js'
import { defineOperation } from '../operation.js'
import { lintBoard } from '../workspace.js'

/** One whole board. Its command also takes paths, several boards and a change to compare: see `src/cli/commands/lint.ts`. */
export const lint = defineOperation({
  name: 'lint',
  summary: 'list the issues; the command with no name does the same',
  tool: 'Issues, with their ids and option keys.',
  parameters: {},
  effect: 'reads',
  perform: (_, context) => lintBoard(context.workspace()),
  text: ({ issues }, output) => lintText(issues, output, {}),
  json: ({ board, issues }) => lintJson(board, issues),
  fails: ({ issues }) => fails('live', issues),
})
