// What can be said of a task beyond its fields: open, due and stale.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { nextCronRun } from '../card/cron.lazy.js'
import { scheduledAtFault } from '../card/schedule.js'
import { type OneBoard, oneBoard } from '../view/one-board.js'
import { ALONE } from '../view/source.js'
import { createdAt, DAY, deadlineEnd, deadlineStart, MINUTE, type Moment, timeIn } from './moment.js'

const UNITS: Readonly<Record<string, number>> = { m: MINUTE, h: 60 * MINUTE, d: DAY }

/** What every question about a task is asked of. */
export interface TaskView extends OneBoard {
  readonly now: Moment
}

/** `own` is this checkout's board, or a plan for it. */
export function taskView(own: Board, now: Moment, parallel = ALONE): TaskView {
  return { ...oneBoard(own, parallel), now }
}

/** On the board, and neither done nor cancelled. */
export function isOpen(card: Card): boolean {
  return card.onBoard && card.active
}

/** The files that say they are cards, and that the board leaves out. */
export function malformedCards(board: Board): Card[] {
  return [
    ...board.rootCards.filter((card) => card.frontmatter.meansCard),
    ...board.cards.filter((card) => !card.onBoard),
  ]
}

/** For review, or for an answer. */
export function waitsForPerson({ status }: Card): boolean {
  return status === 'validating' || status === 'collaborating'
}

/** Its schedule or its deadline has come. */
export function isDue(card: Card, now: Moment): boolean {
  return isScheduleDue(card, now) || (isOpen(card) && (deadlineStart(card) ?? Infinity) <= now.time)
}

export function isOverdue(card: Card, { time }: Moment): boolean {
  return isOpen(card) && (deadlineEnd(card) ?? Infinity) <= time
}

export function hasSchedule({ frontmatter }: Card): boolean {
  return frontmatter.intendedValue('cadence') !== undefined || frontmatter.intendedValue('scheduledAt') !== undefined
}

export function isScheduleDue(card: Card, { time }: Moment): boolean {
  return isOpen(card) && card.status !== 'paused' && (nextDueTime(card) ?? Infinity) <= time
}

/** When its schedule next comes, or came with no run since. */
export function nextDueTime(card: Card): number | undefined {
  if (!hasSchedule(card)) return undefined
  const cadence = card.frontmatter.intendedValue('cadence')
  const scheduled = scheduledTime(card)
  const lastRun = timeIn(card, 'lastRun')
  // A series starts at that time, and not before.
  if (scheduled !== undefined && (lastRun === undefined || lastRun < scheduled)) return scheduled
  return cadence === undefined ? undefined : nextRun(cadence, lastRun ?? createdAt(card) ?? 0)
}

export function isStale(card: Card, { time, day }: Moment, days: number): boolean {
  const written = card.frontmatter.intendedValue('updated') ?? ''
  // A bare day is counted in days of the calendar, so that what was updated today is never stale.
  const age = /^\d{4}-\d\d-\d\d$/.test(written)
    ? Date.parse(day) - Date.parse(written)
    : time - (timeIn(card, 'updated') ?? createdAt(card) ?? 0)
  return isOpen(card) && age > days * DAY
}

/** `Date` makes a day of nonsense too, such as "tomorrow at 9". */
function scheduledTime(card: Card): number | undefined {
  const text = card.frontmatter.intendedValue('scheduledAt')
  const fault = text === undefined ? 'no-date' : scheduledAtFault(text)
  return fault === 'no-date' || fault === 'no-year' ? undefined : timeIn(card, 'scheduledAt')
}

function nextRun(cadence: string, after: number): number | undefined {
  const [, count, unit = ''] = /^0*([1-9]\d*)([mhd])$/.exec(cadence) ?? []
  if (count) return after + Number(count) * (UNITS[unit] ?? 0)
  return cadence.split(/\s+/).length === 5 ? nextCronRun(cadence, after) : undefined
}
