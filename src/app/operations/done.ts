import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planUpdate } from '../../tasks/write/update.js'
import { defineOperation } from '../operation.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'
import { set } from './set.js'

const { cards, note, check, as, dryRun } = set.parameters

export const done = defineOperation({
  name: 'done',
  summary: 'finish and archive cards, as set status=done does',
  parameters: { cards, note, check, if: set.parameters.if, as, dryRun },
  effect: 'changes',
  perform(args, context) {
    const workspace = context.workspace()
    const update = { ...args, fields: ['status=done'] }
    return context.write(() => planUpdate(workspace.linter, update, taskViewOf(context, readBoard(workspace))))
  },
  text: (written, output, args) => writeText('set', { ...written, dryRun: args.dryRun }, output),
  json: (written, output, args) => updateJson({ ...written, dryRun: args.dryRun }, output),
})
