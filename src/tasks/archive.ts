import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { unique } from '../text/collect.js'

/** An archive only grows. An everyday command reads no more of it than this, so that its time does not. */
export const MAX_ARCHIVED_READ = 300

export function isArchiveSmall(board: Board): boolean {
  return board.archivedStems().length <= MAX_ARCHIVED_READ
}

/** The archived cards, or those with the `most` latest stems. */
export function archivedCards(board: Board, most = Infinity): Card[] {
  return unique(board.archivedStems().toSorted().slice(-most))
    .flatMap((stem) => board.cardsWith(stem))
    .filter((card) => card.place.archived)
}
