// Where the work on a card is, beside the card itself.

import { expect, test } from 'vitest'
import { claimCard, createCard, finishCards, listCards, readInbox, submitCard } from '../../src/library/index.js'
import { stemOf } from '../worktrees/scene.js'
import { makeTeam, slugs } from './scene.js'

function claimedTeam() {
  const team = makeTeam((main) => main.edit('b', { depends_on: `\n- ${stemOf('a')}` }))
  claimCard(team.agent, { card: 'a' })
  team.tree.write({ 'api.js': 'code' })
  return { ...team, isDependantReady: () => slugs(listCards(team.person, { ready: true }).cards).includes('b') }
}

test.each(['merge', 'squash'])(
  'work that was committed before its hand-in arrives by a %s, whatever follows it',
  (how) => {
    const { main, tree, person, agent, isDependantReady } = claimedTeam()
    tree.save()
    submitCard(agent, { card: 'a' })
    tree.write({ 'next.js': 'the next card' })
    if (how === 'squash') main.git('merge', '--squash', 'agent-a')
    finishCards(person, { cards: ['a'] })
    if (how === 'squash') main.save()
    else {
      expect(isDependantReady()).toBe(false)
      expect(main.cli('merge', 'agent-a').stderr).toContain('not committed on agent-a, and so not merged: next.js')
    }
    expect(isDependantReady()).toBe(true)
    tree.save()
    expect(isDependantReady()).toBe(true)
    expect(readInbox(person).unmerged).toEqual([])
  },
)

test('a merge of an earlier commit does not bring the work', () => {
  const { main, tree, person, agent, isDependantReady } = claimedTeam()
  main.git('merge', tree.save().git('rev-parse', 'HEAD'))
  tree.write({ 'api.js': 'better code' }).save()
  submitCard(agent, { card: 'a' })
  finishCards(person, { cards: ['a'] })
  expect(isDependantReady()).toBe(false)
})

test('work that is not committed is named to the agent and to the person, and cards are not', () => {
  const { main, tree, person, agent, isDependantReady } = claimedTeam()
  createCard(agent, { title: 'Follow up' })
  expect(tree.cli('submit', 'a').stdout).toContain('not committed yet: api.js; commit')
  expect(readInbox(person).reviews).toMatchObject([{ uncommitted: ['api.js'] }])
  finishCards(person, { cards: ['a'] })
  expect(isDependantReady()).toBe(false)
  expect(main.cli('inbox').stdout).toContain('not committed there: api.js\n    to merge it, have it committed there')
})
