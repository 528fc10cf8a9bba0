import { handOverJson, handOverText } from '../../report/tasks/hand-over.js'
import { handOver } from '../hand-over.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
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
    wait: SHARED.wait,
    as: SHARED.as,
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform: ({ card, text, wait }, context) => handOver(context, { card, status: 'collaborating', note: [text] }, wait),
  text: handOverText,
  json: handOverJson,
  fails: ({ reply }) => reply === null,
})
