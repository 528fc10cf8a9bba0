import { expect, test } from 'vitest'
import {
  askOnCard,
  buildReport,
  claimCard,
  createCard,
  finishCards,
  importBoard,
  submitCard,
  undo,
  updateCards,
} from '../../src/library/index.js'
import { htmlOf } from '../action/html.js'
import { setClock } from '../support/clock.js'
import { stemOf } from '../worktrees/scene.js'
import { makeTeam, slugs } from './scene.js'

test('it tells the week, and credits the holder and not whoever accepted', () => {
  setClock('2026-04-01T09:00:00Z')
  const part = { parent_task: stemOf('epic'), milestone: 'v1' }
  const { person, agent } = makeTeam((main) =>
    main
      .edit('epic')
      .edit('a', part)
      .edit('b', { ...part, deadline: '2026-04-14' })
      .edit('c', { deadline: '2026-04-02' })
      .edit('old', { milestone: 'v1' })
      .edit('dropped'),
  )
  finishCards(person, { cards: ['old'] })
  setClock('2026-04-09T09:00:00Z')
  submitCard(agent, { card: 'a' })
  finishCards(person, { cards: ['a'] })
  updateCards(person, { cards: ['old'], note: 'A late thought.' })
  updateCards(person, { cards: ['dropped'], fields: ['status=cancelled'] })
  claimCard(agent, { card: 'b' })
  askOnCard(agent, { card: 'c', text: 'Why?' })
  setClock('2026-04-10T16:00:00Z')
  const { text, finished } = buildReport(person)
  expect(finished).toMatchObject([{ title: 'a', finishedBy: 'agent-a', finishedAt: '2026-04-09T09:00:00Z' }])
  expect(text.split('\n\n')).toEqual([
    '## Report, Fri 3 Apr to Fri 10 Apr',
    '1 finished, 1 in progress, 1 waiting, 1 overdue, 1 not started. Finished by agent-a (1).',
    ...['### Finished', '- a (agent-a; Thu 9 Apr; not merged)'],
    ...['### Cancelled', '- dropped'],
    ...['### In progress', '- b (agent-a)'],
    ...['### Waiting', '- c (agent-a; for an answer)'],
    ...['### Overdue', '- c (agent-a; was due Thu 2 Apr)'],
    ...['### Due next', '- b (agent-a; Tue 14 Apr)'],
    ...['### Progress by parent', '- epic (1 of 2)'],
    ...['### Progress by milestone', '- v1 (2 of 3)\n'],
  ])
  expect(slugs(buildReport(person, { since: '2026-04-01' }).finished)).toEqual(['old', 'a'])
})

test('it counts the runs that a card has dropped from its record, and none that was undone', () => {
  const { main, person } = makeTeam((main) => main.edit('a', { cadence: '1h' }))
  const start = Date.now()
  const runners = ['sam', 'kim', 'sam', 'kim', 'sam', 'kim', 'lee']
  for (const [at, as] of runners.entries()) {
    setClock(start + at * 3_600_000)
    claimCard({ ...person, as }, { card: 'a' })
    finishCards(person, { cards: ['a'] })
    if (at % 2 === 0) main.save()
  }
  undo(person)
  expect(buildReport(person).finished.flatMap(({ runs }) => runs.map(({ by }) => by))).toEqual(runners.slice(0, -1))
})

test('a card finished by hand counts when that happened, and an imported one only by its own date', () => {
  const { main, person } = makeTeam()
  main.finish('a', { assignee: 'sam', updated: '2026-03-01' }).save()
  main.finish('ancient', { updated: '2020-01-01' }).write({ 'TODO.md': '- [x] Long ago\n- [ ] Next\n' })
  importBoard(person, { path: main.path('TODO.md') })
  expect(buildReport(person).finished).toMatchObject([{ title: 'a', finishedBy: 'sam' }])
})

test("users' text stays text", () => {
  const { person } = makeTeam()
  const titles = [
    '# <img src=x> [a](b) ![c](d) *e* _f_ `g` ~~h~~',
    '1. tell @sam of #12 at https://example.com &amp; :tada:',
    '> <!-- a \\',
    '- [ ] snake_case & C# stay plain',
  ]
  for (const title of titles) createCard(person, { title, fields: ['status=processing'] })
  const html = htmlOf(buildReport(person).text)
  const plain = (part) =>
    part.replace(/<\/?code>/g, '').replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: '<', gt: '>', amp: '&' })[name])
  expect(Array.from(html.matchAll(/<li>(.*)<\/li>/g), ([, item]) => plain(item)).sort()).toEqual(titles.toSorted())
  expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/@sam|#12|tada|https/)
  expect(html).toContain('snake_case &amp; C# stay plain')
})

test('it counts paused cards', () => {
  const { main } = makeTeam((one) => one.edit('a', { status: 'paused' }))
  expect(main.cli('report').stdout).toContain('2 not started, 1 paused.')
})
