import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planDone } from '../../tasks/write/hand-over.js'
import { defineOperation } from '../operation.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'
import { set } from './set.js'

const { cards, note, check, as, dryRun } = set.parameters

export const done = defineOperation({
  name: 'done',
  summary: 'accept, or finish, and archive cards; on a recurring card, record one run',
  tool: 'Finish cards, or a run of a recurring one.',
  parameters: { cards, note, check, if: { ...set.parameters.if, hiddenFrom: ['mcp'] }, as, dryRun },
  effect: 'changes',
  perform(args, context) {
    const workspace = context.workspace()
    return context.write(() => planDone(workspace.linter, args, taskViewOf(context, readBoard(workspace))))
  },
  text: (written, output, args) => writeText('set', { ...written, dryRun: args.dryRun }, output),
  json: (written, output, args) => updateJson({ ...written, dryRun: args.dryRun }, output),
})
