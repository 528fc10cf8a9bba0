import { readdirSync, rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  brief,
  claimCard,
  claimCardAsync,
  createCard,
  finishCards,
  finishCardsAsync,
  listCards,
  showCard,
  undo,
  updateCards,
} from '../../src/library/index.js'
import { setClock } from '../support/clock.js'
import { makeBundle, treeOf } from '../support/files.js'
import { connect } from '../support/mcp.js'
import { race } from './race.js'
import { card, makeClone, pathOf, stemOf } from './scene.js'

const at = ({ root }, as?) => ({ root, as })
const slugs = ({ cards }) => cards.map(({ stem }) => stem.slice(16))
const ready = (tree) => slugs(listCards(at(tree), { ready: true }))
const refusal = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) })

const boardOf = (cards) =>
  makeBundle(Object.fromEntries(Object.entries(cards).map(([slug, one]) => [pathOf(slug).slice(6), card(slug, one)])))

describe('on one board, outside git', () => {
  test('claim takes a card once, and done finishes it', async () => {
    const board = boardOf({ a: {}, b: { depends_on: `\n- ${stemOf('a')}` } })
    const claimed = await claimCardAsync(at(board, 'agent-a'), { card: 'a' })
    expect(claimed.card).toMatchObject({ status: 'processing', assignee: 'agent-a', body: 'About a.\n' })
    expect(claimCard(at(board, 'agent-a'), { card: 'a' })).toMatchObject({ run: null, changes: [] })
    expect(() => claimCard(at(board, 'agent-b'), { card: 'a' })).toThrow(
      refusal('condition-failed', 'a is claimed by agent-a; to take it over: ouro-task-lint claim a --force'),
    )
    expect(claimCard(at(board, 'agent-b'), { card: 'a', force: true }).warnings).toEqual(['it was claimed by agent-a'])

    const finished = await finishCardsAsync(at(board, 'agent-b'), { cards: ['a'], note: 'Shipped.' })
    expect(finished).toMatchObject({ cards: [{ status: 'done', archived: true }], ready: [stemOf('b')] })
    expect(showCard(at(board), 'a').card.notes).toMatchObject([{ by: 'agent-b', text: 'Shipped.' }])
    expect(() => claimCard(at(board, 'agent-b'), { card: 'a' })).toThrow('a is done; to reopen it')
  })

  test("next goes in work order, past others' cards and those that do not match", () => {
    const board = boardOf({
      a: { assignee: 'agent-b', priority: 'P0' },
      b: { labels: 'ui' },
      c: { assignee: '"@Agent-A"' },
      d: { priority: 'P1' },
      e: { status: 'paused', priority: 'P0' },
    })
    const next = (...fields) => claimCard(at(board, 'agent-a'), { next: true, fields })
    expect([next('labels=ui'), next(), next()].map((one) => one.card.title)).toEqual(['b', 'd', 'c'])
    expect(next()).toMatchObject({ card: null, run: null, warnings: ['assigned to others: 1 ready card'] })
    expect(claimCard(at(board, 'agent-a'), { card: 'a' }).warnings).toEqual(['it was assigned to agent-b'])
  })

  test.each([
    [{}, 'no card is named'],
    [{ card: 'a', next: true }, 'not both'],
    [{ next: true, force: true }, 'does not go with next'],
    [{ card: 'a', fields: ['priority=high'] }, 'set changes a field'],
    [{ next: true, fields: ['status=nonsense'] }, 'invalid status'],
  ])('%j is refused', (args, text) => {
    const board = boardOf({ a: {} })
    const before = treeOf(board.root)
    expect(() => claimCard(at(board, 'agent-a'), args)).toThrow(refusal('invalid-input', text))
    expect(treeOf(board.root)).toEqual(before)
  })
})

describe('among worktrees', () => {
  test('a card that is paused or blocked in one is started in no other, and is taken from nobody', () => {
    const main = makeClone(['a', 'b', 'c'])
    const one = main.add('one')
    claimCard(at(one), { card: 'c' })
    updateCards(at(main), { cards: ['a'], fields: ['status=blocked'], note: 'Do not start.' })
    main.save()
    updateCards(at(main), { cards: ['b', 'c'], fields: ['status=paused'] })

    expect(brief(at(one)).text).toContain(' paused or blocked elsewhere: b on main, a on main\n')
    expect(claimCard(at(one), { next: true }).warnings).toEqual(['paused or blocked elsewhere: 2 cards'])
    expect(() => claimCard(at(one), { card: 'a' })).toThrow(refusal('condition-failed', 'a is blocked on main'))
    expect(showCard(at(one), 'c').card.elsewhere).toBeNull()
    undo(at(main))
    expect(ready(one)).toEqual(['b'])
  })

  test('one that is older than the board is told to merge it, and not to make another', () => {
    const main = makeClone()
    const old = main.add('old')
    rmSync(old.root, { recursive: true })
    expect(() => listCards({ root: old.top })).toThrow(refusal('no-board', 'commit it there, and merge that branch'))
  })

  test('a claim holds in every one, until it is undone', () => {
    const main = makeClone(['a', 'b'])
    const [one, two] = [main.add('one'), main.add('two')]
    expect(claimCard({ ...at(one), dryRun: true }, { next: true }).diff).toContain('+assignee: one')
    expect(ready(main)).toEqual(['a', 'b'])
    claimCard(at(one, 'agent-a'), { next: true })

    const elsewhere = { by: 'agent-a', branch: 'one', status: 'processing' }
    expect(listCards(at(main)).cards).toMatchObject([{ ready: false, elsewhere }, { elsewhere: null }])
    expect(brief(at(main)).text).toContain(' claimed elsewhere: a by agent-a on one\n ready: b\n')
    const taken = refusal('condition-failed', 'a is claimed by agent-a on one')
    expect(() => claimCard(at(two, 'agent-a'), { card: 'a' })).toThrow(taken)
    for (const status of ['processing', 'in-progress'])
      expect(() =>
        updateCards(at(two), { cards: ['b', 'a'], fields: [`status=${status}`], if: ['status=drafting'] }),
      ).toThrow(taken)
    expect(two.git('status', '--porcelain')).toBe('')

    undo(at(one))
    expect(claimCard(at(two), { next: true }).card).toMatchObject({ title: 'a', assignee: 'two' })
  })

  test('a claim over MCP holds, on cards with CRLF and a BOM too', async () => {
    const main = makeClone([])
    main.git('config', 'core.autocrlf', 'true')
    const one = main.seed({ [pathOf('a')]: card('a'), [pathOf('b')]: card('b') }).add('one')
    const { call, client } = await connect(one.root)
    expect((await call('claim', { next: true })).text).toContain('claimed a as one')
    expect(one.read(pathOf('a'))).toContain('assignee: one\r\n')
    one.write({ [pathOf('b')]: `\uFEFF${card('b', { status: 'processing' })}` })
    expect(ready(main)).toEqual([])
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'claim')
    expect(JSON.stringify(tool).length).toBeLessThan(550)
  })

  test('any other write succeeds here, and says how to reach the holder', () => {
    const main = makeClone(['a'])
    const one = main.add('one').hold('a', 'agent-a')
    const before = treeOf(one.root)
    expect(updateCards(at(main), { cards: ['a'], note: 'Mind the cache.' }).warnings).toEqual([
      `a is claimed by agent-a on one; they see this only after a merge; to reach them now, use --root ${one.root}`,
    ])
    expect(treeOf(one.root)).toEqual(before)
  })

  test('force takes a card over, and back, within one millisecond', () => {
    const main = makeClone(['a'])
    const [one, two] = [main.add('one'), main.add('two')]
    setClock(Date.now())
    const holders = () => [main, one, two].map((tree) => showCard(at(tree), 'a').card.elsewhere?.by)
    claimCard(at(one), { card: 'a' })
    expect(claimCard(at(two), { card: 'a', force: true }).card.elsewhere).toBe(null)
    expect(holders()).toEqual(['two', 'two', undefined])
    expect(() => claimCard(at(one), { card: 'a' })).toThrow('a is claimed on two')
    expect(claimCard(at(one), { card: 'a', force: true }).health).toEqual({ live: 0, migration: 0 })
    expect(holders()).toEqual(['one', undefined, 'one'])
  })

  test('the dependants of a card that is done elsewhere wait for the merge', () => {
    const main = makeClone(['a']).edit('b', { depends_on: `\n- ${stemOf('a')}` })
    const one = main.save().add('one')
    finishCards(at(one), { cards: ['a'] })
    expect([ready(main), ready(one)]).toEqual([[], ['b']])
    expect(showCard(at(main), 'a').card.notReady).toBe('it is done on one, not merged')
    expect(brief(at(main)).text).toContain(' done elsewhere, not merged: a on one\n')
    expect(() => claimCard(at(main), { card: 'a' })).toThrow('a is done on one, not merged')
    one.save()
    main.git('merge', 'one')
    expect(ready(main)).toEqual(['b'])
  })

  test('a card made elsewhere is listed last, can be read, and holds back none of ours', () => {
    const main = makeClone(['a'])
    const one = main.add('one')
    createCard(at(one), { title: 'Found a bug', fields: ['priority=P0', 'parent_task=a', 'labels=ui'], body: 'Steps.' })
    const elsewhere = { by: 'one', branch: 'one', status: 'drafting' }
    expect(listCards(at(main))).toMatchObject({
      total: 2,
      cards: [{ ready: true }, { ready: false, onBoard: false, elsewhere }],
    })
    expect(slugs(listCards(at(main), { fields: ['labels=ui'], parent: 'a' }))).toEqual(['found-a-bug'])
    expect(showCard(at(main), 'steps').card).toMatchObject({ title: 'Found a bug', elsewhere })
    expect(() => finishCards(at(main), { cards: ['found'] })).toThrow(
      refusal('refused', `found-a-bug exists only on one; to change it there, use --root ${one.root}`),
    )
    one.save()
    main.git('worktree', 'remove', '--force', one.top)
    expect(() => claimCard(at(main), { card: 'found-a-bug', force: true })).toThrow('merge that branch')
  })

  test('the brief names quiet claims, and keeps its size', () => {
    const names = Array.from({ length: 24 }, (_, n) => `${'long-'.repeat(12)}${n}`)
    const main = makeClone(['a', 'b', ...names]).hold('a', 'agent-a')
    const one = main.add('one').hold('b', 'agent-b')
    expect(brief(at(main)).text).not.toContain('quiet')
    setClock(Date.now() + 25 * 3_600_000)
    expect(brief(at(main)).text).toContain(' claimed, and quiet for a day: b by agent-b on one, a by agent-a\n')
    for (const name of names) one.hold(name, 'x'.repeat(200)).edit(`new-${name}`)
    expect(Buffer.byteLength(brief(at(main)).text)).toBeLessThanOrEqual(1500)
  })

  test('a worktree that cannot be read stops a claim, and no other command', () => {
    const main = makeClone(['a'])
    main.add('one')
    main.write({ '.git/worktrees/one/index': 'damaged' })
    expect(listCards(at(main)).warnings).toEqual([expect.stringContaining('claims may be missing: cannot read')])
    expect(() => claimCard(at(main), { next: true })).toThrow(refusal('git', 'the card may be taken'))
    expect(claimCard(at(main), { card: 'a', force: true }).run).toBe(1)
  })

  test('a clone with one worktree keeps nothing in its git directory', () => {
    const main = makeClone(['a'])
    claimCard(at(main), { next: true })
    brief(at(main))
    expect(readdirSync(main.path('.git'))).not.toContain('.ouro-task-lint')
  })

  test('the commands say it in words and exit codes', () => {
    const main = makeClone(['a'])
    const one = main.add('one').edit('made')
    expect(one.cli('claim', '--next', 'title=a', '--as=agent-a').stdout).toMatch(
      /^claimed a as agent-a\nrun 1: 1 edited\n\na \[processing; @agent-a\]\n.*\nAbout a\.\n$/s,
    )
    expect(main.cli('claim', '--next')).toMatchObject({
      status: 1,
      stdout: 'no card is ready\nclaimed or finished elsewhere: 1 card\n',
    })
    expect(main.cli('claim', 'a')).toMatchObject({ status: 2, stderr: expect.stringContaining('by agent-a on one') })
    expect(main.cli('list').stdout).toBe(
      'a [drafting; claimed by agent-a on one]\nmade [drafting; only on one]\n2 cards\n',
    )
  })

  test('racing processes give each card one holder', () =>
    race({ cards: 6, worktrees: 2, processes: 4, kills: 2, seed: 1 }))
})

describe('a write says what stands in its way', () => {
  test('of a card that is only in another worktree', () => {
    const main = makeClone()
    main.add('agent-a').edit('found')
    expect(() => updateCards(at(main), { cards: ['a'], fields: ['depends_on=found'] })).toThrow(
      refusal('refused', 'found exists only on agent-a; link to it after a merge'),
    )
    expect(createCard(at(main), { title: 'Found' }).warnings).toEqual([
      'an active card on agent-a has the same title: found',
    ])
  })

  test('of a claim that is given back with its assignee', () => {
    const held = { status: 'processing', assignee: 'agent-a' }
    const board = at(boardOf({ a: held, b: held }))
    expect(updateCards(board, { cards: ['a'], fields: ['status=drafting'] }).warnings).toEqual([
      expect.stringContaining('a is still assigned to agent-a; to offer it to others: ouro-task-lint set a assignee='),
    ])
    expect(updateCards(board, { cards: ['b'], fields: ['status=drafting', 'assignee='] }).warnings).toBeUndefined()
  })
})
