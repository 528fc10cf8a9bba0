// Urgency reaches what it waits on: a card is as urgent as the cards above it, and as those that it holds up.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { rankOfWord } from '../../card/priority.js'
import { deadlineEnd } from '../moment.js'
import { activeChildrenOf, blockersOf } from './relations.js'

/** A rank or a time: lower is more urgent. */
export interface Urgency {
  readonly value: number
  /** The card that has it in a field of its own. */
  readonly from: Card
}

export function bestPriority(board: Board, card: Card): Urgency | undefined {
  return board.once(priorities).get(card)
}

export function earliestDeadline(board: Board, card: Card): Urgency | undefined {
  return board.once(deadlines).get(card)
}

const priorities = (board: Board): Map<Card, Urgency> =>
  spread(board, ({ frontmatter }) => rankOfWord(frontmatter.intendedValue('priority') ?? ''))
const deadlines = (board: Board): Map<Card, Urgency> => spread(board, deadlineEnd)

/** The most urgent card goes first, so each card is reached once. */
function spread(board: Board, ownValue: (card: Card) => number | undefined): Map<Card, Urgency> {
  const sources = board.cards
    .flatMap((from): Urgency | [] => {
      const value = from.active ? ownValue(from) : undefined
      return value === undefined ? [] : { value, from }
    })
    .sort((a, b) => a.value - b.value)
  const reached = new Map<Card, Urgency>()
  for (const source of sources) {
    const pending = [source.from]
    for (let card = pending.pop(); card; card = pending.pop()) {
      if (reached.has(card) || !card.active) continue
      reached.set(card, source)
      for (const stem of blockersOf(board, card)) pending.push(...board.cardsWith(stem))
      for (const child of activeChildrenOf(board, card)) pending.push(child)
    }
  }
  return reached
}
