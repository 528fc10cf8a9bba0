// A team's daily work, and what it costs.

import { expect, test, vi } from 'vitest'
import { cli } from '../support/cli.js'
import { setClock } from '../support/clock.js'
import { card, pathOf, stemOf } from '../worktrees/scene.js'
import { CONFIG, REF, refusalOf, Team } from './team.js'

const numbered = (count, word = 'card') => Array.from({ length: count }, (_, n) => `${word}-${n + 100}`)
const ready = (member) => member.do('list', { ready: true }).cards.map(({ stem }) => stem)

function twoClones(...args) {
  const team = new Team(...args)
  return { team, ann: team.clone('ann'), bob: team.clone('bob') }
}

test('20 clones that race for one card have one winner, and for 20 cards get one each', {
  timeout: 600_000,
}, async () => {
  const team = await new Team(['one', ...numbered(20)]).serve()
  const members = numbered(20, 'agent').map((name) => team.clone(name))
  const race = (...args) => Promise.all(members.map((member) => member.start('claim', ...args, '--format=json').ended))
  const first = await race('one')
  expect(first.map(({ stdout }) => JSON.parse(stdout).error?.code ?? 'won').sort()).toEqual([
    ...Array(19).fill('condition-failed'),
    'won',
  ])
  const told = (await race('--next')).map(({ stdout }) => JSON.parse(stdout)).map((one) => one.card ?? one)
  expect(told.map((one) => one.stem ?? one).sort()).toEqual(numbered(20).map(stemOf))
  const late = team.clone('late').sync()
  expect(told.map(({ stem }) => late.show(stem).assignee)).toEqual(members.map(({ name }) => name))
})

test('the worktrees of one clone race with each other and with another clone', async () => {
  const team = await new Team(numbered(4)).serve()
  const ann = team.clone('ann')
  const members = [ann, ann.worktree('one'), ann.worktree('two'), team.clone('bob')]
  const others = [ann.start('sync'), members[1].start('new', 'More', 'status=paused')]
  const results = await Promise.all(
    [...members.map((one) => one.start('claim', '--next')), ...others].map((one) => one.ended),
  )
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(Array(6).fill([0, '']))
  const late = team.clone('late').sync()
  expect(
    numbered(4)
      .map((slug) => late.show(slug).assignee)
      .sort(),
  ).toEqual(['ann', 'bob', 'one', 'two'])
})

test('a claim makes one fetch and one push, any other write one push, and a read none', async () => {
  const team = await new Team().serve()
  const ann = team.clone('ann')
  expect(team.requestsOf(() => ann.do('claim', { next: true }))).toMatchObject({ fetches: 1, pushes: 1 })
  for (const write of [
    () => ann.do('new', { title: 'Next' }),
    () => ann.do('ask', { card: 'a', text: 'Why?' }),
    () => ann.do('set', { cards: ['b'], fields: ['status=done'], if: ['status=drafting'] }),
    () => ann.do('undo'),
  ])
    expect(team.requestsOf(write)).toMatchObject({ fetches: 0, pushes: 1 })
  ann.edit('c', { priority: 'low' })
  const reads = () => {
    for (const command of ['list', 'brief', 'board', 'log', 'lint', 'inbox', 'fix']) ann.do(command)
    ann.do('claim', { next: true, dryRun: true })
  }
  expect(team.requestsOf(reads)).toMatchObject({ fetches: 0, pushes: 0 })
})

test('what a write sends grows neither with the board nor with what is published', async () => {
  const pushed = []
  for (const count of [2, 400]) {
    const team = await new Team(numbered(count)).serve()
    const ann = team.clone('ann')
    ann.write(Object.fromEntries(numbered(count, 'new').map((slug) => [pathOf(slug), card(slug)]))).sync()
    pushed.push(team.requestsOf(() => ann.set('card-100', 'priority=high')).pushed)
  }
  expect(pushed[1]).toBeLessThan(pushed[0] * 1.3)
})

test.each([
  ['a merge', (at) => at.git('merge', '--quiet', '--no-ff', '--no-edit', 'origin/agent')],
  ['a squash', (at) => at.git('merge', '--quiet', '--squash', 'origin/agent') && at.save()],
])('a dependant waits for %s of the work, after which nothing is published', (_, merge) => {
  const { team, ann, bob } = twoClones(['a'], {
    [CONFIG]: 'sync: origin\n',
    [pathOf('b')]: card('b', { depends_on: `\n- ${stemOf('a')}` }),
  })
  const agent = ann.worktree('agent')
  agent.do('claim', { card: 'a' })
  agent.do('done', { cards: ['a'] })
  agent.save().git('push', '--quiet', 'origin', 'agent')
  ann.sync().git('worktree', 'remove', '--force', agent.top)
  ann.git('branch', '--quiet', '-D', 'agent')
  ann.sync()
  expect(bob.say('claim', { next: true })).toContain("a merge of agent in ann's clone would make 1 card ready")
  bob.git('fetch', '--quiet')
  merge(bob)
  expect(ready(bob)).toEqual([stemOf('b')])
  bob.git('push', '--quiet')
  bob.sync()
  ann.sync()
  expect([team.published(), ready(ann)]).toEqual([[], []])
  ann.git('pull', '--quiet')
  expect(ready(ann)).toEqual([stemOf('b')])
})

test('a claim that was released and finished elsewhere is dropped, though its clone is gone', () => {
  const { team, ann, bob } = twoClones()
  ann.do('claim', { card: 'a' })
  bob.do('claim', { card: 'a', force: true })
  bob.do('done', { cards: ['a'] })
  bob.save().git('push', '--quiet')
  bob.sync()
  expect(team.published()).toEqual([])
})

test('an undo is published, and holds against a copy that another clone has made', () => {
  const { ann, bob } = twoClones()
  ann.do('claim', { card: 'a' })
  // Bob has heard of the claim, and Ann has not heard of his note.
  bob.sync().do('set', { cards: ['a'], note: 'Seen.' })
  ann.do('undo')
  ann.do('new', { title: 'Mistake' })
  ann.do('undo')
  for (const member of [ann, bob.sync()]) {
    expect(member.show('a')).toMatchObject({ status: 'drafting', assignee: null, notes: [{ text: 'Seen.' }] })
    expect(member.slugs()).toEqual(['a', 'b', 'c'])
  }
})

test('fix and import are published as they end', () => {
  const { ann, bob } = twoClones()
  ann.edit('a', { status: 'done' }).do('fix', { rule: 'org-not-archived', option: '1' })
  ann.write({ 'TODO.md': '- [ ] Imported\n' }).do('import', { path: ann.path('TODO.md') })
  expect(bob.sync().slugs()).toEqual(['b', 'c', 'imported'])
})

test('hand edits in turn are no conflict, whichever of their commits git has brought', () => {
  const { ann, bob } = twoClones()
  const title = () => bob.sync().show('a').title
  const agent = ann.worktree('agent')
  agent.edit('a', { title: 'First' }).save().git('push', '--quiet', 'origin', 'agent')
  agent.edit('a', { title: 'Second' }).save().edit('a', { title: 'Third' }).sync()
  bob.git('fetch', '--quiet')
  expect([title(), ready(bob).length]).toEqual(['Third', 3])
  agent.save().sync().edit('a', { title: 'Fourth' }).save().git('push', '--quiet', 'origin', 'agent')
  bob.git('fetch', '--quiet')
  expect([title(), ready(bob).length]).toEqual(['Fourth', 3])
})

test('a card that was merged and then deleted stays deleted', () => {
  const { team, ann, bob } = twoClones()
  ann.edit('short-lived').sync().save().git('push', '--quiet')
  bob.git('pull', '--quiet')
  bob.git('rm', '--quiet', pathOf('short-lived'))
  bob.save().git('push', '--quiet')
  expect([bob.sync().slugs(), team.published()]).toEqual([['a', 'b', 'c'], []])
})

test('a card that was edited by hand again before it was pushed is one card', () => {
  const { team, ann, bob } = twoClones([])
  ann.edit('by-hand').sync().edit('by-hand', { title: 'Better' }).save().git('push', '--quiet')
  expect([bob.sync().slugs(), bob.show('by-hand').title, team.published()]).toEqual([['by-hand'], 'Better', []])
})

test("an agent's own follow-up is offered to no other clone, and a person's card is", () => {
  const { ann, bob } = twoClones([])
  ann.worktree('agent').do('new', { title: 'Follow-up' })
  expect(bob.do('claim', { next: true }).card).toBe(null)
  ann.do('new', { title: 'For anyone' })
  expect(bob.do('claim', { next: true }).card.title).toBe('For anyone')
})

test.each([['--depth=1'], ['--filter=blob:none'], ['--config=core.autocrlf=true']])(
  'a clone with %s takes part',
  async (option) => {
    const team = await new Team().serve()
    team.remote.git('config', 'uploadpack.allowFilter', 'true')
    const [ann, bob] = [team.clone('ann', option), team.clone('bob')]
    bob.do('claim', { card: 'a' })
    bob.save().git('push', '--quiet')
    bob.do('claim', { card: 'b' })
    ann.sync()
    expect(team.requestsOf(() => expect(ready(ann)).toEqual([stemOf('c')]))).toMatchObject({ fetches: 0 })
    ann.do('claim', { next: true })
    bob.sync().do('set', { cards: ['c'], note: 'Seen.' })
    expect([bob.show('c').assignee, bob.read(pathOf('c')).includes('\r')]).toEqual(['ann', false])
  },
)

test('the meeting place may be a remote that has no code', () => {
  const { team, ann, bob } = twoClones(['a', 'b'], { [CONFIG]: 'sync: cards\n' })
  ann.git('init', '--quiet', '--bare', '../cards.git')
  for (const member of [ann, bob]) member.git('remote', 'add', 'cards', '../cards.git')
  ann.do('claim', { card: 'a' })
  expect(refusalOf(() => bob.do('claim', { card: 'a' }))).toContain('claimed by ann')
  ann.save().git('push', '--quiet')
  ann.sync()
  expect(refusalOf(() => bob.do('claim', { card: 'a' }))).toContain('claimed by ann')
  expect([ann.git('--git-dir=../cards.git', 'ls-tree', '--name-only', REF), team.published()]).toEqual([
    'board.json',
    [],
  ])
})

test('a read says how old its news is, and session-start fetches', () => {
  const { ann, bob } = twoClones()
  bob.sync()
  ann.do('claim', { card: 'a' })
  const sessionStart = () => cli(bob.top, ['session-start'], { input: '{}' })
  expect(sessionStart().stdout).toContain("a by ann on main in ann's clone")
  setClock(Date.now() + 3 * 3_600_000)
  expect(bob.do('list').warnings).toEqual([expect.stringContaining('were fetched 3 hours ago')])
  vi.useRealTimers()
  bob.git('remote', 'set-url', 'origin', bob.path('../gone.git'))
  expect(sessionStart()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /a by ann[\s\S]*warning: no exchange with the other clones: cannot fetch from origin/,
    ),
  })
})

test("serve sends another clone's claim to an open page", { timeout: 180_000 }, async () => {
  const { ann, bob } = twoClones()
  const { output } = bob.start('serve', '--port=0')
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('Serving')
  const events = (await fetch(`${output.stdout.split('\n')[0]}api/events`)).body.pipeThrough(new TextDecoderStream())
  let [text, hasClaimed] = ['', false]
  for await (const chunk of events) {
    text += chunk
    if (text.includes('"far-away"')) break
    if (!hasClaimed) ann.worktree('far-away').do('claim', { card: 'a' })
    hasClaimed = true
  }
  expect(text).toContain('"branch":"far-away","status":"processing","clone":"ann"')
})
