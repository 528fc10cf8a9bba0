// Dates and schedules that cannot be meant, and those that can.

import { expect, test } from 'vitest'
import { cronFires } from '../../src/card/cron.lazy.js'
import { cadenceFires, scheduledAtFault } from '../../src/card/schedule.js'
import { cardIn, cardWith, LOGIN_CARD } from '../../src/engine/example.js'
import { updateCards } from '../../src/library/index.js'
import { createLinter } from '../../src/linter.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { makeBundle } from '../support/files.js'

const lint = (text) => createLinter({ today: '2026-04-01' })(exampleSnapshot({ [LOGIN_CARD]: text }))
const found = (text) => lint(text).issues.map(({ subject, category }) => `${subject} ${category}`)

test.each([
  '30 Feb 2027',
  'Feb 29, 2027 9:00',
  'April 31 2027',
  '2027/02/30',
  '2027-2-30',
  '2027-02-30T09:00Z',
  '2/30/2027',
  '6/31/27',
  'maybe 2027',
  'decide 2027',
  'marketing 1 2027',
  'after March 2027',
  'not before 1 May 2027',
  'maybe 5/20/2027',
])('%j is no date', (text) => expect(scheduledAtFault(text)).toBe('no-date'))

test.each([
  '29 Feb 2028',
  '31 March 2027 23:30 -0500',
  'March 1, 2027 9:30 PM',
  'March 1, 30',
  'Sept 3, 2027',
  'May 2027',
  'Mon, 01 Mar 2027 09:30:31 GMT',
  'Mon Mar 01 2027 09:30:00 GMT+0530 (India Standard Time)',
  '2027-03-01 09:30 UTC',
  '2027-03-01t09:30:00z',
  '2027/3/31',
  '12/31/2027',
  '2027-03',
])('%j is a date', (text) => expect(scheduledAtFault(text)).toBeUndefined())

test.each([
  ['0 0 31 2-6/2 *', false],
  ['0 0 31 4/5 *', false],
  ['0 0 30-31/1 2 *', false],
  ['0 0 31 2/20 *', false],
  ['0-99/90 * * * *', false],
  ['0 0 31 1-6/2 *', true],
  ['0 0 31 2-6/3 *', true],
  ['*/90 0 */40 */13 *', true],
  ['0 0 31 2-6/2 1', true],
])('whether the cadence %j fires: %s', (text, fires) => expect(cadenceFires(text)).toBe(fires))

test('the common cron lines, which skip the parser, get its answer', () => {
  const numbers = [0, 1, 9, 19, 23, 24, 59, 60, 99, 100]
  const times = ['*', ...numbers.flatMap((number) => [`${number}`, `*/${number}`])]
  const lines = times.flatMap((minute) =>
    times.flatMap((hour) => ['*', '0', '6', '8', '1-5'].map((weekday) => [minute, hour, '*', '*', weekday])),
  )
  expect(lines.filter((fields) => cadenceFires(fields.join(' ')) !== cronFires(fields))).toEqual([])
})

test.each(['yesterday', 'tomorrow at 9', '30 Feb 2026', '2062-04-01', '2026-05-01T09:00Z'])(
  'lastRun: %s is live on a scheduled card only',
  (text) => {
    expect(found(cardWith('cadence: 1d', `lastRun: ${text}`))).toEqual(['lastRun live'])
    expect(found(cardWith('scheduledAt: 2026-03-01', `lastRun: ${text}`))).toEqual(['lastRun live'])
    expect(found(cardWith(`lastRun: ${text}`))).toEqual(['lastRun migration'])
  },
)

test.each(['scheduledAt=30 Feb 2027', 'scheduledAt=maybe 2027', 'lastRun=2962-01-01', 'cadence=0 0 31 2-6/2 *'])(
  'set refuses %s',
  (field) => {
    const { root, read } = makeBundle({ [LOGIN_CARD]: cardWith() })
    expect(() => updateCards({ root }, { cards: ['fix-login'], fields: [field] })).toThrow(field.split('=')[0])
    expect(read(LOGIN_CARD)).toBe(cardWith())
  },
)

test("a finished card's deadline and last run are left alone", () => {
  expect(lint(cardIn('done', 'deadline: soon', 'lastRun: soon')).issues.map(({ code }) => code)).toEqual([
    'org-not-archived',
  ])
})

test("of two readings of a date, the one in the card's name is first", () => {
  const files = { 'one-shots/2026-04-03-0800-a.md': cardWith('created: 03/04/2026') }
  const [issue] = createLinter({ today: '2026-05-01' })(exampleSnapshot(files)).issues
  expect(issue.options().map(({ key }) => key)).toEqual(['set-2026-04-03', 'set-2026-03-04'])
})

test.each([
  ['labels:\n- bug\n- good first issue', ['bug', 'good first issue']],
  ['labels:\n  - área/ui\n  - 2026', ['área/ui', '2026']],
  ['labels: bug, ui', 'bug, ui'],
  ['labels: [bug, ui]', '[bug, ui]'],
])('a card with every optional field and %j is healthy, and read on the fast path', (labels, read) => {
  const fields = ['assignee: "@agent-a"', 'deadline: 2026-05-01', 'reason: Waits for legal', 'source: beads:bd-1.2']
  for (const lineBreak of ['\n', '\r\n']) {
    const { issues, board } = lint(cardIn('blocked', labels, ...fields, 'priority: P1').replaceAll('\n', lineBreak))
    const { frontmatter } = board.cards[0]
    expect([issues, frontmatter.isPlain, frontmatter.boardValue('labels')]).toEqual([[], true, read])
    expect(frontmatter.field('labels').boardValue).toEqual(read)
  }
})
