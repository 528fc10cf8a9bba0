import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planSubmit } from '../../tasks/write/hand-over.js'
import { defineOperation } from '../operation.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'
import { release } from './release.js'
import { set } from './set.js'

const { note, check, as, dryRun } = set.parameters

export const submit = defineOperation({
  name: 'submit',
  summary: 'hand the work on a card in for review',
  tool: 'Hand committed work in for review.',
  parameters: { card: release.parameters.card, note, check, as, dryRun },
  effect: 'changes',
  perform({ card, note, check }, context) {
    const workspace = context.workspace()
    return context.write(() =>
      planSubmit(workspace.linter, card, { note, check }, taskViewOf(context, readBoard(workspace))),
    )
  },
  text: (written, output, args) => writeText('set', { ...written, dryRun: args.dryRun }, output),
  json: (written, output, args) => updateJson({ ...written, dryRun: args.dryRun }, output),
})
