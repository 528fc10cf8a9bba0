import { readdirSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import {
  askOnCard,
  askOnCardAsync,
  claimCard,
  claimCardAsync,
  createCard,
  finishCards,
  listCards,
  readInbox,
  replyOnCard,
  showCard,
  submitCard,
  submitCardAsync,
  updateCards,
} from '../../src/library/index.js'
import { cliAsync } from '../support/cli.js'
import { connect } from '../support/mcp.js'
import { Team } from '../sync/team.js'
import { makeTeam, refusal } from './scene.js'

const asked = (person) => vi.waitUntil(() => readInbox(person).questions.length > 0, { timeout: 20_000, interval: 200 })

test('ask waits with no lock, prints the reply, and does not say it again', async () => {
  const { tree, person } = makeTeam()
  const waiting = cliAsync(tree.top, ['ask', 'a', 'Which port?', '--wait=1m'])
  await asked(person)
  replyOnCard(person, { card: 'a', text: '8080' })
  const { status, stdout } = await waiting
  expect([status, stdout.match(/^n.*/gm)]).toEqual([
    0,
    ['news on a: ann answered: 8080', 'now a [processing; @agent-a]'],
  ])
  const { status: atLimit, stdout: said } = tree.cli('submit', 'a', '--wait=0')
  expect([atLimit, said]).toEqual([1, expect.stringMatching(/^updated a.*\nno reply yet/s)])
})

test('a verdict ends the wait of a hand-in, and a note does not', async () => {
  const { tree, person, agent } = makeTeam()
  const waiting = submitCardAsync(agent, { card: 'a', wait: '1m' })
  await vi.waitUntil(() => readInbox(person).reviews.length > 0)
  updateCards(person, { cards: ['a'], note: 'Looking.' })
  await setTimeout(300)
  expect(readdirSync(tree.path('tasks/.ouro-task-lint/locks'))).toEqual([])
  finishCards(person, { cards: ['a'] })
  expect(await waiting).toMatchObject({ cards: [{ status: 'done' }], reply: [{ kind: 'noted' }, { kind: 'accepted' }] })
})

test('the same call takes a wait up again, and never writes over a reply that it has not heard', async () => {
  const { person, agent } = makeTeam()
  const question = { card: 'a', text: 'Why?', wait: '0' }
  expect(askOnCard(agent, question).reply).toBeNull()
  expect(await askOnCardAsync(agent, question)).toMatchObject({ reply: null, run: null })
  replyOnCard(person, { card: 'a', text: 'Because.' })
  expect(askOnCard(agent, question)).toMatchObject({ run: null, reply: [{ text: 'Because.' }] })

  const handIn = { card: 'a', wait: '0' }
  submitCard(agent, handIn)
  replyOnCard(person, { card: 'a', text: 'Again.' })
  expect(submitCard(agent, handIn)).toMatchObject({ cards: [{ status: 'processing' }], reply: [{ kind: 'sent-back' }] })
  expect(submitCard(agent, handIn)).toMatchObject({ cards: [{ status: 'validating' }], reply: null })
})

test('of two that wait for a ready card, each gets its own', async () => {
  const { person, agent } = makeTeam((main) => main.finish('a').finish('b').finish('c'))
  expect(claimCard(agent, { next: true, wait: '0.1s' }).card).toBeNull()
  const waiting = [agent, person].map((options) => claimCardAsync(options, { next: true, wait: '1m' }))
  createCard(person, { title: 'One' })
  await Promise.race(waiting)
  createCard(person, { title: 'Two' })
  expect((await Promise.all(waiting)).map(({ card }) => card.title).sort()).toEqual(['One', 'Two'])
})

test('a wait that cannot be meant writes nothing', () => {
  const { agent } = makeTeam()
  expect(() => askOnCard(agent, { card: 'a', text: 'Why?', wait: 'soon' })).toThrow(
    refusal('invalid-input', 'no duration'),
  )
  expect(() => claimCard(agent, { card: 'a', wait: '1m' })).toThrow(refusal('invalid-input', 'one is named'))
  expect(askOnCard({ ...agent, dryRun: true }, { card: 'a', text: 'Why?', wait: '1h' })).not.toHaveProperty('reply')
  expect(showCard(agent, 'a').card.status).toBe('drafting')
})

test('the server answers other calls during a wait, and a cancelled one claims nothing', async () => {
  const { tree, person } = makeTeam((main) => main.finish('b').finish('c'))
  const { client, call } = await connect(tree.root)
  const question = call('ask', { card: 'a', text: 'Why?', wait: '50s' })
  const cancel = new AbortController()
  await asked(person)
  const claim = client.callTool({ name: 'claim', arguments: { next: true, wait: '50s' } }, { signal: cancel.signal })
  expect((await call('list')).text).toContain('collaborating')
  cancel.abort()
  await expect(claim).rejects.toThrow()
  await call('list')
  createCard(person, { title: 'Late' })
  replyOnCard(person, { card: 'a', text: 'Because.' })
  expect((await question).text).toContain('ann answered: Because.')
  await setTimeout(300)
  expect(listCards(person, { ready: true }).cards).toMatchObject([{ title: 'Late' }])
})

test('with sync, a wait publishes its question and fetches the reply from another clone', async () => {
  const team = new Team()
  const [ann, bob] = [team.clone('ann'), team.clone('bob')]
  const { ended } = bob.start('ask', 'a', 'Which port?', '--wait=2m')
  await vi.waitUntil(() => team.published().length > 0, { timeout: 60_000, interval: 200 })
  ann.sync().do('reply', { card: 'a', text: '8080' })
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('ann answered: 8080') })
})
