import { describe, expect, test } from 'vitest'
import {
  askOnCard,
  brief,
  claimCard,
  createCard,
  finishCards,
  listCards,
  readInbox,
  readLog,
  replyOnCard,
  showCard,
  submitCard,
  undo,
  updateCards,
} from '../../src/library/index.js'
import { setClock } from '../support/clock.js'
import { filesIn } from '../support/files.js'
import { connect } from '../support/mcp.js'
import { stemOf } from '../worktrees/scene.js'
import { makeTeam, refusal, slugs } from './scene.js'

test('a card goes from a question to a merge, and each step is in the inbox', () => {
  const { main, tree, person, agent } = makeTeam()
  const waiting = () =>
    Object.entries(readInbox(person)).flatMap(([name, cards]) => slugs(cards).map((one) => `${name} ${one}`))

  expect(askOnCard(agent, { card: 'a', text: 'Which port?' }).cards).toMatchObject([
    { status: 'collaborating', assignee: 'agent-a' },
  ])
  askOnCard(agent, { card: 'a', text: 'And which host?' })
  expect(readInbox(person).questions).toMatchObject([{ text: 'Which port?\n\nAnd which host?', by: 'agent-a' }])
  expect(readInbox({ ...person, here: true }).questions).toEqual([])
  expect(main.cli('inbox').stdout).toMatch(
    /^questions:\n {2}a \[collaborating.*\n {4}agent-a: Which port\?\n.*\n {2}to answer: .* reply a TEXT\n$/,
  )

  expect(replyOnCard(person, { card: 'a', text: '8080' }).cards).toMatchObject([
    { status: 'processing', assignee: 'agent-a' },
  ])
  expect(waiting()).toEqual([])

  tree.stage({ 'port.txt': '8080', 'host.txt': 'local' }).git('commit', '--message=Set the port')
  submitCard(agent, { card: 'a' })
  const work = { commits: 1, subjects: ['Set the port'], files: 2 }
  expect(readInbox(person).reviews).toMatchObject([{ text: null, work }])

  finishCards(person, { cards: ['a'] })
  expect(waiting()).toEqual(['unmerged a'])
  expect(main.cli('inbox').stdout).toMatch(
    /agent-a: a\n {4}1 commit, 2 files: "Set the port"\n {4}to merge: .* merge agent-a\n/,
  )
  tree.save()
  expect(main.cli('merge', 'agent-a').status).toBe(0)
  expect(waiting()).toEqual([])
})

test('a reply or an acceptance with a condition reaches only the hand-in that was seen', () => {
  const { person, agent } = makeTeam()
  submitCard(agent, { card: 'a', note: 'First try.' })
  const seen = ['status=validating', `notes=${readInbox(person).reviews[0].noteCount}`]
  replyOnCard(person, { card: 'a', text: 'No.', if: seen })
  expect(() => replyOnCard(person, { card: 'a', text: 'No.', if: seen })).toThrow(refusal('condition-failed', 'status'))
  submitCard(agent, { card: 'a', note: 'Second try.' })
  expect(readInbox(person).reviews).toMatchObject([{ text: 'Second try.' }])
  expect(() => finishCards(person, { cards: ['a'], if: seen })).toThrow(refusal('condition-failed', 'is 3, not 1'))
})

test('what cannot be meant is refused, and what is unusual is said', () => {
  const { person, agent } = makeTeam((main) => main.edit('b', { status: 'validating' }).finish('c'))
  expect(() => askOnCard(agent, { card: 'a', text: ' ' })).toThrow(refusal('invalid-input', 'the question is empty'))
  expect(() => submitCard(agent, { card: 'c' })).toThrow(refusal('condition-failed', 'c is done'))
  expect(replyOnCard(person, { card: 'a', text: 'Hm.' })).toMatchObject({
    cards: [{ status: 'drafting' }],
    warnings: ['a was not waiting, so this is only a note'],
  })
  expect(replyOnCard(person, { card: 'b', text: 'Again.' }).cards).toMatchObject([{ status: 'drafting', ready: true }])
  claimCard(agent, { card: 'a' })
  updateCards(agent, { cards: ['a'], addCheck: ['Test it'] })
  expect(submitCard(person, { card: 'a' })).toMatchObject({
    cards: [{ assignee: 'agent-a' }],
    warnings: expect.arrayContaining([expect.stringContaining('held by agent-a'), '1 item still open: "Test it"']),
  })
})

test.each([
  ['ask', (options) => askOnCard(options, { card: 'a', text: 'Why?' })],
  ['submit', (options) => submitCard(options, { card: 'a' })],
  ['reply', (options) => replyOnCard(options, { card: 'b', text: 'So.' })],
  ['a run', (options) => finishCards(options, { cards: ['c'] })],
])('%s can be previewed and undone', (_, write) => {
  const { agent } = makeTeam((main) => main.hold('b', 'sam', { status: 'validating' }).edit('c', { cadence: '1d' }))
  const before = filesIn(agent.root)
  expect(write({ ...agent, dryRun: true }).diff).toContain('+otl_writes:')
  expect(filesIn(agent.root)).toEqual(before)
  write(agent)
  expect(filesIn(agent.root)).not.toEqual(before)
  undo(agent)
  expect(filesIn(agent.root)).toEqual(before)
})

test('done records one run of a recurring card, and finishes the other that it names', () => {
  setClock('2026-04-01T09:00:00Z')
  const { person, agent } = makeTeam((main) => main.edit('a', { cadence: '1d' }))
  claimCard(agent, { card: 'a' })
  updateCards(agent, { cards: ['a'], addCheck: ['Look', 'Tell'], check: ['1'] })
  finishCards(agent, { cards: ['a', 'b'], check: [] })
  expect(showCard(person, 'a').card).toMatchObject({
    status: 'drafting',
    assignee: null,
    ready: false,
    progress: { done: 0, total: 2 },
    fields: { lastRun: '2026-04-01T09:00:00.000Z' },
  })
  expect(showCard(person, 'b').card).toMatchObject({ status: 'done', archived: true })
  setClock('2026-04-02T09:00:00Z')
  expect(slugs(listCards(person, { ready: true }).cards)).toContain('a')
  expect(updateCards(person, { cards: ['a'], fields: ['status=done'] }).cards).toMatchObject([{ archived: true }])
})

test('the inbox has finished parents, quiet claims, conflicts and missed deadlines, and no cancelled work', () => {
  const { main, tree, person, agent } = makeTeam((main) =>
    main.edit('b', { deadline: '2026-03-02' }).edit('d').edit('e'),
  )
  createCard(person, { title: 'Part', fields: [`parent_task=${stemOf('a')}`] })
  finishCards(person, { cards: ['part'] })
  claimCard(agent, { card: 'c' })
  updateCards(agent, { cards: ['e'], fields: ['status=cancelled'] })
  main.edit('d', { priority: 'high' })
  tree.edit('d', { priority: 'low' })
  setClock(Date.now() + 2 * 86_400_000)
  const lists = Object.entries(readInbox(person)).map(([name, cards]) => [name, slugs(cards)])
  expect(Object.fromEntries(lists)).toEqual({
    questions: [],
    reviews: ['a'],
    unmerged: [],
    quiet: ['c'],
    conflicts: ['d'],
    overdue: ['b'],
  })
  for (const words of [['brief'], ['list', '--archived'], ['show', 'e'], ['claim', 'e']]) {
    const lines = main
      .cli(...words)
      .output.split('\n')
      .filter((line) => /\be\b/.test(line))
    expect(lines.join()).toContain('cancelled')
    expect(lines.join()).not.toContain('done')
  }
})

describe("an agent's bare undo", () => {
  test.each(['its own worktree', 'a shared checkout'])("in %s never takes back another's write", (place) => {
    const { person, agent: inTree } = makeTeam()
    const agent = place === 'a shared checkout' ? { ...inTree, root: person.root } : inTree
    askOnCard(agent, { card: 'a', text: 'Why?' })
    replyOnCard(person, { card: 'a', text: 'Because.' })
    claimCard(agent, { card: 'b' })
    undo(agent)
    expect(showCard(person, 'b').card.status).toBe('drafting')
    expect(() => undo(agent)).toThrow(expect.objectContaining({ name: 'TaskLintError' }))
    expect(showCard(agent, 'a').card).toMatchObject({
      status: 'processing',
      notes: [{ text: 'Why?' }, { text: 'Because.' }],
    })
  })
})

test('a reply that is undone after it was committed leaves the question as it was, and is not given as news', () => {
  const { main, person, agent } = makeTeam()
  askOnCard(agent, { card: 'a', text: 'Which port?' })
  const [asked] = readInbox(person).questions
  setClock(Date.now() + 60_000)
  replyOnCard(person, { card: 'a', text: 'Wrong card.' })
  main.save()
  undo(person)
  expect(readInbox(person).questions).toMatchObject([{ text: 'Which port?', by: 'agent-a', since: asked.since }])
  expect(brief(agent).text.match(/^\[News\].*/gm)).toEqual([
    '[News] a: ann took back their last note, and it is collaborating again',
  ])
  expect(readLog(person).events[0].summary).toBe('status processing -> collaborating; took back a note')
})

test('a finished parent is not offered to an agent, nor to be sent back', () => {
  const { main, person, agent } = makeTeam()
  createCard(person, { title: 'Part', fields: [`parent_task=${stemOf('a')}`] })
  const { stdout } = main.cli('done', 'part')
  expect(stdout).toContain('all children finished, for a person to accept: a\n')
  expect(stdout).not.toContain('now ready')
  expect(brief(agent).text).toMatch(/^ waiting for a person: a$.*^ ready: b, c$/ms)
  expect(main.cli('inbox').stdout).toMatch(/to accept: .* done a\n$/)
})

test('a tool suggests a merge, which is no tool, as a command', async () => {
  const { tree, person } = makeTeam()
  const { call } = await connect(tree.root)
  updateCards(person, { cards: ['a'], note: 'Soon.' })
  expect((await call('submit', { card: 'a' })).text).toContain('is merged: in a shell, ouro-task-lint merge main\n')
})

test('the log tells no change where two branches add the file of one card', () => {
  const { main, tree, person, agent } = makeTeam()
  createCard(person, { title: 'Late' })
  submitCard(agent, { card: 'late', note: 'Here.' })
  tree.save()
  main.git('add', '--all')
  main.with({ GIT_COMMITTER_DATE: new Date(Date.now() + 60_000).toISOString() }).git('commit', '-qm', 'Plan')
  expect(main.cli('merge', 'agent-a').stdout).toContain('merged agent-a')
  const { events } = readLog(person, { card: 'late' })
  expect(events.map(({ by, kind }) => `${by} ${kind}`).sort()).toEqual([
    'agent-a changed',
    'agent-a noted',
    'ann created',
  ])
})

describe('done from an agent that has not heard the news', () => {
  test('does not finish a cancelled card', () => {
    const { main, agent } = makeTeam()
    claimCard(agent, { card: 'a' })
    expect(main.cli('set', 'a', 'status=cancelled').stdout).not.toContain('merge agent-a')
    expect(() => finishCards(agent, { cards: ['a'] })).toThrow(refusal('condition-failed', 'a is cancelled'))
  })

  test('does not finish a card that another holds now, which a person may', () => {
    const { main, person, agent } = makeTeam()
    claimCard(agent, { card: 'a' })
    claimCard({ root: main.add('agent-b').root, as: 'agent-b' }, { card: 'a', force: true })
    expect(() => finishCards(agent, { cards: ['a'] })).toThrow(refusal('condition-failed', 'a is held on agent-b'))
    expect(finishCards(person, { cards: ['a'] }).cards).toMatchObject([{ status: 'done' }])
  })
})

test("a tool's bare undo under the person's name takes back only the server's own runs", async () => {
  const { main } = makeTeam()
  const { call } = await connect(main.root)
  main.git('config', 'user.name', 'ann')
  main.cli('new', 'Typed by the person')
  await call('set', { cards: ['a'], fields: ['priority=high'] })
  expect(await call('undo')).toMatchObject({ isError: false })
  expect(await call('undo')).toMatchObject({ isError: true, text: expect.stringContaining('undo {"run":1}') })
})

test('the inbox names a card that is off the board', () => {
  const { main } = makeTeam((one) => one.edit('a', { status: 'wip' }))
  expect(main.cli('inbox').stdout).toMatch(/^1 malformed card not on the board: a\n {2}to repair: .* fix\n$/)
})
