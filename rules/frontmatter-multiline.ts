import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { slugify } from '../src/board/names.js'
import { type NewValue, prependToBody, rewriteField, toNewValue } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import { USUAL_KEYS } from '../src/card/keys.js'
import { BOARD_KEYS, LIST_KEYS } from '../src/card/known-fields.js'
import { isBlockText } from '../src/card/meaning.js'
import { readYamlValue } from '../src/card/yaml.lazy.js'
import { cardWith, KEYS, KEYS_CARD, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Finding } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { addLinks, nestedLinks } from '../src/fixers/unread-links.js'
import { spliceEdits } from '../src/snapshot/edits.js'
import { type Group, groupBy } from '../src/text/collect.js'
import { insert, replace, type Span } from '../src/text/splice.js'
import { quoted, truncatedList } from '../src/text/words.js'

export default defineRule({
  code: 'frontmatter-multiline',
  category: 'migration',
  summary: 'The board skips a value, or reads only its first line.',
  docs: `The board does not read block text, the rest of a wrapped value, a nested map, a list after a gap, a key that is not
plain ASCII, a value with a Unicode line separator (U+2028, U+2029), or lines that belong to no field. The Ouroboros
runtime deletes them when it next rewrites the card, as it does at each status change.

The options put the value on one line under a key that the board reads, or move it to the body. Both also add the links
in a nested map, such as \`metadata:\` with an indented \`depends_on:\`, to the card's own. Where a
horizontal rule in the body is read as the closing fence, which is missing, the first option closes the frontmatter.`,

  check({ board, card }, report) {
    if (card.frontmatter.isPlain) return
    const { fields, orphanLines, source } = card.frontmatter
    for (const duplicates of groupBy(fields.filter(isUnread), (field) => field.key).values())
      report(findingFor(board, card, duplicates))
    const [first] = orphanLines
    if (!first) return
    const text = orphanLines.map(({ start, end }) => source.slice(start, end)).join('')
    report({
      subject: 'stray-lines',
      at: { start: first.start, end: first.start },
      description: `Lines that belong to no field: ${quoted(text.trim())}. The board skips them.`,
      options: () => [...closeAbove(card, first.start), toBody(card, orphanLines, text, 'Move them to the body')],
    })
  },

  examples: () => [
    unread(
      'Block text',
      'notes',
      ['notes: |', '  Ask first.', '  status: unknown'],
      ['notes: "Ask first. status: unknown"'],
      'Ask first.\nstatus: unknown',
    ),
    unread(
      'A wrapped title',
      'title',
      ['title: Fix the login', '  loop on Safari'],
      ['title: Fix the login loop on Safari'],
      'Fix the login\nloop on Safari',
    ),
    unread(
      'A title with a line break in it',
      'title',
      ['title: Fix the login', 'loop'],
      ['title: Fix the login loop'],
      'Fix the login\nloop',
    ),
    unread(
      'A line separator',
      'title',
      ['title: Fix the \u2028login'],
      ['title: Fix the login'],
      'Fix the \u2028login',
    ),
    unread(
      'A nested map',
      'review',
      ['review:', '  by: sam', '  status: open'],
      [`review: '{"by":"sam","status":"open"}'`],
      'by: sam\nstatus: open',
    ),
    {
      name: 'A dependency in a nested map',
      files: { [LOGIN_CARD]: cardWith('metadata:', '  depends_on:', `  - ${KEYS}`), [KEYS_CARD]: cardWith() },
      issues: [`frontmatter-multiline:${LOGIN_CARD}#metadata migration needs_review`],
      fixed: { [LOGIN_CARD]: cardWith(`metadata: '{"depends_on":["${KEYS}"]}'`, 'depends_on:', `- ${KEYS}`) },
      others: {
        'move-to-body': {
          [LOGIN_CARD]: `${cardWith('depends_on:', `- ${KEYS}`)}\n## metadata\n\ndepends_on:\n- ${KEYS}\n`,
        },
      },
    },
    unread(
      'A list with a gap',
      'artifacts',
      ['artifacts:', '- a.md', '# later', '- b.md'],
      ['# later', 'artifacts:', '- a.md', '- b.md'],
      '- a.md\n# later\n- b.md',
    ),
    unread(
      'A quoted title with an escape',
      'title',
      ["title: 'It''s the", "  cadence: of reviews'"],
      [`title: "It's the cadence: of reviews"`],
      "'It''s the\ncadence: of reviews'",
    ),
    unread(
      'A quoted title that wraps before a #',
      'title',
      ['title: "Review PR', '  #12"'],
      ['title: "Review PR #12"'],
      '"Review PR\n#12"',
    ),
    unread(
      'Folded text in quotes',
      'title',
      ['title: >-', '  "Dune" or "Emma"'],
      [`title: '"Dune" or "Emma"'`],
      '"Dune" or "Emma"',
    ),
    unread('A key with a space', 'due date', ['due date: 2026-04-01'], ['due_date: 2026-04-01'], '2026-04-01'),
    {
      name: 'No closing fence, and prose above a horizontal rule',
      files: { [LOGIN_CARD]: cardWith('', '## Scope', '', 'Some text.', '') },
      issues: [`frontmatter-multiline:${LOGIN_CARD}#stray-lines migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith()}\n## Scope\n\nSome text.\n\n---\n` },
      others: { 'move-to-body': { [LOGIN_CARD]: `${cardWith('')}\n## Scope\n\nSome text.\n` } },
    },
    {
      name: 'The same, where the prose starts like a field',
      files: { [LOGIN_CARD]: cardWith('', '# Scope', '', 'Owner: the web team', 'Some text.', '') },
      issues: [`frontmatter-multiline:${LOGIN_CARD}#Owner migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith()}\n# Scope\n\nOwner: the web team\nSome text.\n\n---\n` },
      others: {
        rewrite: { [LOGIN_CARD]: cardWith('', '# Scope', '', 'Owner: the web team Some text.', '') },
        'move-to-body': { [LOGIN_CARD]: `${cardWith('', '# Scope', '', '')}\n## Owner\n\nthe web team\nSome text.\n` },
      },
    },
  ],
})

/** Prose after the last field is a body whose first horizontal rule is read as the closing fence. */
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
function isUnread(field: Field): boolean {
  if (field.boardKey === undefined) return !BOARD_KEYS.includes(field.name) && !field.isEmpty
  return field.below === 'unread' && (!field.structured || field.name === 'lint_ignore')
}

function findingFor(board: Board, card: Card, duplicates: Group<Field>): Finding {
  const [field] = duplicates
  const { frontmatter } = card
  const skipped = field.boardKey === undefined
  const name = !skipped || /^[\w-]+$/.test(field.key) ? field.key : slugify(field.key).replaceAll('-', '_')
  const nameIsFree = !skipped || (name !== '' && duplicates.length === 1 && frontmatter.boardValue(name) === undefined)
  const rewrite = editCard(
    card,
    'rewrite',
    skipped ? `Write it as "${name}: value"` : 'Write it in a form that the board reads',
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
    description: describe(field),
    options: () => [
      ...closeAboveHeading(card, field),
      ...(nameIsFree ? [keepingLinks(rewrite, board, card, duplicates)] : []),
      keepingLinks(toBody(card, duplicates, section, 'Move it to the body'), board, card, duplicates),
    ],
  }
}

/** The same fix, which also puts the links below these fields where the board reads them. */
function keepingLinks(fix: Fix, board: Board, card: Card, fields: readonly Field[]): Fix {
  const nested = card.active ? nestedLinks(board, card, fields) : []
  if (nested.length === 0) return fix
  const added = nested.map(([key, stems]) => `${truncatedList(stems)} to ${key}`)
  return {
    key: fix.key,
    title: `${fix.title}, and add ${added.join(' and ')}`,
    edits: () => [
      ...fix.edits(),
      ...spliceEdits(
        card.path,
        nested.flatMap(([key, stems]) => addLinks(board, card, key, stems)),
      ),
    ],
  }
}

function describe({ key, boardKey, written }: Field): string {
  if (boardKey !== undefined) return `${key} has several lines; expected one. The board reads only the start of ${key}.`
  if (/[\u2028\u2029]/.test(written))
    return `Unicode line separator in ${key}; expected a space. The board skips this field.`
  return `Key ${quoted(key)} is indented or has other characters than ASCII letters, digits, "_" and "-". The board skips this field.`
}

function flatten(field: Field): { value: NewValue; comments?: string[] } {
  const read = /^(?:$|[[{#"'])/.test(field.inline) ? readYamlValue(field.written) : undefined
  if (typeof read?.value === 'string' && /^["']/.test(field.written.trim()))
    return { value: read.value, comments: read.comments }
  if (!read || typeof read.value !== 'object')
    return { value: LIST_KEYS.has(field.name) ? field.texts : (field.text ?? null) }
  return { value: toNewValue(read.value), comments: read.comments }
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

function unread(name: string, key: string, before: string[], after: string[], inBody: string): Example {
  return {
    name,
    files: { [LOGIN_CARD]: cardWith(...before) },
    issues: [`frontmatter-multiline:${LOGIN_CARD}#${key} migration needs_review`],
    fixed: { [LOGIN_CARD]: cardWith(...after) },
    others: { 'move-to-body': { [LOGIN_CARD]: `${cardWith()}\n## ${key}\n\n${inBody}\n` } },
  }
}
