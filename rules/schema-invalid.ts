import type { Card } from '../src/board/card.js'
import { setField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import { type CardType, STATUSES, type Status, TYPE_OF, TYPES } from '../src/card/format.js'
import { cardIn, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix, Options } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, ExampleChanges } from '../src/engine/rule.js'
import { editCard, keepingWords, setValue } from '../src/fixers/card-fix.js'
import { isStatusName, statusesFor } from '../src/fixers/guess-status.js'
import { nearMiss, quoted } from '../src/text/words.js'

export default defineRule({
  code: 'schema-invalid',
  category: 'live',
  summary: 'An invalid `type` or `status` keeps the card off the board.',
  docs: `\`type\` must be \`one-shot\` or \`ongoing\`, and \`status\` one of \`${STATUSES.join('`, `')}\`, in any letter case.

The fix is safe when the value is valid and only written in a way that the board does not read: a trailing comment, curly
quotes, \`Status:\`, \`status :\`. Otherwise every valid value is an option, the likeliest first; other trackers' words,
such as \`in progress\` and \`superseded\`, are known. Text that says more than a status is kept in the body.`,

  check({ card }, report) {
    if (card.onBoard) return
    const { frontmatter } = card
    for (const key of ['type', 'status'] as const) {
      if (card.boardValues[key]) continue
      const field = frontmatter.field(key)
      const intendedValue = card[key]
      const problem = {
        subject: key,
        at: field?.inlineSpan,
        description: `${describe(key, field, intendedValue)}; the card is not on the board.`,
      }
      const undisputed = frontmatter
        .named(key)
        .every((duplicate) => duplicate.visible || duplicate.isEmpty || duplicate.text === field?.text)
      if (intendedValue && undisputed)
        report({ ...problem, fix: setValue(card, key, intendedValue, `Write it as "${key}: ${intendedValue}"`) })
      else report({ ...problem, options: () => (key === 'type' ? typeOptions(card) : statusOptions(card)) })
    }
  },

  examples: (): Example[] => [
    invalidStatus('in progress', 'processing'),
    invalidStatus('superseded', 'cancelled'),
    invalidStatus('paussed', 'paused'),
    invalidStatus('cancelled (not planned)', 'cancelled', 'kept'),
    {
      name: 'A trailing comment',
      files: { [LOGIN_CARD]: cardIn('blocked # on the vendor') },
      issues: [`schema-invalid:${LOGIN_CARD}#status live safe`],
      fixed: { [LOGIN_CARD]: fenced('kind: task', 'type: one-shot', '# on the vendor', 'status: blocked') },
    },
    ...[
      'Status: paused',
      'status : paused',
      '"status": paused',
      ' status: paused',
      'status: “paused”',
      'status:\n  - paused',
    ].map((line) => ({
      name: `Written as ${JSON.stringify(line)}`,
      files: { [LOGIN_CARD]: fenced('kind: task', 'type: one-shot', line) },
      issues: [`schema-invalid:${LOGIN_CARD}#status live safe`],
      fixed: { [LOGIN_CARD]: cardIn('paused') },
    })),
    {
      ...invalidStatus('validating:sam', 'validating', 'kept'),
      name: "An early release's status keeps its validator",
      fixed: { [LOGIN_CARD]: cardIn('validating', 'validator: sam') },
    },
    {
      name: 'No type',
      files: { [LOGIN_CARD]: fenced('kind: task', 'status: paused') },
      issues: [`schema-invalid:${LOGIN_CARD}#type live needs_review`],
      fixed: { [LOGIN_CARD]: fenced('kind: task', 'status: paused', 'type: one-shot') },
      others: { 'set-ongoing': { [LOGIN_CARD]: fenced('kind: task', 'status: paused', 'type: ongoing') } },
    },
    {
      name: "A type of the user's own",
      files: { [LOGIN_CARD]: fenced('kind: task', 'type: bug', 'status: paused') },
      issues: [`schema-invalid:${LOGIN_CARD}#type live needs_review`],
      fixed: { [LOGIN_CARD]: `${cardIn('paused')}\nFormer type: bug\n` },
      others: {
        'set-ongoing': {
          [LOGIN_CARD]: `${fenced('kind: task', 'type: ongoing', 'status: paused')}\nFormer type: bug\n`,
        },
      },
    },
    { name: 'Letter case and quotes', files: { [LOGIN_CARD]: cardIn('"Paused"') }, issues: [] },
  ],
})

function describe(key: 'type' | 'status', field: Field | undefined, intendedValue: string | undefined): string {
  const expected = key === 'type' ? 'expected one-shot or ongoing' : 'expected one such as drafting or processing'
  if (!field) return `Missing ${key}, ${expected}`
  if (field.isEmpty) return `Empty ${key}, ${expected}`
  if (!intendedValue) return `Unknown ${key} ${quoted(field.text ?? field.written.trim())}, ${expected}`
  if (!field.visible) return `Misspelled key, expected a line that starts with "${key}:"`
  const found = typeof field.boardValue === 'string' ? quoted(field.boardValue) : 'a list'
  return `The ${key} reads as ${found}, expected ${intendedValue}`
}

function typeOptions(card: Card): Options {
  const remarks = card.frontmatter.field('type')?.texts.filter((text) => !isTypeName(text)) ?? []
  const set = (type: CardType): Fix => keepingWords(setValue(card, 'type', type), card, 'type', remarks)
  const likely = TYPE_OF[card.place.collection ?? 'one-shots']
  return [set(likely), set(likely === 'ongoing' ? 'one-shot' : 'ongoing')]
}

/** Whether a text says no more than a valid type does. */
function isTypeName(text: string): boolean {
  return /^(?:task|habit)$/i.test(text) || nearMiss(text, TYPES) !== undefined
}

function statusOptions(card: Card): Options {
  const { frontmatter } = card
  const remarks = frontmatter.field('status')?.texts.filter((text) => !isStatusName(text)) ?? []
  const set = (status: Status): Fix =>
    (status === 'validating' && splitValidator(card)) ||
    keepingWords(setValue(card, 'status', status), card, 'status', remarks)
  const [best = 'drafting', ...others] = statusesFor(frontmatter.named('status').flatMap((field) => field.texts))
  return [set(best), ...others.map(set)]
}

/** Early releases of the Ouroboros runtime wrote `validating:<name>`. */
function splitValidator(card: Card): Fix | undefined {
  const { frontmatter } = card
  const validator = /^validating:\s*(.+)/i.exec(frontmatter.intendedValue('status') ?? '')?.[1]
  if (!validator || frontmatter.intendedValue('validator')) return undefined
  return editCard(card, 'set-validating', `Set status to validating, and validator to ${quoted(validator)}`, () => [
    ...setField(frontmatter, 'status', 'validating'),
    ...setField(frontmatter, 'validator', validator),
  ])
}

function invalidStatus(written: string, best: Status, text?: 'kept'): Example {
  const after = (status: string): ExampleChanges => ({
    [LOGIN_CARD]: cardIn(status) + (text ? `\nFormer status: ${written}\n` : ''),
  })
  const order = ['drafting', 'processing', 'blocked', 'paused', 'done', 'collaborating', 'validating', 'cancelled']
  return {
    name: `status: ${written}`,
    files: { [LOGIN_CARD]: cardIn(written) },
    issues: [`schema-invalid:${LOGIN_CARD}#status live needs_review`],
    fixed: after(best),
    others: Object.fromEntries(
      order.filter((status) => status !== best).map((status) => [`set-${status}`, after(status)]),
    ),
  }
}
