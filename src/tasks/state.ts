// What can be said of a task beyond its fields: ready, due and stale.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { linksOf, validLinksOf } from '../board/links.js'
import type { LinkKey } from '../card/format.js'
import { scheduledAtFault } from '../card/schedule.js'
import { createdAt, DAY, MINUTE, type Moment, timeIn } from './moment.js'
import { nextCronRun } from './next-run.lazy.js'

const UNITS: Readonly<Record<string, number>> = { m: MINUTE, h: 60 * MINUTE, d: DAY }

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

/** The stems that a card's author meant under a key. A link that names no card stays as it was written. */
export function linkedStems(board: Board, card: Card, key: LinkKey): readonly string[] {
  return validLinksOf(board, card, key) ?? linksOf(board, card, key).map((link) => link.target ?? link.text)
}

/** The dependencies that are not done. */
export function waitsOn(board: Board, card: Card): string[] {
  // With conflict markers, the status that is read is only one side's.
  const isDone = ([other]: readonly Card[]): boolean => other?.status === 'done' && other.state !== 'conflicted'
  return linkedStems(board, card, 'depends_on').filter((stem) => !isDone(board.cardsWith(stem)))
}

export function isReady(board: Board, card: Card): boolean {
  if (!card.onBoard) return false
  const mayStart =
    card.status === 'drafting' || (card.status === 'blocked' && linkedStems(board, card, 'depends_on').length > 0)
  return mayStart && waitsOn(board, card).length === 0
}

export function isDue(card: Card, { time }: Moment): boolean {
  if (!isOpen(card) || card.status === 'paused') return false
  const cadence = card.frontmatter.intendedValue('cadence')
  const scheduled = scheduledTime(card)
  if (cadence === undefined && scheduled === undefined) return false
  const lastRun = timeIn(card, 'lastRun')
  if (scheduled !== undefined && scheduled <= time && (lastRun === undefined || lastRun < scheduled)) return true
  return cadence !== undefined && (nextRun(cadence, lastRun ?? createdAt(card) ?? 0) ?? Infinity) <= time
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
