// The order in which cards are worked on.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { stampOf } from '../../board/names.js'
import { MEDIUM, rankOfWord } from '../../card/priority.js'
import { cached, groupBy } from '../../text/collect.js'
import { byCodeUnit } from '../../text/words.js'
import { deadlineEnd } from '../moment.js'
import { ancestorsOf, inherited } from './relations.js'
import { bestPriority, earliestDeadline } from './urgency.js'

interface OrderKey {
  readonly card: Card
  readonly rank: number
  readonly end: number
  readonly made: string
}

const orderKeys = (): Map<Card, OrderKey> => new Map()
const priorities = (): Map<Card, string | undefined> => new Map()

/** Its own, or else its parent's. */
export function priorityOf(board: Board, card: Card): string | undefined {
  const own = (one: Card): string | undefined => one.frontmatter.intendedValue('priority')
  return card.plainLinks.parent_task?.length === 0 ? own(card) : inherited(board, card, board.once(priorities), own)
}

/** No priority, or one of the user's own, counts as medium. */
export function priorityRank(board: Board, card: Card): number {
  return rankOfWord(priorityOf(board, card) ?? '') ?? MEDIUM
}

/** By priority, then by deadline, then as they were made. What a card holds up counts for it. */
export function inWorkOrder(board: Board, cards: readonly Card[]): Card[] {
  const keyOf = (card: Card): OrderKey => ({
    card,
    rank: Math.min(priorityRank(board, card), bestPriority(board, card)?.value ?? Infinity),
    end: earliestDeadline(board, card)?.value ?? deadlineEnd(card) ?? Infinity,
    made: creationKey(card),
  })
  const known = board.once(orderKeys)
  return cards
    .map((card) => cached(known, card, keyOf))
    .sort((a, b) => a.rank - b.rank || a.end - b.end || byCodeUnit(a.made, b.made) || byStem(a.card, b.card))
    .map(({ card }) => card)
}

/** Each card below the nearest of its ancestors that is among them, with how deep that is. Siblings keep their order. */
export function nested(board: Board, cards: readonly Card[]): Map<Card, number> {
  const listed = new Set(cards)
  const below = groupBy(cards, (card) => {
    for (const above of ancestorsOf(board, card)) if (listed.has(above)) return above
    return undefined
  })
  const depths = new Map<Card, number>()
  // The cards of a cycle are below no top, and come last.
  const pending = [...(below.get(undefined) ?? []), ...cards].reverse().map((card) => ({ card, depth: 0 }))
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { card, depth } = next
    if (depths.has(card)) continue
    depths.set(card, depth)
    for (const child of below.get(card)?.toReversed() ?? []) pending.push({ card: child, depth: depth + 1 })
  }
  return depths
}

/** `created` in the form of a stamp. Where it has only the day, the stem has the minute. */
function creationKey({ stem, frontmatter }: Card): string {
  const created = frontmatter.intendedValue('created')
  if (created === undefined || stem.startsWith(created)) return stampOf(stem) ?? stem
  return created.replace(/[T ](\d\d):/, '-$1')
}

/** `same-2` comes before `same-10`. */
function byStem(a: Card, b: Card): number {
  const padded = ({ stem }: Card): string => stem.replace(/\d+$/, (number) => number.padStart(9, '0'))
  return byCodeUnit(padded(a), padded(b))
}
