import { rmSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import {
  brief,
  claimCard,
  claimCardAsync,
  createCard,
  finishCards,
  finishCardsAsync,
  finishMerge,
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
    expect(next()).toMatchObject({
      card: null,
      run: null,
      warnings: ['assigned to others: 1 ready card', 'claimed already: 3 cards'],
    })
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
  test('a pause, a priority, an assignment and a new card on main reach every one', () => {
    const main = makeClone(['a', 'b', 'c', 'd'])
    const one = main.add('one')
    updateCards(at(main), { cards: ['a'], fields: ['status=paused'] })
    updateCards(at(main), { cards: ['b'], fields: ['assignee=agent-b'] })
    main.save()
    updateCards(at(main), { cards: ['d'], fields: ['priority=high'] })
    createCard(at(main), { title: 'e', fields: ['priority=critical'] })
    const next = () => claimCard(at(one), { next: true }).card?.title
    expect([next(), next(), next(), next()]).toEqual(['e', 'd', 'c', undefined])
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
      ).toThrow(refusal('condition-failed', 'status of a is "processing", not "drafting"'))
    expect(two.git('status', '--porcelain')).toBe('')

    undo(at(one, 'agent-a'))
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

  test('release gives a card back from anywhere, and leaves its branch and notes', () => {
    const main = makeClone(['a'])
    const one = main.add('one')
    claimCard(at(one), { card: 'a' })
    updateCards(at(one), { cards: ['a'], note: 'Half done.' })
    const before = treeOf(one.save().root)
    expect(main.cli('release', 'a').stdout).toContain('it was claimed on one, where its work stays')
    expect(treeOf(one.root)).toEqual(before)
    expect(ready(one)).toEqual(['a'])
    expect(claimCard(at(main.add('two')), { next: true }).card).toMatchObject({
      assignee: 'two',
      notes: [{ by: 'one' }],
    })
  })

  test('a claim follows its card through a rename', () => {
    const main = makeClone(['a'])
    const [one, two] = [main.add('one'), main.add('two')]
    claimCard(at(one), { card: 'a' })
    main.git('mv', pathOf('a'), pathOf('renamed'))
    main.save()
    for (const tree of [main, one, two])
      expect(listCards(at(tree)).cards).toMatchObject([{ stem: stemOf('renamed'), assignee: 'one' }])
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
    expect(showCard(at(main), 'b').card.notReady).toBe('it needs a, which is done on one and not merged here')
    expect(claimCard(at(main), { next: true }).warnings).toEqual([
      expect.stringContaining('a merge of one would make 1 card ready'),
    ])
    expect(() => claimCard(at(main), { card: 'a' })).toThrow('a is done on one, not merged')
    one.save()
    main.git('merge', 'one')
    expect(ready(main)).toEqual(['b'])
  })

  test.each([
    ['merge', '--no-edit'],
    ['merge', '--squash'],
  ])('accepting a card does not bring its work, and %s %s does', (...command) => {
    const main = makeClone(['a']).edit('b', { depends_on: `\n- ${stemOf('a')}` })
    const one = main.save().add('one')
    claimCard(at(one), { card: 'a' })
    updateCards(at(one), { cards: ['a'], fields: ['status=validating'] })
    expect(finishCards(at(main), { cards: ['a'] }).warnings).toEqual([
      expect.stringContaining('first needs "merge main" there'),
    ])
    const later = main.save().add('later')
    expect([main, later, one.save()].map(ready)).toEqual([[], [], ['b']])
    main.run('git', ...command, 'one')
    finishMerge(at(main))
    expect([main.save(), later].map(ready)).toEqual([['b'], []])
  })

  test('a merge brings the work that was committed before its hand-in', () => {
    const main = makeClone(['a']).edit('b', { depends_on: `\n- ${stemOf('a')}` })
    const one = main.save().add('one')
    claimCard(at(one), { card: 'a' })
    one.seed({ 'code.txt': 'Done.' }).write({ 'more.txt': 'Not yet.' })
    main.git('merge', 'one')
    updateCards(at(one), { cards: ['a'], fields: ['status=validating'] })
    finishCards(at(main), { cards: ['a'] })
    expect(ready(main)).toEqual([])
    rmSync(one.path('more.txt'))
    expect(ready(main)).toEqual(['b'])
  })

  test('to finish a card that another holds says so, and names the branch that has the work', () => {
    const main = makeClone(['a', 'b'])
    const [one, two] = [main.add('one'), main.add('two')]
    for (const card of ['a', 'b']) claimCard(at(one), { card })
    claimCard(at(two), { card: 'a', force: true })
    const { warnings } = updateCards(at(one), { cards: ['a'], fields: ['status=done'] })
    expect(warnings).toContain('two held a, and had not handed it in')
    expect(showCard(at(main), 'a').card.elsewhere.branch).toBe('one')
    main.git('merge', one.save().git('rev-parse', 'HEAD'))
    one.seed({ 'code.txt': 'Later.' })
    expect(finishCards(at(main), { cards: ['b'] }).warnings).toContainEqual(
      expect.stringContaining('that branch has changes that this one lacks'),
    )
  })

  test("an agent's follow-up is shown to all, and claimed by name", () => {
    const main = makeClone([])
    const [one, two] = [main.add('one'), main.add('two')]
    createCard(at(one), { title: 'Found a bug' })
    expect(listCards(at(two)).cards).toMatchObject([{ ready: true, elsewhere: { by: 'one', branch: 'one' } }])
    expect(claimCard(at(two), { next: true }).warnings).toEqual([
      'made on other branches, to be claimed by name: found-a-bug',
    ])
    claimCard(at(two), { card: 'found' })
    expect(listCards(at(one)).cards).toMatchObject([{ assignee: 'two', elsewhere: { branch: 'two' } }])
  })

  test('the brief names quiet claims, and keeps its size', () => {
    const names = Array.from({ length: 24 }, (_, n) => `${'long-'.repeat(12)}${n}`)
    const main = makeClone(['a', 'b', ...names]).hold('a', 'agent-a')
    const one = main.add('one').hold('b', 'agent-b')
    expect(brief(at(main)).text).not.toContain('quiet')
    setClock(Date.now() + 25 * 3_600_000)
    expect(brief(at(main)).text).toContain(' claimed, and quiet for a day: a by agent-a, b by agent-b on one\n')
    for (const name of names) one.hold(name, 'x'.repeat(200)).edit(`new-${name}`)
    expect(Buffer.byteLength(brief(at(main)).text)).toBeLessThanOrEqual(1500)
  })

  test('a worktree that cannot be read stops a claim, and no other command', () => {
    const main = makeClone(['a'])
    main.add('one')
    main.write({ '.git/worktrees/one/index': 'damaged' })
    expect(listCards(at(main)).warnings).toEqual([expect.stringContaining('claims may be missing: cannot read')])
    expect(() => claimCard(at(main), { next: true })).toThrow(refusal('git', 'the card may be taken'))
    const conditional = { cards: ['a'], fields: ['status=in-progress'], if: ['status=drafting'] }
    expect(() => updateCards(at(main), conditional)).toThrow(refusal('git', 'the card may be taken'))
    expect(updateCards(at(main), { cards: ['a'], note: 'Text' }).run).toBe(1)
    expect(claimCard(at(main), { card: 'a', force: true }).run).toBe(2)
  })

  test('a card that is damaged in another one may be held there, so it is claimed only by name', () => {
    const main = makeClone(['a'])
    main.add('one').write({ [pathOf('a')]: card('a', { status: 'in progress' }) })
    const reason = 'its file is damaged on one, and may hold a claim'
    expect(showCard(at(main), 'a').card).toMatchObject({ ready: false, notReady: reason })
    expect(claimCard(at(main), { next: true }).card).toBeNull()
    expect(main.cli('claim', 'a').stdout).toContain(`but ${reason}`)
  })

  test('a writer in another one holds up a claim, and nothing is written there', async () => {
    const main = makeClone(['a'])
    const one = main.add('one').write({ 'tasks/.ouro-task-lint/locks/7-0-othercontainer-': '' })
    const claiming = claimCardAsync(at(main), { next: true })
    await setTimeout(100)
    expect(main.git('status', '--porcelain')).toBe('')
    rmSync(one.hold('a', 'agent-a').path('tasks/.ouro-task-lint/locks/7-0-othercontainer-'))
    expect((await claiming).card).toBeNull()
  })

  test('the commands say it in words and exit codes', () => {
    const main = makeClone(['a'])
    const one = main.add('one').edit('made')
    expect(one.cli('claim', '--next', 'title=a', '--as=agent-a').stdout).toMatch(
      /^claimed a as agent-a\nrun 1: 1 edited\n\na \[processing; @agent-a\]\n.*\nAbout a\.\n$/s,
    )
    expect(main.cli('claim', '--next')).toMatchObject({
      status: 1,
      stdout: 'no card is ready\nmade on other branches, to be claimed by name: made\nclaimed already: 1 card\n',
    })
    expect(main.cli('claim', 'a')).toMatchObject({ status: 2, stderr: expect.stringContaining('by agent-a on one') })
    expect(main.cli('list').stdout).toBe(
      'a [processing; @agent-a; on one]\nmade [drafting; ready; made on one]\n2 cards\n',
    )
    expect(main.cli('list', '--here').stdout).toBe('a [drafting; ready]\n1 card\n')
  })

  test('racing processes give each card one holder', () =>
    race({ cards: 6, worktrees: 2, processes: 4, kills: 2, seed: 1 }))
})

describe('a write says what stands in its way', () => {
  test('of a claim that is given back with its assignee', () => {
    const held = { status: 'processing', assignee: 'agent-a' }
    const board = at(boardOf({ a: held, b: held }))
    expect(updateCards(board, { cards: ['a'], fields: ['status=drafting'] }).warnings).toEqual([
      expect.stringContaining('a is still assigned to agent-a; to offer it to others: ouro-task-lint set a assignee='),
    ])
    expect(updateCards(board, { cards: ['b'], fields: ['status=drafting', 'assignee='] }).warnings).toBeUndefined()
  })
})
