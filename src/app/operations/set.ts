import { updateJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { isClaim, planUpdate } from '../../tasks/write/update.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'

export const set = defineOperation({
  name: 'set',
  summary: 'change cards: their fields, body, checklist and notes',
  tool: 'Change cards. status: drafting, paused, blocked, cancelled.',
  parameters: {
    cards: {
      type: 'strings',
      positional: 'rest',
      value: 'card',
      required: true,
      description: 'slugs, starts of slugs, stems or paths',
    },
    fields: {
      type: 'strings',
      positional: 'assignments',
      value: 'field=value',
      description: 'also field= to clear, and field+=item or field-=item for a list',
      hint: '"field=value"; "field=" clears; "+=" and "-=" edit a list',
    },
    body: {
      type: 'texts',
      value: 'text',
      reads: 'stdin',
      description: 'replace the body, and keep the notes',
      hint: 'replaces it; notes stay',
    },
    note: { type: 'texts', value: 'text', reads: 'stdin', description: 'append a note, with its time and author' },
    check: {
      type: 'strings',
      value: 'item',
      description: 'tick an item, by its number or its words',
    },
    uncheck: { type: 'strings', value: 'item', description: 'clear its tick' },
    addCheck: { type: 'strings', value: 'text', description: 'add an item to the checklist' },
    workDir: { type: 'boolean', description: 'make its work directory' },
    if: {
      type: 'strings',
      value: 'field=value',
      description: 'refuse unless this holds when the card is written',
      hint: 'only if "field=value"',
    },
    as: SHARED.as,
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform(update, context) {
    const workspace = context.workspace()
    const isForClaim = isClaim(update)
    return context.write(
      () => planUpdate(workspace.linter, update, taskViewOf(context, readBoard(workspace), { isForClaim })),
      isForClaim,
    )
  },
  text: (written, output, { dryRun }) => writeText('set', { ...written, dryRun }, output),
  json: (written, output, { dryRun }) => updateJson({ ...written, dryRun }, output),
})
