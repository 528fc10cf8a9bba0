import { linksIn } from '../src/board/links.js'
import { slugOf } from '../src/board/names.js'
import { removeField, rewriteField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import type { Value } from '../src/card/format.js'
import { fieldsThat, LINK_KEYS } from '../src/card/known-fields.js'
import { cardIn, cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { optionKey } from '../src/engine/option-keys.js'
import { defineRule } from '../src/engine/plugin.js'
import type { CardContext, Example, Finding } from '../src/engine/rule.js'
import { editCard, keepingWords } from '../src/fixers/card-fix.js'
import { unique } from '../src/text/collect.js'
import { quoted, truncatedList } from '../src/text/words.js'

const CHECKED_KEYS = [
  ...LINK_KEYS,
  ...fieldsThat(({ kind, decidesBoard }) => decidesBoard && /cadence|time/.test(kind)),
]
const MAX_READINGS = 4

export default defineRule({
  code: 'frontmatter-misread',
  category: 'live',
  summary: 'The board misses or misreads `depends_on`, `parent_task`, `cadence` or `scheduledAt`.',
  docs: `The board does not read YAML. It takes an inline list or a lone dependency for no dependencies, ends a list at a
blank line or a comment, keeps a trailing comment as part of the value, reads only the first line of a folded item or an
object, decodes no escapes, and knows each key in one spelling.

The fix is safe when the field has one meaning: it is written as the board reads it, with its comments on lines of
their own above it. Otherwise each reading is an option. An item that is an object is kept as a comment, and
a second value of a field that has one is kept in the body.`,

  check(context, report) {
    const { active, frontmatter } = context.card
    if (!active) return
    for (const key of CHECKED_KEYS) {
      const field = frontmatter.plainValues(key) ? undefined : frontmatter.field(key)
      const finding = field && !field.isEmpty && findingFor(context, field)
      if (finding) report(finding)
    }
  },

  examples: () => [
    misread('An inline list', [`depends_on: [${LOGIN}, ${DOMAIN}]`], ['depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`]),
    misread('A lone value', [`depends_on: ${LOGIN}`], ['depends_on:', `- ${LOGIN}`]),
    misread('Values with commas', [`depends_on: ${LOGIN}, ${DOMAIN}`], ['depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`]),
    misread(
      'Quoted values with commas',
      [`depends_on: "${LOGIN}", "${DOMAIN}"`],
      ['depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`],
    ),
    misread('A numbered list', ['depends_on:', `1. ${LOGIN}`], ['depends_on:', `- ${LOGIN}`]),
    misread('An equals sign', [`depends_on = ${LOGIN}`], ['depends_on:', `- ${LOGIN}`]),
    { name: 'A word for no dependencies', files: { [KEYS_CARD]: cardWith('depends_on: none') }, issues: [] },
    misread('Items below an empty list', ['depends_on: []', `- ${LOGIN}`], ['depends_on:', `- ${LOGIN}`]),
    misread(
      'A list as Prettier wraps it',
      ['depends_on:', '  [', `    ${LOGIN}, # first`, '  ]'],
      ['# first', 'depends_on:', `- ${LOGIN}`],
    ),
    misread(
      'A gap and comments in a list',
      ['depends_on:', `  - ${LOGIN} # first`, '', '  # then', `  - ${DOMAIN}`],
      ['# first', '# then', 'depends_on:', `  - ${LOGIN}`, `  - ${DOMAIN}`],
    ),
    misread(
      'Another spelling beside an empty duplicate',
      ['depends_on: []', 'dependsOn:', `- ${LOGIN}`],
      ['depends_on:', `- ${LOGIN}`],
    ),
    misread('A parent in a list', ['Parent Task:', `- ${LOGIN}`], [`parent_task: ${LOGIN}`], 'parent_task'),
    misread(
      'A comment after cron fields',
      ['cadence: */15 * * * * # often'],
      ['# often', 'cadence: "*/15 * * * *"'],
      'cadence',
    ),
    misread(
      'No space before a time',
      ['scheduledAt:2026-04-01T09:00Z'],
      ['scheduledAt: 2026-04-01T09:00Z'],
      'scheduledAt',
    ),
    misread('A folded item', ['depends_on:', '  - >-', `    ${LOGIN}`], ['depends_on:', `  - ${LOGIN}`]),
    misread(
      'A stem wrapped inside quotes',
      ['depends_on:', `- "${LOGIN.replace('-login', '\\\n  -login')}"`],
      ['depends_on:', `- ${LOGIN}`],
    ),
    misread('Escapes', ['depends_on:', `- "${LOGIN.replace('f', '\\u0066')}"`], ['depends_on:', `- ${LOGIN}`]),
    misread(
      'A YAML alias',
      [`related: &ref_0 [${LOGIN}]`, 'depends_on: *ref_0'],
      [`related: &ref_0 [${LOGIN}]`, 'depends_on:', `- ${LOGIN}`],
    ),
    misread(
      'Two stems in one item',
      ['depends_on:', `- ${LOGIN}, ${DOMAIN}`],
      ['depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`],
    ),
    ambiguous(
      'An item that is an object',
      ['depends_on:', '- type: blocks', `  id: ${LOGIN}`],
      [`# {"type":"blocks","id":"${LOGIN}"}`, 'depends_on:', `- ${LOGIN}`],
      { clear: [`# {"type":"blocks","id":"${LOGIN}"}`, 'depends_on: []'] },
    ),
    ambiguous(
      'A parent that is an object',
      ['parent_task:', `  id: ${LOGIN}`],
      [`# {"id":"${LOGIN}"}`, `parent_task: ${LOGIN}`],
      { clear: [`# {"id":"${LOGIN}"}`, 'parent_task: null'] },
      'parent_task',
    ),
    misread('Escaped asterisks', ['cadence: 0 9 \\* \\* 1'], ['cadence: 0 9 * * 1'], 'cadence'),
    {
      ...ambiguous('Two parents', [`parent_task: [${LOGIN}, ${DOMAIN}]`], [], {}, 'parent_task'),
      fixed: { [KEYS_CARD]: `${cardWith(`parent_task: ${LOGIN}`)}\nFormer parent_task: ${DOMAIN}\n` },
      others: {
        'set-renew-domain': { [KEYS_CARD]: `${cardWith(`parent_task: ${DOMAIN}`)}\nFormer parent_task: ${LOGIN}\n` },
        clear: { [KEYS_CARD]: cardWith('parent_task: null') },
      },
    },
    ambiguous('An unclosed list', [`depends_on: [${LOGIN}`], ['depends_on:', `- ${LOGIN}`], {
      clear: ['depends_on: []'],
    }),
    ambiguous(
      'Two spellings with different values',
      ['depends_on:', `- ${LOGIN}`, `dependsOn: ${DOMAIN}`],
      ['depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`],
      {
        'set-fix-login': ['depends_on:', `- ${LOGIN}`],
        'set-renew-domain': ['depends_on:', `- ${DOMAIN}`],
        clear: ['depends_on: []'],
      },
    ),
    {
      name: 'A stem with a comma',
      files: { [KEYS_CARD]: cardWith('depends_on:', '- Tea, milk'), 'archive/one-shots/Tea, milk.md': cardIn('done') },
      issues: [],
    },
    {
      name: 'Spellings of no value, and lists that are not read as lists',
      files: {
        [KEYS_CARD]: cardWith(
          'parent_task: ~',
          'depends_on: [ ]',
          'cadence: # none',
          'tags: [a, b]',
          `title: ${KEYS} #2`,
        ),
      },
      issues: [],
    },
  ],
})

function findingFor({ board, card }: CardContext, field: Field): Finding | undefined {
  const { frontmatter } = card
  const key = field.name
  const isList = key === 'depends_on'
  const isLink = isList || key === 'parent_task'
  const textsOf = (one: Field): string[] => (isLink ? linksIn(board, card, one).map((link) => link.text) : one.texts)
  const texts = textsOf(field)
  const boardValue = frontmatter.boardValue(key)
  const duplicates = frontmatter
    .named(key)
    .filter((duplicate) => duplicate !== field && (!duplicate.visible || (duplicate.isEmpty && !field.visible)))
  const alternatives = duplicates.map(textsOf).filter((others) => others.some((text) => !texts.includes(text)))
  if (alternatives.length === 0 && field.visible && isReadAs(boardValue, texts, isList)) return undefined

  const write = (values: readonly string[], fixKey: string, title: string): Fix =>
    editCard(card, fixKey, title, () => [
      rewriteField(frontmatter, field, isList ? values : (values[0] ?? null)),
      ...duplicates.map((duplicate) => removeField(frontmatter, duplicate)),
    ])
  const all = unique([...texts, ...alternatives.flat()])
  const misspelled = [field, ...duplicates].find((one) => !one.visible && !one.isEmpty)
  const cause = misspelled
    ? `Expected a line that starts exactly with "${key}: "`
    : `Expected ${isList ? `one "- stem" a line below ${key}` : `one plain value after "${key}: "`}`
  const problem = {
    subject: key,
    at: (misspelled ?? field).inlineSpan,
    description: `${cause}; the board reads ${shown(boardValue, isList)} instead of ${truncatedList(all.map(quoted)) || 'its value'}.`,
  }
  if (alternatives.length === 0 && field.meaning.clear && (isList || texts.length === 1)) {
    return {
      ...problem,
      fix: write(texts, 'rewrite', isList ? `Write ${key} as one "- stem" a line` : `Write it as "${key}: value"`),
    }
  }
  const readings = isList
    ? [all, ...(alternatives.length > 0 ? [texts, ...alternatives] : [])]
    : all.map((text) => [text])
  const choose = (values: string[]): Fix =>
    keepingWords(
      write(
        values,
        optionKey('set', values.map(slugOf).join(' ') || 'nothing'),
        `Set ${key} to ${truncatedList(values) || 'nothing'}`,
      ),
      card,
      key,
      isList ? [] : all.filter((text) => !values.includes(text)),
    )
  return {
    ...problem,
    options: () => [...readings.slice(0, MAX_READINGS).map(choose), write([], 'clear', `Clear ${key}`)],
  }
}

function isReadAs(boardValue: Value | undefined, texts: readonly string[], isList: boolean): boolean {
  if (!isList) return texts.length === 1 && boardValue === texts[0]
  const items = Array.isArray(boardValue) ? boardValue.filter((item) => typeof item === 'string' && item !== '') : []
  return items.length === texts.length && items.every((item, index) => item === texts[index])
}

function shown(boardValue: Value | undefined, isList: boolean): string {
  const values = Array.isArray(boardValue) === isList ? [boardValue ?? []].flat().map(String) : []
  return truncatedList(values.map(quoted)) || (isList ? 'no dependencies' : 'no value')
}

function misread(name: string, before: string[], after: string[], key = 'depends_on', confidence = 'safe'): Example {
  return {
    name,
    files: { [KEYS_CARD]: cardWith(...before), [LOGIN_CARD]: cardWith(), [DOMAIN_CARD]: cardWith() },
    issues: [`frontmatter-misread:${KEYS_CARD}#${key} live ${confidence}`],
    fixed: { [KEYS_CARD]: cardWith(...after) },
  }
}

function ambiguous(
  name: string,
  before: string[],
  after: string[],
  others: Record<string, string[]>,
  key?: string,
): Example {
  const changes = Object.entries(others).map(([option, lines]) => [option, { [KEYS_CARD]: cardWith(...lines) }])
  return { ...misread(name, before, after, key, 'needs_review'), others: Object.fromEntries(changes) }
}
