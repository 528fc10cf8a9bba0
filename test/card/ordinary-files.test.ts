// One card, as people, editors and sync tools save it.

import { describe, expect, test } from 'vitest'
import { cardIn, cardWith, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { buildBoard, lint, planFixes } from '../../src/library/index.js'
import { createLinter } from '../../src/linter.js'
import { fileJson } from '../../src/report/file.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { cli } from '../support/cli.js'
import { makeBundle } from '../support/files.js'

const CLEAN = `---
kind: task
type: one-shot
title: Rotate keys
status: blocked
cadence: 0 9 * * 1
created: 2026-03-30
parent_task: ${LOGIN}
depends_on:
- ${LOGIN}
---

Text.
`

const OTHER = { [LOGIN_CARD]: cardWith() }
const withCard = (text) => ({ files: { ...OTHER, [KEYS_CARD]: text } })

function boardShows(text) {
  const card = buildBoard(withCard(text)).cards.find(({ stem }) => stem === KEYS)
  const { cadence, created } = card?.fields ?? {}
  return (
    card && {
      type: card.type,
      title: card.title,
      status: card.status,
      parent: card.parent,
      dependsOn: card.dependsOn,
      cadence,
      created,
    }
  )
}

const RIGHT = {
  type: 'one-shot',
  title: 'Rotate keys',
  status: 'blocked',
  parent: LOGIN,
  dependsOn: [LOGIN],
  cadence: '0 9 * * 1',
  created: '2026-03-30',
}
const values = (change) => CLEAN.replace(/(?<=^\w+: |^- ).+/gm, change)

describe("gives the clean card's result", () => {
  test.each(
    Object.entries({
      'as it is': CLEAN,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      'mixed line ends': CLEAN.replace(/(task|blocked)\n/g, '$1\r\n'),
      'a BOM': `\uFEFF${CLEAN}`,
      'no last line break': CLEAN.slice(0, CLEAN.indexOf('\n\nText')),
      'letter case in type and status': CLEAN.replace('one-shot', 'One-Shot').replace('blocked', 'BLOCKED'),
      'tabs after colons and dashes': CLEAN.replace(/(:|^-) /gm, '$1\t'),
      'trailing spaces': CLEAN.replaceAll('\n', '  \n'),
      'no space after colons': CLEAN.replaceAll(': ', ':'),
      'no-break spaces after colons and dashes': CLEAN.replace(/(:|^-) /gm, '$1\u00A0'),
      'blank lines and comments between fields': CLEAN.replace(/^(?=status|created)/gm, '\n# 注意: note\n'),
      'straight quotes': values('"$&"'),
      "Obsidian's indented lists and empty properties": CLEAN.replace('- 2026', '  - 2026').replace(
        'title',
        'scheduledAt:\ntags:\n  - a\ntitle',
      ),
    }),
  )('with %s', (_name, text) => {
    expect(lint(withCard(text)).issues).toEqual([])
    expect(boardShows(text)).toEqual(RIGHT)
  })

  test('with a title in another script', () => {
    const text = CLEAN.replace('Rotate keys', 'מפתחות 鍵を更新 🔑 cafe\u0301')
    expect([lint(withCard(text)).issues, boardShows(text).title]).toEqual([[], 'מפתחות 鍵を更新 🔑 cafe\u0301'])
  })

  test('under a root with spaces and accents in its path', () => {
    expect(cli(makeBundle(withCard(CLEAN).files, 'My Agént (2).ouro').bundle).stdout).toBe('health: clean\n')
  })
})

describe('gets an issue that names the cause, and whose fix gives the right value', () => {
  test.each([
    ['CR line ends', CLEAN.replaceAll('\n', '\r'), 'lone CR'],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), 'not saved as UTF-8'],
    ['a title above the header', `Rotate keys\n===\n\n${CLEAN}`, 'a title above it'],
    ['a comment above the header', `<!-- prettier-ignore -->\n${CLEAN}`, 'a title above it'],
    [
      'capitalised keys',
      CLEAN.replace(/^(?:kind|type|status|cadence|parent_task|depends_on)/gm, (key) => key.toUpperCase()),
      'starts with "status:"',
    ],
    ['spaces before colons', CLEAN.replaceAll(':', ' :'), 'starts with "status:"'],
    ['no-break spaces before colons', CLEAN.replaceAll(':', '\u00A0:'), 'starts with "status:"'],
    ['full-width colons', CLEAN.replace(/: ?/g, '：'), 'starts with "status:"'],
    ['a stray space before a key', CLEAN.replace('status', ' status'), 'starts with "status:"'],
    ['a tab before a key', CLEAN.replace('depends_on', '\tdepends_on'), 'exactly with "depends_on: "'],
    ['a zero-width space before a key', CLEAN.replace('status', '\u200Bstatus'), 'starts with "status:"'],
    ['a zero-width space after a value', CLEAN.replace('blocked', 'blocked\u200B'), 'blocked\\u200b'],
    ['curly quotes', values((value) => (value === 'Rotate keys' ? value : `“${value}”`)), '“blocked”'],
    ['a non-breaking hyphen', CLEAN.replace('one-shot', 'one\u2011shot'), 'Unknown type'],
    ['en dashes in a link', CLEAN.replace(`- ${LOGIN}`, `- ${LOGIN.replaceAll('-', '–')}`), `expected "${LOGIN}"`],
    ['bullets for dashes', CLEAN.replace('\n- ', '\n* '), 'reads no dependencies'],
    [
      'a date in another spelling',
      CLEAN.replace('created: 2026-03-30', 'created: 30 March 2026'),
      'expected YYYY-MM-DD',
    ],
    ["Obsidian's wikilinks", CLEAN.replaceAll(LOGIN, `"[[${LOGIN}]]"`), `expected "${LOGIN}"`],
    [
      "Obsidian's list property for a status",
      CLEAN.replace('status: blocked', 'status:\n  - blocked'),
      'status reads as a list',
    ],
    [
      "Prettier's wrapped title",
      CLEAN.replace('title: Rotate keys', 'title:\n  Rotate\n  keys'),
      'only the start of title',
    ],
    ["Prettier's wrapped list", CLEAN.replace(`- ${LOGIN}`, `  [\n    "${LOGIN}",\n  ]`), 'reads no dependencies'],
  ])('with %s', (_name, original, cause) => {
    const { issues } = lint(withCard(original))
    expect(issues.map((issue) => issue.description).join('\n')).toContain(cause)
    let text = original
    for (const _ of issues) {
      const [issue] = lint(withCard(text)).issues
      if (issue) text = planFixes(withCard(text), { id: issue.id, option: 1 }).read(KEYS_CARD)
    }
    expect(lint(withCard(text)).issues).toEqual([])
    expect(boardShows(text)).toEqual(RIGHT)
  })

  test.each([
    ['NFC', 'NFD'],
    ['NFD', 'NFC'],
  ])('with a name in %s and a link to it in %s', (nameForm, linkForm) => {
    const files = {
      [`archive/one-shots/${'café'.normalize(nameForm)}.md`]: cardIn('done'),
      [KEYS_CARD]: cardWith(`parent_task: ${'café'.normalize(linkForm)}`),
    }
    expect(lint({ files }).issues).toMatchObject([
      { confidence: 'safe', description: expect.stringContaining('Unicode composition') },
    ])
    expect(planFixes({ files }).read(KEYS_CARD)).toBe(cardWith(`parent_task: ${'café'.normalize(nameForm)}`))
  })
})

test('a markdown link follows a move though its accents are encoded differently', () => {
  const files = {
    'one-shots/cafe\u0301.md': cardWith('created: 2026-03-30'),
    [KEYS_CARD]: `${cardWith()}[a](caf\u00E9.md)\n`,
  }
  const plan = planFixes({ files }, { rule: 'filename-not-canonical', option: 1 })
  expect(plan.read(KEYS_CARD)).toBe(`${cardWith()}[a](2026-03-30-0000-cafe.md)\n`)
})

test('a card whose title is invalid YAML is healthy', () => {
  const titles = [
    'Fix: a: b',
    '[wip]',
    '[wip] x',
    '{a',
    '`a` b',
    '@sam',
    '*a',
    '&a b',
    '!',
    '- a',
    '? a',
    '| a',
    '>',
    '|',
    '"a" b',
    "'",
    '#1',
    '%a',
    'a:',
    '---x',
  ]
  expect(titles.flatMap((title) => lint(withCard(cardWith(`title: ${title}`))).issues)).toEqual([])
})

test("a card's stem may hold a # or a comma", () => {
  const files = {
    'archive/one-shots/PR #12, part 2.md': cardIn('done'),
    [KEYS_CARD]: cardWith('parent_task: PR #12, part 2', 'depends_on:', '- PR #12, part 2'),
  }
  expect(lint({ files }).issues).toEqual([])
})

test.each([
  [KEYS_CARD, CLEAN, true, 'It is on the board'],
  [KEYS_CARD, `\`\`\`\n${CLEAN}\`\`\`\n`, true, 'wrapped or reformatted'],
  [KEYS_CARD, `\n${CLEAN}`, true, 'on the first line'],
  [KEYS_CARD, CLEAN.replace('blocked', 'wip'), true, 'no valid status'],
  [KEYS_CARD, Buffer.from(CLEAN, 'utf16le'), true, 'not saved as UTF-8'],
  [`one-shots/${KEYS}.MD`, CLEAN, true, 'lower-case .md'],
  [`one-shot/${KEYS}.md`, CLEAN, true, 'one-shot/, which is not a collection'],
  [`${KEYS}.md`, CLEAN, true, 'the task root'],
  [`archive/${KEYS_CARD}`, CLEAN, true, 'It is archived'],
  [`archive/one-shots/${KEYS}.markdown`, CLEAN, false, 'does not end in .md'],
  [`someday/${KEYS}.md`, CLEAN, false, 'other folders are not on the board'],
  ['one-shot/plan.md', '# Plan\n', false, 'no frontmatter'],
  ['one-shots/README.md', `# Cards\n\n${CLEAN}`, false, 'a README'],
  [KEYS_CARD, '\n', false, 'it is empty'],
  [KEYS_CARD, Buffer.alloc(64), false, 'zero bytes'],
  [KEYS_CARD, '---\ntype: task\nstatus: paused\n---\n', false, 'neither "kind: task" nor'],
])('case %#: %s is explained', (path, content, card, reason) => {
  const { board } = createLinter({ today: '2026-04-01' })(exampleSnapshot({ [path]: content }))
  expect(fileJson(board, path)).toMatchObject({ card, reason: expect.stringContaining(reason) })
})

test('a wrapped card is off the board, and a valid link target', () => {
  const files = { [LOGIN_CARD]: `\`\`\`\n${cardWith()}\`\`\`\n`, [KEYS_CARD]: CLEAN }
  expect(lint({ files }).issues.map(({ id }) => id)).toEqual([`frontmatter-wrapped:${LOGIN_CARD}`])
  expect(buildBoard({ files }).cards.map(({ stem }) => stem)).toEqual([KEYS])
})
