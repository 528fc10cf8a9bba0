// Two or three clones and a remote that is reached by its path.

import { renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { pathOf, stemOf } from '../worktrees/scene.js'
import { CONFIG, Member, REF, refusalOf, Team } from './team.js'

function twoClones(...args) {
  const team = new Team(...args)
  return { team, ann: team.clone('ann'), bob: team.clone('bob') }
}

test('a card has one holder among the clones, and each is told where', () => {
  const { ann, bob } = twoClones()
  ann.worktree('fix-login').do('claim', { card: 'a' })
  expect(refusalOf(() => bob.do('claim', { card: 'a' }))).toContain("claimed by fix-login on fix-login in ann's clone")
  expect(bob.git('status', '--porcelain')).toBe('')
  expect(bob.do('claim', { next: true }).card.stem).toBe(stemOf('b'))
  expect(refusalOf(() => ann.do('set', { cards: ['b'], fields: ['status=doing'], if: ['status=drafting'] }))).toContain(
    'is "processing"',
  )
  expect(ann.say('brief')).toContain("in bob's clone")
})

test('two clones with one user and one branch name are two places', () => {
  const team = new Team()
  const [desk, laptop] = ['desk', 'laptop'].map((name) => new Member(team.clone(name).top, team.remote.env, 'ann'))
  desk.do('claim', { card: 'a' })
  expect(refusalOf(() => laptop.do('claim', { card: 'a' }))).toContain("claimed by ann on main in desk's clone")
})

test('sync says what came in: writes, hand edits, new cards and deletions', () => {
  const { ann, bob } = twoClones()
  ann.set('a', 'priority=high')
  ann.do('new', { title: 'Fresh' })
  ann.edit('b', { title: 'By hand' }).git('rm', '--quiet', pathOf('c'))
  expect(ann.say('sync', { dryRun: true })).toBe('origin: would publish 2 cards\n  b\n  c\n')
  expect(ann.say('sync')).toBe('origin: published 2 cards, received nothing\n')
  expect(bob.do('list').warnings).toEqual([expect.stringContaining('not been fetched from origin yet')])
  expect(bob.say('sync').split('\n')).toEqual([
    'origin: published nothing, received 4 cards',
    '  a: changed by ann (drafting)',
    '  b: changed (drafting)',
    '  c: removed',
    '  fresh: new by ann (drafting)',
    '',
  ])
  expect([bob.slugs(), bob.show('b').title, bob.do('list').warnings]).toEqual([
    ['a', 'b', 'fresh'],
    'By hand',
    undefined,
  ])
})

test('without the setting on the default branch nothing is pushed', () => {
  const team = new Team(['a', 'b'], {})
  const ann = team.clone('ann')
  expect(ann.do('claim', { card: 'a' }).warnings).toBeUndefined()
  expect(refusalOf(() => ann.sync())).toContain('sync is off')
  ann.git('switch', '--quiet', '--create', 'from-outside')
  ann.seed({ [CONFIG]: 'sync: origin\n' }).git('push', '--quiet', 'origin', 'HEAD')
  expect(ann.do('claim', { card: 'b' }).warnings).toEqual(['sync is off until main has that setting'])
  // With no other branch, git cannot say that this one is not the default.
  const bob = team.clone('bob', '--single-branch', '--branch=from-outside')
  expect(bob.set('b', 'priority=high').warnings).toEqual([expect.stringContaining('default branch is not known')])
  expect(team.remote.git('for-each-ref', 'refs/ouro-task-lint')).toBe('')
})

test('a card is dropped once the default branch has it, and a clone that has not pulled still sees it', () => {
  const { team, ann, bob } = twoClones()
  ann.do('claim', { card: 'a' })
  expect(team.published()).toEqual(['after', 'before'].map((side) => `${side}/one-shots/${stemOf('a')}.md`))
  ann.save().git('push', '--quiet')
  const refs = bob.git('for-each-ref', 'refs/heads', 'refs/remotes', 'refs/tags')
  // Ann may never come back.
  bob.sync()
  expect([team.published(), team.remote.git('rev-list', '--count', REF)]).toEqual([[], '1'])
  expect(refusalOf(() => bob.do('claim', { card: 'a' }))).toContain('claimed by ann on origin/main (after git fetch)')
  expect(bob.git('for-each-ref', 'refs/heads', 'refs/remotes', 'refs/tags')).toBe(refs)
  expect(ann.do('sync').published).toEqual([])
})

test("an agent does not take another clone's branch of its name for itself", () => {
  const { ann, bob } = twoClones()
  const [first, second] = [ann, bob].map((one) => one.worktree('agent-a'))
  first.do('claim', { card: 'a' })
  second.sync()
  expect(first.say('brief')).toContain('[Yours, agent-a] a')
  expect(second.say('brief')).not.toContain('[Yours')
  expect(refusalOf(() => second.do('done', { cards: ['a'] }))).toContain("held by agent-a on agent-a in ann's clone")
})

test('work that is pushed and not yet fetched comes with the way to get it', () => {
  const { ann, bob } = twoClones()
  ann.do('submit', { card: 'a' })
  ann.save().git('push', '--quiet')
  bob.sync()
  expect(bob.cli('done', 'a').stdout).toMatch(/run "git fetch", and then: .*merge origin\/main/)
  expect(bob.cli('inbox').stdout).toMatch(/to merge: git fetch, then .*merge origin\/main/)
  expect(bob.do('merge', { branch: 'origin/main' }).warnings).toContainEqual(expect.stringContaining('"git fetch"'))
})

test('a read says that a write is not published, until it is', () => {
  const { team, ann } = twoClones()
  ann.sync()
  renameSync(team.url, `${team.url}.away`)
  ann.do('ask', { card: 'a', text: 'Which port?' })
  renameSync(`${team.url}.away`, team.url)
  expect(ann.do('list').warnings).toEqual([expect.stringContaining('have not reached origin')])
  ann.sync()
  expect(ann.do('list').warnings).toBeUndefined()
})

test('a conflict of two commands is not told as a hand edit', () => {
  const { ann, bob } = twoClones()
  // The order of two lines of one step is by chance.
  for (const card of ['a', 'b', 'c']) {
    ann.do('submit', { card })
    bob.sync()
    bob.do('reply', { card, text: 'Again.' })
    ann.do('done', { cards: [card] })
  }
  const news = ann.say('brief').match(/^\[News\].*/gm)
  expect(news.join('\n')).toContain('bob')
  expect(news.join('\n')).not.toContain('by hand')
})
