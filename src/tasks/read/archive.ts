import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { stemOf } from '../../board/names.js'
import { archiveOf } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { unique } from '../../text/collect.js'
import { join } from '../../text/paths.js'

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
  return inArchive(board, board.archivedStems().toSorted().slice(-most))
}

/** The archived cards that may have a parent. Most have none, which their text shows sooner than their fields. */
export function archivedChildren(board: Board): Card[] {
  const mayHaveParent = (text = ''): boolean => /parent/i.test(text) && /\nparent_task: (.*)/.exec(text)?.[1] !== 'null'
  const stems = COLLECTIONS.map(archiveOf).flatMap((folder) =>
    Array.from(board.snapshot.list(folder)).flatMap(([name, kind]) =>
      kind === 'file' && name.endsWith('.md') && mayHaveParent(board.snapshot.read(join(folder, name))?.text)
        ? stemOf(name)
        : [],
    ),
  )
  return inArchive(board, stems)
}

function inArchive(board: Board, stems: readonly string[]): Card[] {
  return unique(stems)
    .flatMap((stem) => board.cardsWith(stem))
    .filter((card) => card.place.archived)
}
