import type { Card } from '../src/board/card.js'
import { setField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import { oneOf, STATUSES, type Status, TYPE_OF } from '../src/card/format.js'
import { cardIn, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix, Options } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import { editCard, setValue } from '../src/fixers/card-fix.js'
import { unique } from '../src/text/collect.js'
import { nearest, quoted } from '../src/text/words.js'

const MAX_OPTIONS = 5
const USUAL_STATUSES: readonly Status[] = ['drafting', 'processing', 'blocked', 'paused', 'done']

/** Other trackers' words. */
const SYNONYMS: readonly (readonly [RegExp, Status])[] = [
  [/^not|to.?do|backlog|open|new|draft|plan|ready|pending|queue/, 'drafting'],
  [/^validat|review|verif|test|\bqa\b/, 'validating'],
  [/progress|wip|doing|^active|start|work|running|ongoing/, 'processing'],
  [/^complete|^done|finish|close|resolve|fixed|ship|merged|archived/, 'done'],
  [/cancel|won.?t|abandon|drop|reject|obsolete/, 'cancelled'],
  [/\bblock|wait|stuck/, 'blocked'],
  [/pause|hold|defer|later|someday|snooze|inactive/, 'paused'],
]

export default defineRule({
  code: 'schema-invalid',
  category: 'live',
  summary: 'The runtime drops the card over its `type` or `status`.',
  docs: `\`type\` must be \`one-shot\` or \`ongoing\`, and \`status\` one of \`${STATUSES.join('`, `')}\`, in any letter case.

The fix is safe when the value is valid and only written in a way that the runtime misses: a trailing comment, curly
quotes, \`Status:\`, \`status :\`. Otherwise the options are the nearest valid values.`,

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
        description: `${describe(key, field, intendedValue)}, so the agent's board leaves this card out.`,
      }
      const undisputed = frontmatter
        .named(key)
        .every((duplicate) => duplicate.visible || duplicate.isEmpty || duplicate.text === field?.text)
      if (intendedValue && undisputed)
        report({ ...problem, fix: setValue(card, key, intendedValue, `Write it as "${key}: ${intendedValue}"`) })
      else report({ ...problem, options: () => (key === 'type' ? typeOptions(card) : statusOptions(card)) })
    }
  },

  examples: () => [
    {
      name: "Another tracker's status",
      files: { [LOGIN_CARD]: cardIn('in progress') },
      issues: [`schema-invalid:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardIn('processing') },
    },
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
      name: `Spelt ${JSON.stringify(line)}`,
      files: { [LOGIN_CARD]: fenced('kind: task', 'type: one-shot', line) },
      issues: [`schema-invalid:${LOGIN_CARD}#status live safe`],
      fixed: { [LOGIN_CARD]: cardIn('paused') },
    })),
    {
      name: "An early release's status keeps its validator",
      files: { [LOGIN_CARD]: cardIn('validating:sam', 'validator: null') },
      issues: [`schema-invalid:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardIn('validating', 'validator: sam') },
    },
    {
      name: 'A status with a remark',
      files: { [LOGIN_CARD]: cardIn('cancelled (not planned)') },
      issues: [`schema-invalid:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardIn('cancelled') },
    },
    {
      name: 'No type',
      files: { [LOGIN_CARD]: fenced('kind: task', 'status: paused') },
      issues: [`schema-invalid:${LOGIN_CARD}#type live needs_review`],
      fixed: { [LOGIN_CARD]: fenced('kind: task', 'status: paused', 'type: one-shot') },
    },
    { name: 'Letter case and quotes', files: { [LOGIN_CARD]: cardIn('"Paused"') }, issues: [] },
  ],
})

function describe(key: string, field: Field | undefined, intendedValue: string | undefined): string {
  if (!field) return `There is no ${key}`
  if (field.isEmpty) return `The ${key} is empty`
  if (!intendedValue) return `${quoted(field.text ?? field.written.trim())} is not a ${key} that the runtime knows`
  if (!field.visible) return `The runtime only finds a line that starts exactly with "${key}:"`
  return `The runtime reads the ${key} as ${typeof field.boardValue === 'string' ? quoted(field.boardValue) : 'a list'}`
}

function typeOptions(card: Card): Options {
  const likely = TYPE_OF[card.place.collection ?? 'one-shots']
  return [setValue(card, 'type', likely), setValue(card, 'type', likely === 'ongoing' ? 'one-shot' : 'ongoing')]
}

function statusOptions(card: Card): Options {
  const words = card.frontmatter
    .named('status')
    .flatMap((field) => field.texts.map((text) => text.toLowerCase().slice(0, 80)))
  const [best = 'drafting', ...others] = unique([
    ...words
      .flatMap((text) => (text.startsWith('not') ? [] : text.split(/\W+/)))
      .flatMap((word) => oneOf(STATUSES, word) ?? []),
    ...words.flatMap((word) => SYNONYMS.find(([pattern]) => pattern.test(word))?.[1] ?? []),
    ...words.flatMap((word) =>
      nearest(word, STATUSES, 2, (status, edits) => edits < status.length / 2 && word !== `un${status}`),
    ),
    ...USUAL_STATUSES,
  ]).slice(0, MAX_OPTIONS)
  return [setStatus(card, best), ...others.map((status) => setStatus(card, status))]
}

function setStatus(card: Card, status: Status): Fix {
  const { frontmatter } = card
  const validator = /^validating:\s*(.+)/i.exec(frontmatter.intendedValue('status') ?? '')?.[1]
  if (status !== 'validating' || !validator || frontmatter.intendedValue('validator'))
    return setValue(card, 'status', status)
  return editCard(card, 'set-validating', `Set status to validating, and validator to ${quoted(validator)}`, () => [
    ...setField(frontmatter, 'status', status),
    ...setField(frontmatter, 'validator', validator),
  ])
}
