import { now } from '../../io/clock.js'
import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planUpdate } from '../../tasks/update.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { readBoard } from '../workspace.js'

export const set = defineOperation({
  name: 'set',
  summary: 'change cards; status=done archives them',
  tool: 'Change cards.',
  parameters: {
    cards: { type: 'strings', value: 'card', required: true, description: 'one or more slugs, stems or paths' },
    fields: { type: 'strings', value: 'field=value', description: 'also field= to clear' },
    note: { type: 'texts', value: 'text', reads: 'stdin', description: 'append to the body' },
    if: { type: 'strings', value: 'field=value', description: 'refuse unless this holds when the card is written' },
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform(update, context) {
    const workspace = context.workspace()
    const note = update.note?.join('\n\n')
    return context.write(() => planUpdate(workspace.linter, readBoard(workspace), { ...update, note }, now()))
  },
  text: (written, output, { dryRun = false }) => writeText('set', { ...written, dryRun }, output),
  json: (written, { path }, { dryRun = false }) => updateJson({ ...written, dryRun }, path),
})
