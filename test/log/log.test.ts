import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { noteText } from '../../src/card/body.js'
import { cardIn, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { createCard, readLog, updateCards } from '../../src/library/index.js'
import { parseSince } from '../../src/tasks/since.js'
import { setClock } from '../support/clock.js'
import { makeBundle } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const [CARD, ARCHIVED, OTHER] = [LOGIN_CARD, `archive/${LOGIN_CARD}`, KEYS_CARD].map((path) => `tasks/${path}`)
const NOTE = `\n${noteText({ at: '2026-04-02T08:00:00Z', by: 'reviewer', text: 'Looks right.' })}\n`

/** Each commit is at noon of a day in April 2026. A file that is null is deleted. */
function history() {
  const repository = makeRepository().inProcess()
  const on = (day, by = 'agent-a') => {
    const date = new Date(Date.UTC(2026, 3, day, 12)).toISOString()
    return repository.with({ GIT_AUTHOR_NAME: by, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date })
  }
  const commit = (day, files, by?) => {
    for (const [path, text] of Object.entries(files))
      text === null ? repository.git('rm', '-q', path) : repository.write({ [path]: text })
    on(day, by).seed({})
  }
  return { repository, root: repository.path('tasks'), on, commit }
}

const lines = (root, query?) =>
  readLog({ root }, query).events.map(({ by, kind, summary }) => `${by} ${kind}: ${summary}`)

test('a card is followed into the archive by its stem, where git would guess a rename to another card', () => {
  const { root, commit, repository } = history()
  commit(1, { [CARD]: `${cardIn('drafting', 'title: Log in')}- [ ] Test\n` })
  commit(3, { [CARD]: `${cardIn('processing', 'title: Log in')}- [x] Test\n${NOTE}` }, 'agent b')
  commit(4, {
    [CARD]: null,
    [OTHER]: repository.read(CARD).replace(NOTE, ''),
    [ARCHIVED]: `${cardIn('done', 'title: Log in')}- [x] Test\n${NOTE}`,
  })
  expect(lines(root, { card: 'fix-login' })).toEqual([
    'agent-a finished: status processing -> done',
    'agent b changed: status drafting -> processing; ticked "Test"',
    'reviewer noted: Looks right.',
    'agent-a created: Log in',
  ])
  expect(readLog({ root }, { since: '2026-04-02T00:00Z', limit: 4 })).toMatchObject({
    events: [
      { stem: KEYS, kind: 'created', at: '2026-04-04T12:00:00Z', commit: repository.git('rev-parse', 'HEAD') },
      { stem: LOGIN, kind: 'finished' },
      { kind: 'changed' },
      { kind: 'noted', at: '2026-04-02T08:00:00Z' },
    ],
    more: false,
  })
  expect(repository.with({ TZ: 'Asia/Tokyo' }).cli('log', '--limit=2').stdout).toBe(
    '2026-04-04\n21:00 agent-a created rotate-keys\n21:00 agent-a finished fix-login: status processing -> done\nthere are earlier events; raise the limit\n',
  )
})

test.each([
  [cardIn('paused', 'depends_on:', `- ${KEYS}`, 'owner: kim'), 'depends_on +rotate-keys; owner -> kim'],
  [cardIn('paused', 'updated: 2026-04-02'), 'updated -> 2026-04-02'],
  [`${cardIn('paused', 'updated: 2026-04-02')}A plain note.\n- [ ] Next\n`, 'added item "Next"; added "A plain note."'],
  [
    cardIn('paused', 'labels:', '- a', '- b', `artifacts: [tasks/one-shots/${LOGIN}/plan.md]`),
    'labels +a, +b; artifacts +…/plan.md',
  ],
  ['# Overwritten\n', 'removed from the board'],
])('an uncommitted hand edit to %j is %s', (text, summary) => {
  const { root, commit, repository } = history()
  commit(1, { [CARD]: cardIn('paused') })
  repository.write({ [CARD]: text })
  expect(readLog({ root }, { card: LOGIN }).events[0]).toMatchObject({
    by: null,
    commit: null,
    kind: 'changed',
    summary,
  })
})

test('a card that has CRLF on disk and LF in git has only its true changes', () => {
  const { root, commit, repository } = history()
  const text = (status) => `${cardIn(status, 'labels:', '- a')}Text\n- [ ] Test\n${NOTE}`
  commit(1, { [CARD]: text('drafting') })
  repository.write({ [CARD]: `\uFEFF${text('paused').replaceAll('\n', '\r\n')}` })
  expect(lines(root, { limit: 1 })).toEqual(['null changed: status drafting -> paused'])
})

test('the journal tells uncommitted runs apart, from each other and from hand edits', () => {
  const { root, commit, repository } = history()
  commit(1, { [CARD]: cardIn('drafting', 'title: Log in') })
  const set = (as, field) => updateCards({ root, as }, { cards: [LOGIN], fields: [field] })
  set('agent-b', 'status=paused')
  repository.write({ [CARD]: `${repository.read(CARD)}By hand.\n` })
  set('agent-c', 'status=done')
  expect(lines(root)).toEqual([
    'agent-c finished: status paused -> done',
    'null changed: added "By hand."',
    'agent-b changed: status drafting -> paused',
    'agent-a created: Log in',
  ])
  repository.seed({})
  expect(lines(root)).toEqual([
    'Test changed: added "By hand."',
    'agent-c finished: status paused -> done',
    'agent-b changed: status drafting -> paused',
    'agent-a created: Log in',
  ])
})

test('a change that is cherry-picked and then merged is told once', () => {
  const { root, commit, repository, on } = history()
  commit(1, { [CARD]: cardIn('drafting'), [OTHER]: cardIn('drafting') })
  repository.git('switch', '-c', 'work')
  commit(2, { [CARD]: cardIn('paused') }, 'agent-b')
  commit(3, { [OTHER]: cardIn('validating') }, 'agent-b')
  repository.git('switch', 'main')
  on(4).git('cherry-pick', 'work~1')
  on(5).git('merge', '--no-edit', 'work')
  expect(lines(root, { since: '2026-04-02T00:00Z' })).toEqual([
    'agent-b changed: status drafting -> validating',
    'agent-b changed: status drafting -> paused',
  ])
})

test('a move in two commits is one event, and a card older than its stem has its whole history', () => {
  const { root, commit } = history()
  commit(-30, { [CARD]: cardIn('drafting'), [OTHER]: cardIn('drafting') })
  commit(2, { [CARD]: null })
  commit(3, { [ARCHIVED]: cardIn('done') })
  expect(lines(root, { card: LOGIN })).toEqual([
    'agent-a finished: status drafting -> done',
    `agent-a created: ${LOGIN}`,
  ])
})

test('it reads on past many commits that change no card', () => {
  const { root, commit, repository } = history()
  commit(1, { [CARD]: cardIn('drafting') })
  const step = (n) =>
    `commit refs/heads/main\ncommitter a <a@example.com> ${1776000000 + n} +0000\ndata 0\n${n ? '' : 'from main^0\n'}M 644 inline tasks/one-shots/${LOGIN}/${n}\ndata 0\n`
  repository.write({ '.git/steps': Array.from({ length: 60 }, (_, n) => step(n)).join('') })
  expect(repository.run('sh', '-c', 'git fast-import --quiet < .git/steps').status).toBe(0)
  expect(lines(root)).toEqual([`agent-a created: ${LOGIN}`])
})

test('a shallow clone gives what its cards tell, and says so', () => {
  const { commit, repository } = history()
  commit(1, { [CARD]: cardIn('drafting') })
  commit(3, { [CARD]: cardIn('paused') + NOTE })
  commit(4, { [CARD]: cardIn('validating') + NOTE })
  repository.git('clone', '--depth=2', '--no-local', '.', '../clone')
  const root = repository.path('../clone')
  expect(lines(root)).toEqual([
    'agent-a changed: status paused -> validating',
    'reviewer noted: Looks right.',
    `null created: ${LOGIN}`,
  ])
  expect(readLog({ root })).toMatchObject({ warnings: [expect.stringContaining('shallow')] })
})

test.each([
  ['outside git', () => makeBundle({}).root, [expect.stringContaining('not in a git repository')]],
  ['before the first commit', () => history().repository.write({ 'tasks/one-shots/.gitkeep': '' }).top, undefined],
  [
    'on an ignored board',
    () => history().repository.seed({ '.gitignore': 'tasks', 'tasks/one-shots/.gitkeep': '' }).top,
    [expect.stringContaining('ignores')],
  ],
])('%s it comes from the journal, or without that from the cards', (_, makeRoot, warnings) => {
  const root = makeRoot()
  createCard({ root, as: 'agent-a' }, { title: 'First' })
  updateCards({ root, as: 'agent-b' }, { cards: ['first'], fields: ['status=cancelled'] })
  expect(lines(root)).toEqual(['agent-b finished: status drafting -> cancelled', 'agent-a created: First'])
  expect(readLog({ root }).warnings).toEqual(warnings)
  for (const folder of [root, `${root}/tasks`]) rmSync(`${folder}/.ouro-task-lint`, { recursive: true, force: true })
  expect(lines(root)).toEqual(['agent-b finished: status drafting -> cancelled', 'agent-a created: First'])
})

const NOW = { time: new Date('2026-04-01T09:00').getTime(), day: '2026-04-01', stamp: '2026-04-01-0900' }

test.each([
  ['Yesterday', '2026-03-31T00:00'],
  ['90m', '2026-04-01T07:30'],
  ['2 hours ago', '2026-04-01T07:00'],
  ['monday', '2026-03-30T00:00'],
  ['wednesday', '2026-04-01T00:00'],
  ['thursday', '2026-03-26T00:00'],
  ['3 March 2026', '2026-03-03T00:00'],
  ['2026-03-30 10:15', '2026-03-30T10:15'],
])('since %s is %s', (text, local) => {
  expect(parseSince(text, NOW)).toBe(new Date(local).getTime())
})

test.each(['HEAD~3', 'tomorrow', '2026-02-30', '03/02/2026', ''])('since %j is refused', (text) => {
  expect(() => parseSince(text, NOW)).toThrow(expect.objectContaining({ code: 'invalid-input' }))
})

test('runs within one second keep their order across cards', () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardIn('drafting'), [KEYS_CARD]: cardIn('drafting') })
  for (const [index, stem] of [KEYS, LOGIN, KEYS, LOGIN].entries()) {
    setClock(`2026-04-01T09:00:00.${index}00Z`)
    updateCards({ root, as: 'a' }, { cards: [stem], note: String(index) })
  }
  expect(lines(root, { limit: 4 })).toEqual(['a noted: 3', 'a noted: 2', 'a noted: 1', 'a noted: 0'])
})

test('a day of a month is the last one', () => {
  const now = { time: Date.parse('2026-04-01T09:00Z'), day: '2026-04-01', stamp: '2026-04-01-0900' }
  expect(['mar 20', 'dec 20', 'april 1'].map((text) => parseSince(text, now))).toEqual(
    ['2026-03-20', '2025-12-20', '2026-04-01'].map((day) => Date.parse(`${day}T00:00`)),
  )
})
