import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planAsk } from '../../tasks/write/hand-over.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'
import { release } from './release.js'

export const ask = defineOperation({
  name: 'ask',
  summary: 'put a question on a card, which then waits for a reply',
  tool: 'Ask a person.',
  parameters: {
    card: release.parameters.card,
    text: {
      type: 'string',
      positional: 'rest',
      required: true,
      reads: 'stdin',
      description: 'the question; "-" reads stdin',
    },
    as: SHARED.as,
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform({ card, text }, context) {
    const workspace = context.workspace()
    return context.write(() => planAsk(workspace.linter, card, text, taskViewOf(context, readBoard(workspace))))
  },
  text: (written, output, { dryRun }) => writeText('set', { ...written, dryRun }, output),
  json: (written, output, { dryRun }) => updateJson({ ...written, dryRun }, output),
})
