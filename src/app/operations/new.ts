import { now } from '../../io/clock.js'
import { createJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { planCreate } from '../../tasks/create.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { readBoard } from '../workspace.js'

export const create = defineOperation({
  name: 'new',
  summary: 'write a new card',
  tool: 'Create a card.',
  parameters: {
    title: { type: 'string', required: true, description: 'any one line; after "--" if it starts with a hyphen' },
    fields: { type: 'strings', value: 'field=value', description: 'such as priority=high' },
    body: { type: 'texts', value: 'text', reads: 'stdin', description: 'its body' },
    workDir: { type: 'boolean', description: 'make its work directory too' },
    dryRun: SHARED.dryRun,
  },
  effect: 'adds',
  perform(card, context) {
    const workspace = context.workspace()
    const body = card.body?.join('\n\n')
    return context.write(() => planCreate(workspace.linter, readBoard(workspace), { ...card, body }, now()))
  },
  text: (written, output, { dryRun = false }) => writeText('new', { ...written, dryRun }, output),
  json: (written, { path }, { dryRun = false }) => createJson({ ...written, dryRun }, path),
})
