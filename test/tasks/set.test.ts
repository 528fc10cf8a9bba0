import { beforeEach, describe, expect, test } from 'vitest'
import {
  cardIn,
  cardWith,
  DOMAIN,
  DOMAIN_CARD,
  fenced,
  KEYS,
  KEYS_CARD,
  LOGIN,
  LOGIN_CARD,
} from '../../src/engine/example.js'
import { undo, updateCards } from '../../src/library/index.js'
import { setClock } from '../support/clock.js'
import { filesIn, makeBundle, treeOf, withoutRecord } from '../support/files.js'

const UPDATED = 'updated: 2026-04-01'
const OTHERS = { [KEYS_CARD]: cardWith(), [`archive/${DOMAIN_CARD}`]: cardIn('done') }

beforeEach(() => setClock('2026-04-01T09:00Z'))

function set(files, update) {
  const { root, read } = makeBundle(files)
  return {
    root,
    read: (path) => withoutRecord(read(path)),
    result: updateCards({ root }, { cards: ['fix-login'], ...update }),
  }
}

test.each([
  [[], ['owner=@ops', 'time=2h'], ['owner: "@ops"', 'time: 2h']],
  [['owner: sam', 'validator: kim'], ['owner=', 'validator='], ['validator: null']],
  [[], ['depends_on=rotate-keys, renew-domain'], ['depends_on:', `- ${KEYS}`, `- ${DOMAIN}`]],
  [
    ['depends_on:', `  - ${KEYS}`],
    [`depends_on+=archive/${DOMAIN_CARD}`, 'depends_on+=rotate-keys'],
    ['depends_on:', `  - ${KEYS}`, `  - ${DOMAIN}`],
  ],
  [['depends_on:', `- ${KEYS}`, '- gone'], ['depends_on-=gone', 'depends_on-=rotate-keys'], ['depends_on: []']],
  [[`dependsOn: [${KEYS}]`], ['depends_on+=renew-domain'], ['depends_on:', `- ${KEYS}`, `- ${DOMAIN}`]],
  [['tags: [a, "b, c"]'], ['tags+=d', 'tags-=a'], ['tags: ["b, c", d]']],
  [[], ['artifacts+=https://example.com/a,b'], ['artifacts:', '- https://example.com/a,b']],
  [['# why', 'parent_task: null'], [`parent_task=tasks/${KEYS_CARD}`], ['# why', `parent_task: ${KEYS}`]],
  [[], ['lastRun=now', 'title=A new title'], ['lastRun: 2026-04-01T09:00:00.000Z', 'title: A new title']],
  [[], ['depends_on=rotate-keys', 'depends_on=renew-domain'], ['depends_on:', `- ${KEYS}`, `- ${DOMAIN}`]],
  [['depends_on:', '- 2026-01-01-0000-rotate-keys'], ['depends_on-=rotate-keys'], ['depends_on: []']],
  [['stauts: done'], ['stauts='], []],
])('%j with %j becomes %j', (before, fields, after) => {
  expect(set({ ...OTHERS, [LOGIN_CARD]: cardWith(...before) }, { fields }).read(LOGIN_CARD)).toBe(
    cardWith(...after, UPDATED),
  )
})

test('keeps the BOM, the line ends and every other byte', () => {
  const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
  const { read } = set(
    { [LOGIN_CARD]: saved(`${cardWith("title:   'Odd'", 'updated: 2026-01-01')}\nText`) },
    { fields: ['status=Paused'], note: '---\nstatus: done\n', as: 'agent-a' },
  )
  expect(read(LOGIN_CARD)).toBe(
    saved(
      `${cardIn('paused', "title:   'Odd'", UPDATED)}\nText\n\n> **agent-a**, 2026-04-01T09:00:00Z:\n> ---\n> status: done\n`,
    ),
  )
})

test('a value that the card has already is no run', () => {
  const { result, read } = set({ [LOGIN_CARD]: cardWith() }, { fields: ['status=drafting'] })
  expect([result.run, result.changes, read(LOGIN_CARD)]).toEqual([null, [], cardWith()])
})

test('done archives a card with its work directory and names what is ready; an active status brings both back', () => {
  const files = {
    [LOGIN_CARD]: cardWith(UPDATED),
    [`one-shots/${LOGIN}/plan.md`]: `[Keys](../${KEYS}.md)\n`,
    [KEYS_CARD]: cardIn('blocked', 'depends_on:', `- ${LOGIN}`),
    [DOMAIN_CARD]: cardWith('depends_on:', `- ${LOGIN}`, `- ${KEYS}`),
  }
  const { root, read, result } = set(files, { fields: ['status=done'] })
  expect(result).toMatchObject({
    cards: [{ path: `archive/${LOGIN_CARD}`, archived: true, workDir: ['plan.md'] }],
    ready: [KEYS],
  })
  expect(read(`archive/one-shots/${LOGIN}/plan.md`)).toBe(`[Keys](../../../${KEYS_CARD})\n`)
  updateCards({ root }, { cards: ['fix-login'], fields: ['status=drafting'] })
  expect(withoutRecord(filesIn(root))).toEqual(files)
})

test('a new type moves the card, and undo takes that back', () => {
  const { root } = set({ [LOGIN_CARD]: cardWith() }, { fields: ['type=ongoing'] })
  expect(withoutRecord(filesIn(root))).toEqual({
    [`ongoing/${LOGIN}.md`]: fenced('kind: task', 'type: ongoing', 'status: drafting', UPDATED),
  })
  undo({ root, run: 1 })
  expect(withoutRecord(filesIn(root))).toEqual({ [LOGIN_CARD]: cardWith() })
})

test('archiving overwrites no card of the same stem, and an active card wins the name', () => {
  const { root } = set(
    { [LOGIN_CARD]: cardWith(), [`archive/${LOGIN_CARD}`]: cardIn('cancelled') },
    { fields: ['status=done'] },
  )
  expect(withoutRecord(filesIn(root))).toEqual({
    [`archive/${LOGIN_CARD}`]: cardIn('cancelled'),
    [`archive/one-shots/${LOGIN}-2.md`]: cardIn('done', UPDATED),
  })
})

test('cancelling a dependency says what that leaves to clean up', () => {
  const { result } = set(
    { [LOGIN_CARD]: cardWith(), [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) },
    { fields: ['status=cancelled'] },
  )
  expect(result).toMatchObject({ ready: [], issues: [{ code: 'link-cancelled-dependency', target: KEYS_CARD }] })
})

describe('a malformed card', () => {
  test.each([cardIn('wip'), cardIn('paused', 'status: blocked'), fenced('kind: task', 'type: one-shot', 'Status: x')])(
    '%j is repaired',
    (text) => {
      const { read, result } = set({ [LOGIN_CARD]: text }, { fields: ['status=processing'] })
      expect([read(LOGIN_CARD), result.health.live]).toEqual([cardIn('processing', UPDATED), 0])
    },
  )

  test('can be changed without a repair, and its issue is named', () => {
    expect(set({ [LOGIN_CARD]: cardIn('wip') }, { note: 'Soon.' }).result.issues).toMatchObject([
      { code: 'schema-invalid' },
    ])
  })

  test.each([
    ['merge-conflict', `${cardWith()}<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n`],
    ['file-not-utf8', Buffer.from(cardWith('title: Caf\xE9'), 'latin1')],
  ])('with %s is refused, with the issue to fix first', (code, content) => {
    expect(() => set({ [LOGIN_CARD]: content }, { fields: ['status=done'] })).toThrow(
      expect.objectContaining({ code: 'refused', issue: `${code}:${LOGIN_CARD}` }),
    )
  })

  test('with no closing fence never takes a note for frontmatter', () => {
    expect(() => set({ [LOGIN_CARD]: cardWith().slice(0, -4) }, { note: 'status: done\n---' })).toThrow(
      'the frontmatter is not closed',
    )
  })
})

test.each([['status=Drafting'], ['validator='], ['depends_on=rotate-keys'], ['owner=sam']])(
  'the condition %s holds',
  (condition) => {
    const files = { ...OTHERS, [LOGIN_CARD]: cardWith('owner: sam', 'depends_on:', `- ${KEYS}`) }
    expect(set(files, { fields: ['status=paused'], if: [condition] }).result.run).toBe(1)
  },
)

test.each([
  [{ fields: ['stauts=done'] }, 'invalid-input', 'did you mean status?'],
  [{ fields: ['dependsOn=rotate-keys'] }, 'invalid-input', 'did you mean depends_on?'],
  [{ fields: ['parent=rotate-keys'] }, 'invalid-input', 'did you mean parent_task?'],
  [{ fields: ['status=later-maybe'] }, 'invalid-input', 'expected one of blocked, processing,'],
  [{ fields: ['status='] }, 'invalid-input', 'expected one of blocked, processing,'],
  [{ fields: ['kind=note'] }, 'invalid-input', 'expected one of task'],
  [{ fields: ['priority=hgih'] }, 'invalid-input', 'did you mean high?'],
  [{ fields: ['lastRun=yesterday'] }, 'invalid-input', 'expected now,'],
  [{ fields: ['title+=x'] }, 'invalid-input', 'title is not a list'],
  [{ fields: ['depends_on-=renew-domain'] }, 'invalid-input', 'has no item'],
  [{ fields: ['срок=1'] }, 'invalid-input', 'cannot read a field named'],
  [{ fields: ['owner=a\rb'] }, 'invalid-input', 'has a line break'],
  [{ fields: ['status=done', 'status=paused'] }, 'invalid-input', 'status is given twice'],
  [{ note: 'x', dry_run: true }, 'invalid-input', 'unknown argument "dry_run"'],
  [{ cards: ['notes'], note: 'x' }, 'not-found', 'notes.md is not a card'],
  [{}, 'invalid-input', 'nothing to set'],
  [{ fields: ['depends_on+=rotate-keys'] }, 'refused', 'link-cycle'],
  [{ fields: ['parent_task=fix-login'] }, 'refused', 'link-cycle'],
  [{ fields: ['cadence=weekly'] }, 'refused', 'schedule-invalid'],
  [{ fields: ['scheduledAt=soon'] }, 'refused', 'schedule-invalid'],
  [{ cards: ['renew-domain'], fields: ['status=drafting'] }, 'refused', 'link-broken-parent'],
  [
    { cards: ['fix-login', 'rotate-keys'], fields: ['status=done'], if: ['status=drafting'] },
    'condition-failed',
    'status of rotate-keys is "paused"',
  ],
  [{ cards: ['daily'], note: 'x' }, 'ambiguous', 'names 2 cards: one-shots/2026-01-01-0000-daily.md, '],
  [{ cards: [`../elsewhere/${LOGIN}.md`], note: 'x' }, 'not-found', 'no card is named'],
])('%j is refused and writes nothing', (update, code, message) => {
  const { root } = makeBundle({
    [LOGIN_CARD]: cardWith('cadence: daily'),
    [KEYS_CARD]: cardIn('paused', 'depends_on:', `- ${LOGIN}`),
    [`archive/${DOMAIN_CARD}`]: cardIn('done', 'parent_task: gone'),
    'one-shots/2026-01-01-0000-notes.md': fenced('status: drafting'),
    'one-shots/2026-01-01-0000-daily.md': cardWith(),
    'one-shots/2026-01-02-0000-daily.md': cardWith(),
  })
  const before = treeOf(root)
  expect(() => updateCards({ root }, { cards: ['fix-login'], ...update })).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(message) }),
  )
  expect(treeOf(root)).toEqual(before)
})
