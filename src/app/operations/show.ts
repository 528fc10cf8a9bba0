import { showJson } from '../../report/tasks/json.js'
import { showText } from '../../report/tasks/show.js'
import { detailsOf } from '../../tasks/read/details.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { lintBoard } from '../workspace.js'

export const show = defineOperation({
  name: 'show',
  summary: 'show a card with its links, files and issues, and why it is not ready',
  tool: 'One card in full.',
  parameters: {
    card: {
      type: 'string',
      positional: 'rest',
      required: true,
      description: 'its slug, stem or path, or words that only it has',
    },
    here: SHARED.here,
  },
  effect: 'reads',
  perform: ({ card, here }, context) =>
    context.read((workspace) => {
      const { board, issues } = lintBoard(workspace)
      return detailsOf(taskViewOf(context, board, { here }), issues, card)
    }),
  text: (details, output) => showText(details, output),
  json: showJson,
})
