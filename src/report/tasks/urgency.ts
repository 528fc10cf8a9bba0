import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { deadlineEnd } from '../../tasks/moment.js'
import { deadlineOf } from '../../tasks/read/attributes.js'
import { shortNameOf } from '../../tasks/read/find-card.js'
import { priorityRank } from '../../tasks/read/order.js'
import { ancestorsOf } from '../../tasks/read/relations.js'
import { bestPriority, earliestDeadline } from '../../tasks/read/urgency.js'

/** Why a card comes sooner in the order of work than its own fields say. */
export function urgencyLines(board: Board, card: Card): string[] {
  const [priority, deadline] = [bestPriority(board, card), earliestDeadline(board, card)]
  const why = (from: Card): string =>
    `${[...ancestorsOf(board, card)].includes(from) ? 'it is a part of' : 'it holds up'} ${shortNameOf(board, from)}`
  return [
    priority &&
      priority.value < priorityRank(board, card) &&
      `ordered by priority ${priority.from.frontmatter.intendedValue('priority')}: ${why(priority.from)}`,
    deadline &&
      deadline.value < (deadlineEnd(card) ?? Infinity) &&
      `ordered by deadline ${deadlineOf(deadline.from)}: ${why(deadline.from)}`,
  ].filter((line) => typeof line === 'string')
}
