import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planReply } from '../../tasks/write/hand-over.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'
import { ask } from './ask.js'
import { set } from './set.js'

export const reply = defineOperation({
  name: 'reply',
  summary: 'answer a question, or send work back; the card returns to its holder',
  tool: 'Answer a question, or send work back.',
  parameters: {
    card: ask.parameters.card,
    text: { ...ask.parameters.text, description: 'the answer, or what is left to do; "-" reads stdin' },
    if: { ...set.parameters.if, hiddenFrom: ['mcp'] },
    as: SHARED.as,
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform(args, context) {
    const workspace = context.workspace()
    return context.write(() =>
      planReply(workspace.linter, args.card, args.text, args.if, taskViewOf(context, readBoard(workspace))),
    )
  },
  text: (written, output, { dryRun }) => writeText('set', { ...written, dryRun }, output),
  json: (written, output, { dryRun }) => updateJson({ ...written, dryRun }, output),
})
