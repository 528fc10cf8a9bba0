import type { Card } from '../board/card.js'
import type { Report } from '../engine/check-board.js'
import { inWorkOrder } from './list.js'
import type { Moment } from './moment.js'
import { isDue, isReady, malformedCards } from './state.js'

/** What the brief is made from. */
export interface Overview extends Report {
  readonly ready: readonly Card[]
  readonly warnings?: readonly string[]
  readonly due: readonly Card[]
  readonly malformed: readonly Card[]
}

export function overviewOf({ board, issues }: Report, now: Moment): Overview {
  const select = (isWanted: (card: Card) => boolean): Card[] => inWorkOrder(board.cards.filter(isWanted))
  return {
    board,
    issues,
    ready: select((card) => isReady(board, card)),
    due: select((card) => isDue(card, now)),
    malformed: malformedCards(board),
  }
}
