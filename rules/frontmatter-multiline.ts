import type { Card } from '../src/board/card.js'
import { slugify } from '../src/board/names.js'
import { type NewValue, prependToBody, rewriteField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import { BOARD_KEYS, LIST_KEYS } from '../src/card/format.js'
import { USUAL_KEYS } from '../src/card/keys.js'
import { isBlockText } from '../src/card/meaning.js'
import { readYamlValue } from '../src/card/yaml.lazy.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Finding } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { type Group, groupBy } from '../src/text/collect.js'
import { insert, replace, type Span } from '../src/text/splice.js'
import { quoted } from '../src/text/words.js'

const LOSS = 'its next rewrite of the card will destroy'

export default defineRule({
  code: 'frontmatter-multiline',
  category: 'migration',
  summary: "The runtime's next rewrite would destroy a value.",
  docs: `Every status change and scheduled run writes the frontmatter anew from what the runtime read. That loses block text,
the rest of a wrapped value, a nested map, a list after a gap, a key that is not plain ASCII, and lines that belong to
no field.

The options put the value on one line under a key that the runtime reads, or move it to the body. Where a
horizontal rule in the body has stood in for a forgotten closing fence, the first option closes the frontmatter.`,

  check({ card }, report) {
    if (card.frontmatter.isPlain) return
    const { fields, orphanLines, source } = card.frontmatter
    for (const duplicates of groupBy(fields.filter(isLost), (field) => field.key).values())
      report(findingFor(card, duplicates))
    const [first] = orphanLines
    if (!first) return
    const text = orphanLines.map(({ start, end }) => source.slice(start, end)).join('')
    report({
      subject: 'stray-lines',
      at: { start: first.start, end: first.start },
      description: `The runtime skips lines that belong to no field, and ${LOSS} them: ${quoted(text.trim())}.`,
      options: () => [...closeAbove(card, first.start), toBody(card, orphanLines, text, 'Move them to the body')],
    })
  },

  examples: () => [
    lost(
      'Block text',
      'notes',
      ['notes: |', '  Ask first.', '  status: unknown'],
      ['notes: "Ask first. status: unknown"'],
    ),
    lost(
      'A wrapped title',
      'title',
      ['title: Fix the login', '  loop on Safari'],
      ['title: Fix the login loop on Safari'],
    ),
    lost('A title with a line break in it', 'title', ['title: Fix the login', 'loop'], ['title: Fix the login loop']),
    lost(
      'A nested map',
      'review',
      ['review:', '  by: sam', '  status: open'],
      [`review: '{"by":"sam","status":"open"}'`],
    ),
    lost(
      'A list with a gap',
      'artifacts',
      ['artifacts:', '- a.md', '# later', '- b.md'],
      ['# later', 'artifacts:', '- a.md', '- b.md'],
    ),
    lost(
      'A quoted title with an escape',
      'title',
      ["title: 'It''s the", "  cadence: of reviews'"],
      [`title: "It's the cadence: of reviews"`],
    ),
    lost('A key with a space', 'due date', ['due date: 2026-04-01'], ['due_date: 2026-04-01']),
    {
      name: 'Prose above a rule that stands in for the closing fence',
      files: { [LOGIN_CARD]: cardWith('', '## Scope', '', 'Some text.', '') },
      issues: [`frontmatter-multiline:${LOGIN_CARD}#stray-lines migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith()}\n## Scope\n\nSome text.\n\n---\n` },
    },
    {
      name: 'The same, where the prose starts like a field',
      files: { [LOGIN_CARD]: cardWith('', '# Scope', '', 'Owner: the web team', 'Some text.', '') },
      issues: [`frontmatter-multiline:${LOGIN_CARD}#Owner migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith()}\n# Scope\n\nOwner: the web team\nSome text.\n\n---\n` },
    },
  ],
})

/** Prose after the last field is a body whose first horizontal rule has stood in for the closing fence. */
function closeAbove(card: Card, prose: number): Fix[] {
  const { fields, source, lineBreak, readable } = card.frontmatter
  const hasFieldsBelow = fields.some((field) => field.start > prose && USUAL_KEYS.has(field.name))
  if (!readable || hasFieldsBelow || !/[\r\n]/.test(source.charAt(prose))) return []
  return [
    editCard(card, 'close-frontmatter', 'Close the frontmatter above this text', () =>
      insert(prose, `---${lineBreak}`),
    ),
  ]
}

/** A heading between blank lines reads as a comment, and a sentence with a colon below it as a field. */
function closeAboveHeading(card: Card, field: Field): Fix[] {
  const above = card.frontmatter.source.slice(0, field.start)
  const gap = above.search(/(?<=\n)\r?\n#{1,6} .*\r?\n\r?\n/)
  return gap < 0 ? [] : closeAbove(card, gap)
}

/** The keys that decide the board, and the dates, have rules of their own for this. */
function isLost(field: Field): boolean {
  if (field.boardKey === undefined) return !BOARD_KEYS.includes(field.name) && !field.isEmpty
  return field.below === 'unread' && (!field.structured || field.name === 'lint_ignore')
}

function findingFor(card: Card, duplicates: Group<Field>): Finding {
  const [field] = duplicates
  const { frontmatter } = card
  const skipped = field.boardKey === undefined
  const name = !skipped || /^[\w-]+$/.test(field.key) ? field.key : slugify(field.key).replaceAll('-', '_')
  const nameIsFree = !skipped || (name !== '' && duplicates.length === 1 && frontmatter.boardValue(name) === undefined)
  const rewrite = editCard(
    card,
    'rewrite',
    skipped ? `Write it as "${name}: value"` : 'Write it in a form that the runtime keeps',
    () =>
      duplicates.map((duplicate) => {
        const { value, comments } = flatten(duplicate)
        return rewriteField(frontmatter, duplicate, value, { name, comments })
      }),
  )
  const section = duplicates.map((duplicate) => `## ${duplicate.key}\n\n${dedent(duplicate)}\n`).join('\n')
  return {
    subject: field.key,
    at: field.inlineSpan,
    description: skipped
      ? `The runtime skips the key ${quoted(field.key)} as it is written, and ${LOSS} it.`
      : `The runtime reads only the start of ${field.key}, and ${LOSS} the rest.`,
    options: () => [
      ...closeAboveHeading(card, field),
      ...(nameIsFree ? [rewrite] : []),
      toBody(card, duplicates, section, 'Move it to the body'),
    ],
  }
}

function flatten(field: Field): { value: NewValue; comments?: string[] } {
  const read = /^(?:$|[[{#"'])/.test(field.inline) ? readYamlValue(field.written) : undefined
  if (typeof read?.value === 'string' && /^["']/.test(field.written.trim()))
    return { value: read.value, comments: read.comments }
  if (!read || typeof read.value !== 'object')
    return { value: LIST_KEYS.has(field.name) ? field.texts : (field.text ?? null) }
  const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value))
  return { value: Array.isArray(read.value) ? read.value.map(asText) : asText(read.value), comments: read.comments }
}

function dedent(field: Field): string {
  const [first = '', ...below] = field.written.trimEnd().split(/\r?\n/)
  const margin = below.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return [
    ...(isBlockText(field.inline) || !first.trim() ? [] : [first]),
    ...below.map((line) => line.slice(margin)),
  ].join('\n')
}

function toBody(card: Card, spans: readonly Span[], text: string, title: string): Fix {
  return editCard(card, 'move-to-body', title, () => [
    ...spans.map((span) => replace(span, '')),
    prependToBody(card.frontmatter, text),
  ])
}

function lost(name: string, key: string, before: string[], after: string[]): Example {
  const issues = [`frontmatter-multiline:${LOGIN_CARD}#${key} migration needs_review`]
  return { name, files: { [LOGIN_CARD]: cardWith(...before) }, issues, fixed: { [LOGIN_CARD]: cardWith(...after) } }
}
