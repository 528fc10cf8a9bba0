import { handOverJson, handOverText } from '../../report/tasks/hand-over.js'
import { handOver } from '../hand-over.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { release } from './release.js'
import { set } from './set.js'

const { note, check, as, dryRun } = set.parameters

export const submit = defineOperation({
  name: 'submit',
  summary: 'hand the work on a card in for review',
  tool: 'Hand committed work in for review.',
  parameters: { card: release.parameters.card, note, check, wait: SHARED.wait, as, dryRun },
  effect: 'changes',
  perform: ({ card, note, check, wait }, context) =>
    handOver(context, { card, status: 'validating', note, check }, wait),
  text: handOverText,
  json: handOverJson,
  fails: ({ reply }) => reply === null,
})
