import { now } from '../../io/clock.js'
import { showJson } from '../../report/tasks/json.js'
import { showText } from '../../report/tasks/show.js'
import { detailsOf } from '../../tasks/details.js'
import { defineOperation } from '../operation.js'
import { lintBoard } from '../workspace.js'

export const show = defineOperation({
  name: 'show',
  summary: 'show a card with its links, files and issues',
  tool: "One card's fields, body, links, work files and issues.",
  parameters: {
    card: { type: 'string', required: true, description: 'a slug, a stem or a path', hint: 'slug or words' },
  },
  effect: 'reads',
  perform: ({ card }, context) => detailsOf(lintBoard(context.workspace()), card, now()),
  text: showText,
  json: showJson,
})
