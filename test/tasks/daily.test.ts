import { beforeEach, describe, expect, test } from 'vitest'
import { cardIn, cardWith } from '../../src/engine/example.js'
import { brief, createCard, listCards, showCard, undo, updateCards } from '../../src/library/index.js'
import { cli } from '../support/cli.js'
import { setClock } from '../support/clock.js'
import { makeBundle, treeOf } from '../support/files.js'
import { makeRepository, useEnvironment } from '../support/git.js'

const stem = (slug) => `2026-03-01-0000-${slug}`
const under = (slug) => `parent_task: ${stem(slug)}`
const after = (slug) => `depends_on:\n- ${stem(slug)}`
const filesOf = (cards) =>
  Object.fromEntries(
    Object.entries(cards).map(([slug, text]) => [
      `${/status: done/.test(text) ? 'archive/' : ''}one-shots/${stem(slug)}.md`,
      text,
    ]),
  )
const slugs = (board, query = {}) => listCards(board, query).cards.map((card) => card.stem.slice(16))
const set = (cards, update) =>
  updateCards({ files: filesOf(cards), dryRun: true, as: 'agent-a' }, { cards: ['a'], ...update })

// A Wednesday.
beforeEach(() => setClock('2026-04-01T09:00Z'))

describe('ready', () => {
  test.each([
    [{ a: cardWith(), b: cardWith(under('a')) }, 'it has open children: b'],
    [{ a: cardWith(under('b')), b: cardWith(under('c')), c: cardIn('paused') }, 'it is a part of c, which is paused'],
    [{ a: cardWith(under('b')), b: cardWith(after('c')), c: cardWith() }, 'it is a part of b, which waits on c'],
    [{ a: cardWith('scheduledAt: 2026-05-01') }, 'its schedule is not due until 2026-05-01T00:00'],
    [{ a: cardWith('cadence: 7d', 'lastRun: 2026-03-31T09:00Z') }, 'its schedule is not due until 2026-04-07T09:00'],
    [{ a: cardIn('blocked', after('b'), 'reason: no key'), b: cardIn('done') }, 'it is blocked: no key'],
    [{ a: cardIn('blocked', after('b')), b: cardIn('done') }, null],
    [{ a: cardWith(under('b')), b: cardWith(after('a')) }, null],
    [{ a: cardWith(), b: cardIn('done', under('a')) }, null],
    [{ a: cardWith('deadline: 2026-05-01') }, null],
  ])('%#: %j', (cards, notReady) => {
    expect(showCard({ files: filesOf(cards) }, 'a').card).toMatchObject({ ready: notReady === null, notReady })
  })

  test.each([
    [cardWith(), { fields: ['status=blocked'], note: 'No key.\nAsked.' }, 'No key.'],
    [cardWith(after('finished')), { fields: ['status=blocked'] }, 'not given'],
    [cardWith(after('open')), { fields: ['status=blocked'] }, undefined],
    [cardIn('blocked', 'reason: x'), { fields: ['status=paused'] }, undefined],
    [cardIn('blocked', 'reason: not given'), { fields: ['depends_on+=open'] }, undefined],
    [cardIn('blocked', 'reason: not given'), { fields: ['depends_on+=finished'] }, 'not given'],
    [cardIn('blocked', 'reason: no key'), { fields: ['depends_on+=open'] }, 'no key'],
    [cardWith('reason: my own'), { fields: ['status=paused'] }, 'my own'],
  ])('%j with %j has the reason %j', (a, update, reason) => {
    expect(set({ a, open: cardWith(), finished: cardIn('done') }, update).cards[0].fields.reason).toBe(reason)
  })

  test('a write names what it made ready, and not what was ready before', () => {
    const cards = { a: cardWith(under('epic')), epic: cardWith(), next: cardWith(after('a')), other: cardWith() }
    expect(set(cards, { fields: ['status=done'] }).ready).toEqual([stem('epic'), stem('next')])
    expect(
      set({ a: cardIn('done'), next: cardWith(after('a')) }, { fields: ['status=done'], note: 'x' }).ready,
    ).toEqual([])
  })
})

describe('list', () => {
  const board = {
    files: filesOf({
      epic: cardWith('priority: 1', 'category: Wedding'),
      child: cardWith(under('epic'), 'tags: [wedding, food]', 'assignee: "@Agent-A"'),
      grandchild: cardWith(under('child'), 'priority: low', 'team: ops'),
      soon: cardWith('due: 2026-04-01', 'labels: food'),
      later: cardIn('processing', 'deadline: 2026-04-20', 'title: Починить вход'),
      undated: cardWith(),
      venue: `${cardIn('done', under('epic'), 'source: backlog:TASK-12')}The barn.\n`,
    }),
    as: 'agent-a',
  }

  test.each([
    [{}, 'child epic grandchild soon later undated'],
    [{ tree: true }, 'epic child grandchild soon later undated'],
    [{ tree: true, parent: 'epic' }, 'child grandchild'],
    [{ words: ['wedding'] }, 'child epic'],
    [{ fields: ['labels=FOOD'] }, 'child soon'],
    [{ fields: ['labels=food', 'labels=wedding'] }, 'child'],
    [{ fields: ['assignee=me'] }, 'child'],
    [{ fields: ['priority=high', 'priority=P3'] }, 'epic grandchild'],
    [{ fields: ['deadline=', 'parent_task='] }, 'epic undated'],
    [{ fields: ['team=ops'] }, 'grandchild'],
    [{ fields: ['status=in-progress,completed'] }, 'venue later'],
    [{ due: true }, 'soon'],
  ])('%j gives %s', (query, expected) => {
    expect(slugs(board, query).join(' ')).toBe(expected)
  })

  test.each([
    ['label=food', 'did you mean labels?'],
    ['labels+=food', 'field=value'],
    ['deadline=whenever', 'invalid deadline'],
  ])('the filter %s is refused', (filter, cause) => expect(() => slugs(board, { fields: [filter] })).toThrow(cause))

  test('reads a priority and a deadline that have a comment, and a write keeps it', () => {
    const cards = { b: cardWith(), a: cardWith('priority: low # for now'), c: cardWith('due: 2026-04-01 # firm') }
    expect(slugs({ files: filesOf(cards) })).toEqual(['c', 'b', 'a'])
    expect(set(cards, { fields: ['priority=high'], if: ['priority=low'] }).diff).toContain(
      '+# for now\n+priority: high\n',
    )
  })

  test('counts the archived cards of a search that finds no active one, and finished children', () => {
    expect(listCards(board, { words: ['barn'] })).toMatchObject({ total: 0, inArchive: 1 })
    expect(showCard(board, 'epic').card.progress).toEqual({ done: 1, total: 2 })
  })

  test.each([
    ['починить ВХОД', 'later'],
    ['task-12', 'venue'],
    ['gran', 'grandchild'],
    ['the barn', 'venue'],
  ])('show takes %j for %s', (name, slug) => expect(showCard(board, name).card.stem).toBe(stem(slug)))

  test('a write takes the start of a slug, and no other words', () => {
    const write = (name) => updateCards({ ...board, dryRun: true }, { cards: [name], note: 'x' }).cards[0].stem
    expect(write('und')).toBe(stem('undated'))
    expect(() => write('dated')).toThrow('no card is named "dated"; did you mean undated')
  })

  test('ten plain cards take at most 700 bytes, and no line has its words twice', () => {
    const { root } = makeBundle({})
    const titles = Array.from({ length: 10 }, (_, n) => `Don't forget: write the page on part ${n}`)
    createCard(
      { root },
      { plan: [...titles, 'Port it to C++', `${'word '.repeat(8)}and the rest`].map((title) => ({ title })) },
    )
    const lines = cli(root, ['search']).stdout.split('\n')
    expect(lines.slice(0, 10).join('\n').length).toBeLessThanOrEqual(680)
    expect(lines.slice(9, 12)).toEqual([
      'dont-forget-write-the-page-on-part-9 [drafting; ready]',
      'port-it-to-c  Port it to C++ [drafting; ready]',
      `${'word-'.repeat(7)}word  …and the rest [drafting; ready]`,
    ])
  })
})

describe('a plan', () => {
  test('may be in the code block that a chat gave it', () => {
    const plan = '```json\n[{ "title": "A" }, { "title": "B" }]\n```\n'
    expect(createCard({ files: {}, dryRun: true }, { plan }).cards.map(({ title }) => title)).toEqual(['A', 'B'])
  })

  test('is one run, in its own order, and its links name its own cards first', () => {
    const { root } = makeBundle(filesOf({ test: cardWith() }))
    const before = treeOf(root)
    const plan =
      '- title: Zip\n  depends_on: [test]\n  version: 1.10\n- title: Test\n  body: "- [ ] a"\n  assignee: null\n- Apply\n'
    const { cards, run, warnings } = createCard({ root }, { plan, fields: ['labels=release'] })
    expect(cards).toMatchObject([
      { dependsOn: ['2026-04-01-0900-test-2'], labels: ['release'], fields: { version: '1.10' } },
      { assignee: null, progress: { total: 1 } },
      { title: 'Apply' },
    ])
    createCard({ root }, { title: 'Also' })
    expect([run, warnings, slugs({ root })]).toEqual([1, undefined, ['test', 'zip', 'test-2', 'apply', 'also']])
    for (const _ of [1, 2]) undo({ root })
    expect(treeOf(root)).toEqual(before)
  })

  test.each([
    ['{ "title": "A" }', 'not a list'],
    ['[{ "title": "A"', 'cannot be read'],
    [[{ title: 'A' }, { body: 'x' }], 'card 2 of the plan has no title'],
    [[{ title: 'A' }, { title: 'B', deadline: '30 Feb 2027' }], 'card 2 of the plan, "B": invalid deadline'],
    [
      [
        { title: 'A', depends_on: 'b' },
        { title: 'B', depends_on: 'a' },
      ],
      'link-cycle',
    ],
    [[{ title: 'A' }, { title: 'A' }, { title: 'B', parent_task: 'a' }], 'names several cards of the plan'],
    [Array(1001).fill({ title: 'A' }), 'the limit is 1000'],
  ])('%#: is refused whole', (plan, cause) => {
    const { root } = makeBundle({})
    expect(() => createCard({ root }, { plan })).toThrow(cause)
    expect(treeOf(root).files).toEqual({})
  })
})

test.each([
  ['deadline=friday', { deadline: '2026-04-03' }],
  ['due=2 May 2026', { due: '2026-05-02' }],
  ['scheduledAt=tomorrow', { scheduledAt: '2026-04-02' }],
  ['lastRun=today', { lastRun: '2026-04-01T09:00:00.000Z' }],
  ['labels=[a, b]', { labels: ['a', 'b'] }],
  ['assignee=me', { assignee: 'agent-a' }],
  ['season=2', { season: '2' }],
])('%s is stored as %j', (field, fields) => {
  expect(set({ a: cardWith() }, { fields: [field] }).cards[0].fields).toMatchObject(fields)
})

test.each(['03/04/2027', '30 Feb 2027', 'maybe 2027', '2026-13-01', 'in 2 hours'])(
  'the deadline %j is refused',
  (date) => {
    expect(() => set({ a: cardWith() }, { fields: [`deadline=${date}`] })).toThrow('invalid deadline')
  },
)

test.each([
  [cardWith(), ['status=review'], ['the status "review" is validating here']],
  [
    cardWith(),
    ['description=x'],
    ['description= is stored as a field; for the body: ouro-task-lint set a --body TEXT'],
  ],
  [`${cardWith(after('b'))}- [ ] Test\n`, ['status=done'], ['1 item still open: "Test"', 'dependencies still open: b']],
  [
    cardWith('cadence: 1d'),
    ['status=done'],
    ['a recurs, and its series has ended; to record one run instead: ouro-task-lint set a status=drafting lastRun=now'],
  ],
])('the reply to %j with %j says %j', (a, fields, warnings) => {
  expect(set({ a, b: cardWith() }, { fields }).warnings).toEqual(warnings)
})

test('new names an active card of the same title', () => {
  expect(
    createCard({ files: filesOf({ a: cardWith('title: Ship it') }), dryRun: true }, { title: 'ship it' }).warnings,
  ).toEqual(['an active card has the same title: a'])
})

test('each condition counts', () => {
  for (const conditions of [
    ['status=drafting', 'owner=x'],
    ['owner=x', 'status=drafting'],
  ]) {
    const { root } = makeBundle(filesOf({ a: cardWith() }))
    expect(cli(root, ['set', 'a', 'status=paused', ...conditions.flatMap((one) => ['--if', one])])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('owner of a is empty'),
    })
  }
})

test("the brief starts with the caller's cards, and names those that wait for a person", () => {
  const files = filesOf({
    a: `${cardIn('processing', 'assignee: agent-a')}- [x] 1\n- [ ] 2\n`,
    b: cardIn('validating', 'assignee: agent-b'),
  })
  expect(brief({ files, as: 'agent-a' }).text).toMatch(
    /^\[Yours, agent-a\] a \[processing; 1\/2\]\n.* waiting for a person: b\n/s,
  )
})

test('who acts is the argument, the variable, the branch of a linked worktree, or the name in git', () => {
  const repository = makeRepository().seed({ [`tasks/one-shots/${stem('a')}.md`]: cardWith() })
  repository.git('worktree', 'add', '--quiet', '-b', 'agent/one', '../one')
  useEnvironment(repository.env)
  const who = (checkout, ...flags) => checkout.json('set', 'a', 'assignee=me', '--dry-run', ...flags).cards[0].assignee
  const named = repository.at('../one', { OURO_TASK_AS: 'agent-b' })
  expect([who(named, '--as', 'agent-a'), who(named), who(repository.at('../one')), who(repository)]).toEqual([
    'agent-a',
    'agent-b',
    'agent/one',
    'Test',
  ])
  const [main, one] = [repository, repository.at('../one')].map(({ top }) => `--root=${top}/tasks`)
  expect([who(repository, one), who(repository.at('..'), one), who(repository.at('../one'), main)]).toEqual([
    'Test',
    'Test',
    'agent/one',
  ])
})

describe('what people and agents type', () => {
  const text = (cards, ...args) => cli(makeBundle(filesOf(cards)).root, args).stdout
  const planned = (plan) => createCard({ files: filesOf({ a: cardWith() }), dryRun: true }, { plan }).cards

  test('items may be several numbers, or come with their bullet and box', () => {
    const { root } = makeBundle(filesOf({ a: cardWith() }))
    updateCards({ root }, { cards: ['a'], addCheck: ['- one', '[ ] two', '- [x] three', '-4 C'], check: ['1,2'] })
    expect(showCard({ root }, 'a').card.checklist).toEqual([
      { text: 'one', done: true },
      { text: 'two', done: true },
      { text: 'three', done: true },
      { text: '-4 C', done: false },
    ])
  })

  test('of several cards, the one that lacks an item is named', () => {
    const cards = { a: `${cardWith()}- [ ] x\n`, b: cardWith() }
    expect(() => set(cards, { cards: ['a', 'b'], check: ['x'] })).toThrow('b: no checklist item is "x"')
  })

  test('a day of a month is the next one, and a month alone or a year out of range is refused', () => {
    const deadline = (typed) => set({ a: cardWith() }, { fields: [`deadline=${typed}`] }).cards[0].deadline
    expect(['dec 20', 'Apr 27', '20 dec'].map(deadline)).toEqual(['2026-12-20', '2026-04-27', '2026-12-20'])
    for (const typed of ['may', 'May 2027', '0026-05-01']) expect(() => deadline(typed)).toThrow('invalid deadline')
  })

  test('a plan keeps a number sign, and links by the ids that it gives', () => {
    const [first, second] = planned('- title: Fix bug #12 # why\n  id: 1\n- title: Ship # soon\n  depends_on: [1]')
    expect([first.title, second.title, second.fields.depends_on]).toEqual(['Fix bug #12', 'Ship', [first.stem]])
    expect(() => planned('[{"title":"Epic","children":["x"]}]')).toThrow('list each child with its parent_task')
  })

  test("a plan's body keeps its backslashes, and the reply says so", () => {
    const { root } = makeBundle(filesOf({ a: cardWith() }))
    const body = String.raw`Split on \n first`
    expect(createCard({ root }, { plan: [{ title: 'Two', body }] }).warnings).toEqual([
      expect.stringContaining('keeps'),
    ])
    expect(showCard({ root }, 'two').card.body).toBe(`${body}\n`)
  })

  test('a search takes @name and #label, and answers a status with the filter', () => {
    const cards = { a: cardWith('assignee: [sam]'), b: cardIn('paused', 'labels: home') }
    expect([['@sam'], ['#home']].map((words) => slugs({ files: filesOf(cards) }, { words }))).toEqual([['a'], ['b']])
    expect(text(cards, 'list', 'sam')).toContain('; @sam;')
    expect(text(cards, 'list', 'paused')).toMatch(/for the status paused: .* list .*status=paused/)
  })

  test('a scheduled card says when it is next, and a claimed one how to offer that run', () => {
    expect(text({ a: cardWith('scheduledAt: 2099-05-01') }, 'list')).toContain('[drafting; next 2099-05-01]')
    const claimed = { a: cardIn('processing', 'assignee: sam', 'cadence: 1d') }
    expect(text(claimed, 'set', 'a', 'lastRun=now')).toMatch(/still claimed.* release a/)
  })
})
