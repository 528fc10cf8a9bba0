import { archiveOf, type Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { COLLECTIONS } from '../card/format.js'
import { unique } from '../text/collect.js'

// An archive only grows. Everyday commands read a small one whole, and of a larger one only its latest cards.
const SMALL_ARCHIVE = 300
export const LATEST_ARCHIVED = 100

export function isArchiveSmall(board: Board): boolean {
  return (
    COLLECTIONS.reduce((sum, collection) => sum + board.snapshot.list(archiveOf(collection)).size, 0) <= SMALL_ARCHIVE
  )
}

/** The archived cards, or those with the `most` latest stems. */
export function archivedCards(board: Board, most = Infinity): Card[] {
  return unique(board.archivedStems().toSorted().slice(-most))
    .flatMap((stem) => board.cardsWith(stem))
    .filter((card) => card.place.archived)
}
