// What a value in the wrong words is taken to mean.

import { Cron } from 'croner'
import { expect, test } from 'vitest'
import { STATUSES } from '../../src/card/format.js'
import { standardCron } from '../../src/card/schedule.js'
import { guessCadence } from '../../src/fixers/guess-cadence.js'
import { isStatusName, statusesFor } from '../../src/fixers/guess-status.js'

test.each([
  ['every 2 Hours', '2h'],
  ['1w', '7d'],
  ['1M', '0 0 1 * *'],
  ['30M', '30m'],
  ['30', '30m'],
  ['1h30m', '90m'],
  ['1.5 hours', '90m'],
  ['120s', '2m'],
  ['@hourly', '1h'],
  ['once a week', '7d'],
  ['every other day', '2d'],
  ['every two weeks', '14d'],
  ['every 2 months', '0 0 1 */2 *'],
  ['quarterly', '0 0 1 */3 *'],
  ['yearly', '0 0 1 1 *'],
  ['monthly on the 15th at noon', '0 12 15 * *'],
  ['every day at nine am', '0 9 * * *'],
  ['every evening at 7', '0 19 * * *'],
  ['nightly', '0 0 * * *'],
  ['daily at 9am and 5pm', '0 9,17 * * *'],
  ['every Monday at 5:30 pm', '30 17 * * 1'],
  ['weekly on Fridays', '0 0 * * 5'],
  ['mon-fri at 9am', '0 9 * * 1-5'],
  ['Fri to Mon', '0 0 * * 0,1,5,6'],
  ['every 15 minutes on weekends', '*/15 * * * 0,6'],
  ['daily at 9 except weekends', '0 9 * * 1-5'],
  ['weekdays except Wednesday at 8:15', '15 8 * * 1,2,4,5'],
  ['0 9 * * Monday', '0 9 * * mon'],
  ['0 0/5 9 ? * MON', '0-59/5 9 * * mon'],
])('the cadence %j means %j', (written, meaning) => expect(guessCadence(written)).toBe(meaning))

test.each([
  '500ms',
  '30s',
  '0m',
  '-5m',
  '5 months',
  'twice a day',
  'every 2-3 days',
  'every 5 hours on weekdays',
  'every other Monday',
  'every 3 days at 9',
  'weekly at 9',
  'daily at 9 and 17',
  'daily at 9:15 and 17:30',
  'daily at 9 UTC',
  'daily at 25:00',
  'daily except holidays',
  'daily until March',
  'hourly from 9 to 5',
  'first Monday of the month',
  'monthly on the 31st',
  'not on Mondays',
  '30 0 9 * * 1',
  '0 0 9 * * 1 2027',
  '0 0 9 ? * 2',
  '0 9 * * ? *',
  'only in summer 0 9 * * 1',
])('no cadence says all of %j, so there is no guess', (written) => expect(guessCadence(written)).toBeUndefined())

test.each([
  '5/15 * * * *',
  '0 9 ? * MON',
  '0 9 1 * ?',
  '/10 2/6 3/7 FEB/3 *',
  '0,20/10 0 * * 1/2',
  '0 0 * * TUE/3',
  '0 0 * * 7/2',
])('standard cron for %j has the same times', (pattern) => {
  const runs = (line, sloppyRanges) => new Cron(line, { sloppyRanges, utcOffset: 0 }).nextRuns(200, new Date(0))
  const standard = standardCron(pattern) as string
  expect(standard).not.toContain('?')
  expect(runs(standard, false)).toEqual(runs(pattern, true))
})

test.each(
  Object.entries({
    cancelled: [
      'superseded',
      'Superseded by the rewrite',
      'closed as duplicate',
      "won't fix",
      'not planned',
      'canceled',
    ],
    drafting: ['To Do', 'backlog', 'not started', 'not done', 'unresolved', 'reopened', 'banana'],
    processing: ['inProgress', 'in_progress', 'WIP', 'almost done', 'unblocked', 'procesing'],
    validating: ['ready for review', 'in QA', 'pending approval'],
    blocked: ['waiting on the vendor', 'needs info', 'failed', 'blocked, not started'],
    paused: ['on-hold', 'icebox', 'inactive'],
    done: ['Completed', 'closed', 'shipped', 'done ✅'],
    collaborating: ['in discussion'],
  }).flatMap(([status, texts]) => texts.map((text) => [text, status])),
)('the status %j is likeliest %s, and every other is on offer', (text, status) => {
  const offered = statusesFor([text])
  expect(offered[0]).toBe(status)
  expect(offered.toSorted()).toEqual(STATUSES.toSorted())
})

test.each(['blocked on legal', 'superseded by the rewrite', 'almost done', 'banana', '完成', 'done 完成'])(
  'the status %j says more than a status does',
  (text) => expect(isStatusName(text)).toBe(false),
)

test('a status that is denied is no second guess', () => {
  expect(statusesFor(['not done']).slice(0, 3)).toEqual(['drafting', 'processing', 'blocked'])
})
