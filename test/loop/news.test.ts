import { expect, test, vi } from 'vitest'
import { newsSinceLastLook } from '../../src/app/news.js'
import * as workspace from '../../src/app/workspace.js'
import {
  askOnCard,
  brief,
  claimCard,
  finishCards,
  releaseCard,
  replyOnCard,
  submitCard,
  updateCards,
} from '../../src/library/index.js'
import { cli } from '../support/cli.js'
import { setClock } from '../support/clock.js'
import { connect } from '../support/mcp.js'
import { pathOf } from '../worktrees/scene.js'
import { makeTeam } from './scene.js'

const newsIn = (options) => brief(options).text.match(/^\[News\].*/gm) ?? []
const change = (options, update) => updateCards(options, { cards: ['a'], ...update })

test.each([
  ['ann sent it back: No tests.', (ann) => replyOnCard(ann, { card: 'a', text: 'No tests.' })],
  ['ann noted: See b.', (ann) => change(ann, { note: 'See b.' })],
  ['ann changed it: edited the body', (ann) => change(ann, { body: 'Other.' })],
  ['ann changed it: priority -> high', (ann) => change(ann, { fields: ['priority=high'] })],
  ['ann released it: Too slow.', (ann) => releaseCard(ann, { card: 'a', note: 'Too slow.' })],
  ['ann took it over', (ann) => claimCard(ann, { card: 'a', force: true })],
  ['ann cancelled it', (ann) => change(ann, { fields: ['status=cancelled'] })],
])('the brief starts with "%s", until the next write', (told, act) => {
  const { person, agent } = makeTeam()
  const beside = { ...person, as: 'agent-b' }
  submitCard(agent, { card: 'a' })
  expect(newsIn(agent)).toEqual([])
  act(person)
  for (const _ of [1, 2]) expect(brief(agent).text.split('\n')[0]).toBe(`[News] a: ${told}`)
  expect(newsIn(beside)).toEqual([])
  change(agent, { note: 'Seen.' })
  expect(newsIn(agent)).toEqual([])
})

test('an acceptance is said once, a release for a day, and what a later holder does never', () => {
  const { person, agent } = makeTeam()
  submitCard(agent, { card: 'a' })
  claimCard(agent, { card: 'b' })
  finishCards(person, { cards: ['a'] })
  releaseCard(person, { card: 'b' })
  askOnCard({ ...person, as: 'agent-b' }, { card: 'b', text: 'Why?' })
  expect(newsIn(agent).sort()).toEqual(['[News] a: ann accepted it', '[News] b: ann released it'])
  expect(newsIn(agent)).toEqual(['[News] b: ann released it'])
  setClock(Date.now() + 86_400_000)
  expect(newsIn(agent)).toEqual([])
})

test("another's hand edit is news, and one's own is not", () => {
  const { main, tree, person, agent } = makeTeam()
  claimCard(agent, { card: 'a' })
  tree.write({ [pathOf('a')]: tree.read(pathOf('a')).replace('title: a', 'title: a\nsize: small') })
  expect(newsIn(agent)).toEqual([])
  main.write({ [pathOf('a')]: `${main.read(pathOf('a'))}\nUse port 80.\n` })
  expect(newsIn(agent)).toEqual(['[News] a: someone edited it by hand: added "Use port 80."'])

  const beside = { ...person, as: 'agent-b' }
  claimCard(beside, { card: 'b' })
  main.write({ [pathOf('b')]: main.read(pathOf('b')).replace('title: b', 'title: b\npriority: low') })
  expect(newsIn(beside)).toEqual(['[News] b: someone edited it by hand: priority -> low'])
})

test('a reply under the same name is in the brief, as an agent may have no name of its own', () => {
  const { main } = makeTeam()
  askOnCard({ root: main.root }, { card: 'a', text: 'Why?' })
  replyOnCard({ root: main.root }, { card: 'a', text: 'Because.' })
  expect(main.cli('list').stdout).not.toContain('news')
  expect(newsIn({ root: main.root })).toEqual(['[News] a: Test answered: Because.'])
})

test('a brief with much news keeps to its size, and to what calls for an action', () => {
  const { person, agent } = makeTeam()
  for (const card of ['a', 'b', 'c']) submitCard(agent, { card })
  replyOnCard(person, { card: 'a', text: 'やり直し'.repeat(500) })
  for (const _ of [1, 2, 3]) updateCards(person, { cards: ['a', 'b', 'c'], note: 'long '.repeat(100 + _) })
  const { text, news } = brief(agent)
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1500)
  expect(text).toMatch(/^\[News\] a: ann sent it back: やり直し.*\(show has the rest\)$/m)
  expect(news).toHaveLength(10)
})

test('a command, a tool call and after-edit say it once between them', async () => {
  const { main, tree, person, agent } = makeTeam()
  const input = JSON.stringify({ cwd: tree.top, tool_input: { file_path: 'src/main.js' } })
  const afterEdit = () => cli(tree.top, ['after-edit', '--agent=claude'], { input }).stdout
  const { call } = await connect(tree.root)
  askOnCard(agent, { card: 'a', text: 'Why?' })
  replyOnCard(person, { card: 'a', text: 'Because.\nThat is all.' })
  // This write ends the news, which its reply must still give.
  expect(tree.cli('set', 'a', 'priority=low').stdout).toMatch(
    /^news on a: ann answered: Because.\n {2}That is all.\nupdated a/,
  )
  change(person, { note: 'Two.' })
  expect((await call('lint', { as: 'agent-a' })).text).toMatch(/^news on a: ann noted: Two.\n/)
  expect(afterEdit()).toBe('')
  change(person, { note: 'Three.' })
  expect(JSON.parse(afterEdit()).hookSpecificOutput.additionalContext).toBe('news on a: ann noted: Three.\n')
  expect(tree.json('list').news).toBeUndefined()

  // In a shared checkout the card has left the collections.
  main.cli('claim', 'b', '--as=agent-b')
  updateCards(person, { cards: ['b'], fields: ['status=cancelled'] })
  expect(main.json('claim', '--next', '--as=agent-b').news).toMatchObject([{ kind: 'cancelled', by: 'ann' }])
})

test('the board is read for news only after a change', async () => {
  const { main, tree, agent } = makeTeam()
  claimCard(agent, { card: 'a' })
  const read = vi.spyOn(workspace, 'readBoard')
  const look = () => newsSinceLastLook(tree.root, { folder: tree.top }).map(({ summary }) => summary)
  await vi.waitUntil(() => read.mockClear() && look() && read.mock.calls.length === 0, { timeout: 10_000 })
  tree.write({ 'src/main.js': '' }).git('status')
  expect([look(), read.mock.calls.length]).toEqual([[], 0])
  main.edit('a', { priority: 'high' })
  expect(look()).toEqual(['edited it by hand: priority -> high'])
  read.mockRestore()
})

test('a note that comes with a change is told as a note', () => {
  const { person, agent } = makeTeam()
  claimCard(agent, { card: 'a' })
  change(person, { body: 'Other.', note: 'Hurry.' })
  expect(newsIn(agent)).toEqual(['[News] a: ann changed it: edited the body; noted: Hurry.'])
})
