// Cards after the formatters and YAML libraries that users run on them. PROPERTY_RUNS and PROPERTY_SEED search further.

import fc from 'fast-check'
import * as jsYaml from 'js-yaml'
import { format } from 'prettier'
import remarkFrontmatter from 'remark-frontmatter'
import remarkParse from 'remark-parse'
import remarkStringify from 'remark-stringify'
import { unified } from 'unified'
import { expect, test } from 'vitest'
import * as yaml from 'yaml'
import { boardCards } from '../../src/board/view.js'
import { fieldLines } from '../../src/card/edit.js'
import { cardIn, fenced, KEYS, KEYS_CARD, LOGIN } from '../../src/engine/example.js'
import { planOption } from '../../src/fix-plan/fix-plan.js'
import { createLinter } from '../../src/linter.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { seeded } from '../support/arbitrary.js'

const lint = createLinter({ today: '2026-04-01' })
const oneOf = (...values) => fc.constantFrom(...values)

const STEMS = [
  LOGIN,
  `2026-03-29-0700-${'a-long-slug-'.repeat(7)}end`,
  'Tea, milk',
  "Sam's café",
  `Notes ${'on the old system '.repeat(6)}and more`,
]
const TARGETS = Object.fromEntries(STEMS.map((stem) => [`archive/one-shots/${stem}.md`, cardIn('done')]))

const WORDS = [
  'Fix',
  'the login',
  'café',
  'Вход',
  '🔑',
  "Sam's",
  '"Dune"',
  '[wip]',
  'PR #12',
  'Note:',
  '@sam',
  '100%',
  'a_b',
]
const MORE_WORDS = [
  '2 * 3',
  'R&D',
  'a < b',
  '`code`',
  '{x}',
  'a,',
  '-',
  '>',
  'null',
  '007',
  'a fairly long run of plain words',
]
/** A formatter that takes frontmatter for markdown loses these for good, as `\*` and `*` are the same text to it. */
const NOT_MARKDOWN = ['\\*', '_a_', '&amp;', 'C:\\dir', 'a\u00A0b', 'status: open', '\\u0041']

function cardsOf(words) {
  const text = fc.array(oneOf(...words), { minLength: 1, maxLength: 9 }).map((parts) => parts.join(' '))
  const fields = fc.record(
    {
      kind: oneOf('task'),
      type: oneOf('one-shot'),
      title: text,
      status: oneOf('drafting', 'blocked', 'processing'),
      requester: oneOf('agent', '@sam', null),
      cadence: oneOf(null, '2h', '0 9 * * 1', '*/15 * * * *', '0 */2 * * *'),
      created: oneOf('2026-03-30'),
      artifacts: fc.subarray(['notes/a_b.md', `https://example.com/${'path/'.repeat(16)}?a=1`, 'Sam’s notes']),
      parent_task: oneOf(null, ...STEMS),
      depends_on: fc.shuffledSubarray(STEMS),
      priority: oneOf('high'),
    },
    { requiredKeys: ['kind', 'type', 'title', 'status'] },
  )
  return fields
    .map(Object.entries)
    .chain((entries) => fc.oneof(fc.constant(entries), fc.shuffledSubarray(entries, { minLength: entries.length })))
    .map(Object.fromEntries)
}

const BODY = '\n## Scope\n\nSome text.\n'
const bodies = oneOf(BODY, `${BODY}\n---\n\n- A step\n`)
const write = (fields, body = BODY) => fenced(...Object.entries(fields).flatMap((field) => fieldLines(...field))) + body

const remark = (text, settings, ...plugins) =>
  String(unified().use(remarkParse).use(plugins).use(remarkStringify, settings).processSync(text))
const prettier = (text, options) => format(text, { parser: 'markdown', ...options })
const dumped = (dump) => (fields, body) => `---\n${dump(fields)}---\n${body}`

const MARKDOWN_TOOLS = {
  'remark-stringify': (fields, body) => remark(write(fields, body)),
  'remark-stringify with dashes': (fields, body) => remark(write(fields, body), { rule: '-', bullet: '-' }),
  'Prettier, below a blank line': (fields, body) => prettier(`\n${write(fields, body)}`),
}

const YAML_TOOLS = {
  'remark-stringify with remark-frontmatter': (fields, body) => remark(write(fields, body), {}, remarkFrontmatter),
  Prettier: (fields, body) => prettier(write(fields, body)),
  'Prettier, wrapping prose': (fields, body) =>
    prettier(write(fields, body), { proseWrap: 'always', singleQuote: true }),
  'js-yaml': dumped((fields) => jsYaml.dump(fields)),
  'js-yaml, narrow and sorted': dumped((fields) => jsYaml.dump(fields, { lineWidth: 30, sortKeys: true })),
  'js-yaml, with flow lists': dumped((fields) => jsYaml.dump(fields, { flowLevel: 1, forceQuotes: true })),
  'js-yaml, as one flow object': dumped((fields) => jsYaml.dump(fields, { flowLevel: 0 })),
  yaml: dumped((fields) => yaml.stringify(fields)),
  'yaml, in double quotes': dumped((fields) =>
    yaml.stringify(fields, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' }),
  ),
  'yaml, in single quotes': dumped((fields) =>
    yaml.stringify(fields, { defaultStringType: 'QUOTE_SINGLE', defaultKeyType: 'PLAIN' }),
  ),
}

/** The card on the board, once each of its issues has had its first option. */
function repaired(text) {
  let report = lint(exampleSnapshot({ ...TARGETS, [KEYS_CARD]: text }))
  for (let turn = 0; turn < 12 && report.issues.length > 0; turn++)
    report = planOption(lint, report, report.issues.slice(0, 1), 1).after
  expect(report.issues, text).toEqual([])
  expect(report.board.snapshot.read(KEYS_CARD).text).toContain(BODY)
  return boardCards(report.board).find(({ stem }) => stem === KEYS)
}

test.each([
  ...Object.entries(MARKDOWN_TOOLS).map((tool) => [...tool, [...WORDS, ...MORE_WORDS]]),
  ...Object.entries(YAML_TOOLS).map((tool) => [...tool, [...WORDS, ...MORE_WORDS, ...NOT_MARKDOWN]]),
])('after %s, a card reads as before or its first options restore it', async (_name, tool, words) => {
  await fc.assert(
    fc.asyncProperty(cardsOf(words), bodies, async (fields, body) => {
      const text = await tool(fields, body)
      const read = repaired(text)?.fields
      // The board keeps an inline list of artifacts as text, which is healthy.
      if (typeof read?.artifacts === 'string') read.artifacts = yaml.parse(read.artifacts)
      expect(read, text).toEqual(fields)
    }),
    seeded(30),
  )
})

const prefixed = (prefix) => (card) => card.replace(/.*\n/g, (line) => prefix + line)
const quotations = fc
  .tuple(
    cardsOf(WORDS),
    oneOf(
      (card) => card,
      (card) => `\`\`\`markdown\n${card}\`\`\`\n`,
      (card) => `${JSON.stringify(card)}\n`,
      (card) => `## ${card.slice(4).replaceAll('\n', ' ')}\n`,
      (card) => remark(card),
      ...['> ', '- ', '    ', '1\t', '+'].map(prefixed),
    ),
  )
  .map(([fields, quote]) => quote(write(fields)))

const supportDocs = fc
  .tuple(
    oneOf(
      '',
      '',
      fenced('title: Plan', 'status: drafting'),
      fenced('kind: doing', 'type: task'),
      fenced('tags:', '  - plan'),
    ),
    oneOf(
      'The card will be:\n',
      '# Plan\n\nIt started as this card.\n',
      '## Before\n\n### The card\n',
      '> A note from Sam.\n',
      '- First, this card\n- Then the rest\n',
      '1. Write the card\n2. Do it\n',
      '**Status**: drafting\n\nType: ongoing\n',
      '```sh\ncat card.md\n```\n',
      '***\n\nA draft.\n',
    ),
    fc.array(quotations, { maxLength: 2 }),
  )
  .map(([frontmatter, ownWords, cards]) => frontmatter + [ownWords, ...cards].join('\n'))

test('a support doc gets no issue of its own, whatever it quotes and however it is formatted', async () => {
  const paths = oneOf(KEYS_CARD, 'one-shots/2026-03-30-0815-planning-fix-login.md', 'ongoing/notes.md')
  const tools = oneOf(
    (text) => text,
    prettier,
    (text) => remark(text, {}, remarkFrontmatter),
    remark,
  )
  await fc.assert(
    fc.asyncProperty(supportDocs, paths, tools, async (doc, path, tool) => {
      const text = await tool(doc)
      const { board, issues } = lint(exampleSnapshot({ [path]: text }))
      expect(board.supportDocs, text).toEqual([path])
      expect(issues.filter(({ code }) => code !== 'org-collection-root-clutter')).toEqual([])
    }),
    seeded(200),
  )
})
