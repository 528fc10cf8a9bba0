import { invalidInput } from '../../errors.js'
import { createJson } from '../../report/tasks/json.js'
import { writeText } from '../../report/tasks/write.js'
import { type NewCard, planCreate } from '../../tasks/write/create.js'
import { hasTypedBreak, withTypedBreaks } from '../../tasks/write/edit-body.js'
import { readPlan } from '../../tasks/write/plan-text.js'
import type { ValueContext } from '../../tasks/write/values.js'
import { isAssignment } from '../../text/words.js'
import { defineOperation } from '../operation.js'
import { type ArgumentsOf, type ParameterTable, SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'

const parameters = {
  title: { type: 'string', positional: 'word', description: 'any one line; after "--" if it starts with a hyphen' },
  fields: {
    type: 'strings',
    positional: 'rest',
    value: 'field=value',
    description: 'such as priority=high, depends_on=<card>,<card>, or type=ongoing with cadence=1d',
    hint: '"priority=high", "depends_on=a,b", "parent_task=a", "deadline=friday", "type=ongoing" with "cadence=1d"',
  },
  body: {
    type: 'texts',
    value: 'text',
    reads: 'stdin',
    description: 'its body',
  },
  workDir: { type: 'boolean', description: 'make its work directory too' },
  plan: {
    type: 'records',
    value: 'file',
    reads: 'file',
    description: 'make many cards, from a JSON or YAML list of { title, body, …fields }',
    hint: 'JSON list of {title,body,...fields}; links may be titles',
  },
  as: SHARED.as,
  dryRun: SHARED.dryRun,
} as const satisfies ParameterTable

export const create = defineOperation({
  name: 'new',
  summary: 'write a new card, or all the cards of a plan',
  tool: 'Create a card, or many from a plan.',
  parameters,
  effect: 'adds',
  perform(args, context) {
    const workspace = context.workspace()
    const plan = args.plan === undefined ? undefined : plannedCards(args, readPlan(args.plan))
    return context.write(() => {
      const view = taskViewOf(context, readBoard(workspace))
      // JSON and YAML have escapes of their own, so a plan's text is as it was meant.
      if (plan?.some(({ body = '' }) => hasTypedBreak(body)))
        view.remark({ text: 'a body in the plan keeps \\n as text; a new line needs a real line break' })
      return planCreate(workspace.linter, plan ?? [oneCard(args, view)], view)
    })
  },
  text: (written, output, { dryRun }) => writeText('new', { ...written, dryRun }, output),
  json: (written, output, { dryRun, plan }) => createJson({ ...written, dryRun }, output, plan !== undefined),
})

function oneCard({ title, fields, body = [], workDir }: ArgumentsOf<typeof parameters>, view: ValueContext): NewCard {
  if (title === undefined) throw invalidInput('the title is missing; expected a title or a plan')
  return { title, fields, workDir, body: body.map((text) => withTypedBreaks(text, 'body', view)).join('\n\n') }
}

/** Fields that are given beside a plan go to each of its cards that lacks them. */
function plannedCards(
  { title, fields = [], body, workDir }: ArgumentsOf<typeof parameters>,
  cards: NewCard[],
): NewCard[] {
  // The command line takes its first word for a title.
  const common = [...(title === undefined ? [] : [title]), ...fields]
  if (body || (title !== undefined && !isAssignment(title)))
    throw invalidInput('give a plan, or a title and body, not both')
  const nameOf = (field: string): string | undefined => /^[^+=]*/.exec(field)?.[0]
  return cards.map(({ fields: own = [], ...card }) => ({
    ...card,
    workDir: card.workDir || workDir,
    fields: [...own, ...common.filter((field) => field.includes('+=') || !own.map(nameOf).includes(nameOf(field)))],
  }))
}
