import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planRelease } from '../../tasks/write/claim.js'
import { defineOperation } from '../operation.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'
import { set } from './set.js'

const { note, as, dryRun } = set.parameters

export const release = defineOperation({
  name: 'release',
  summary: 'give a card back, whoever holds it; its branch and notes stay',
  tool: 'Give a card back.',
  parameters: {
    card: {
      type: 'string',
      positional: 'word',
      required: true,
      description: 'its slug, the start of its slug, its stem or its path',
    },
    note,
    if: { ...set.parameters.if, hiddenFrom: ['mcp'] },
    as,
    dryRun,
  },
  effect: 'changes',
  perform(args, context) {
    const workspace = context.workspace()
    return context.write(() => planRelease(workspace.linter, args, taskViewOf(context, readBoard(workspace))))
  },
  text: (written, output, args) => writeText('set', { ...written, dryRun: args.dryRun }, output),
  json: (written, output, args) => updateJson({ ...written, dryRun: args.dryRun }, output),
})
