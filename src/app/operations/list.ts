import { now } from '../../io/clock.js'
import { listJson } from '../../report/tasks/json.js'
import { listText } from '../../report/tasks/list.js'
import { queryCards } from '../../tasks/list.js'
import { defineOperation } from '../operation.js'
import { readBoard } from '../workspace.js'

export const list = defineOperation({
  name: 'list',
  summary: 'list active cards, by priority and then oldest first',
  tool: 'List active cards, in work order.',
  parameters: {
    words: { type: 'strings', value: 'word', description: 'each must be in the slug, the title or the body' },
    status: { type: 'strings', value: 'a,b', description: 'with one of these statuses' },
    ready: { type: 'boolean', description: 'not started, and every dependency is done' },
    due: { type: 'boolean', description: 'its scheduledAt or cadence has come' },
    stale: { type: 'integer', value: 'days', description: 'not updated for more than this many days' },
    parent: { type: 'string', value: 'card', description: 'the children of this card' },
    archived: { type: 'boolean', description: 'the archive, in place of the active cards' },
    limit: { type: 'integer', value: 'n', description: 'how many to show (default: 30)' },
  },
  effect: 'reads',
  ignoresPreset: true,
  perform: (query, context) => queryCards(readBoard(context.workspace()), query, now()),
  text: (found, output, query) => listText(found, query, output),
  json: listJson,
})
