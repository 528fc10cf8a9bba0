import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { ANY_NAME, linkNamesIn } from '../../board/link-names.js'
import { linkNameOf } from '../../board/lookup.js'
import { stemOf } from '../../board/names.js'
import { archiveOf } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { append, type Group, unique } from '../../text/collect.js'
import { join } from '../../text/paths.js'

const SMALL_ARCHIVE = 300

export function isArchiveSmall(board: Board): boolean {
  return (
    COLLECTIONS.reduce((sum, collection) => sum + board.snapshot.list(archiveOf(collection)).size, 0) <= SMALL_ARCHIVE
  )
}

export function archivedCards(board: Board): Card[] {
  return inArchive(board, board.archivedStems().toSorted())
}

/** The archived cards that may link to this one. The others are not read, where the snapshot knows their links. */
export function archivedNear(board: Board, card: Card): Card[] {
  const stems = board.once(stemsByLinkName)
  return inArchive(board, [linkNameOf(card.stem), ANY_NAME].flatMap((name) => stems.get(name) ?? []).sort())
}

function stemsByLinkName({ snapshot }: Board): Map<string, Group<string>> {
  const stems = new Map<string, Group<string>>()
  for (const folder of COLLECTIONS.map(archiveOf))
    for (const [file, kind] of snapshot.list(folder)) {
      if (kind !== 'file' || !file.endsWith('.md')) continue
      for (const name of snapshot.linkNames?.(folder, file) ?? linkNamesIn(snapshot.read(join(folder, file))))
        append(stems, name, stemOf(file))
    }
  return stems
}

function inArchive(board: Board, stems: readonly string[]): Card[] {
  return unique(stems)
    .flatMap((stem) => board.cardsWith(stem))
    .filter((card) => card.place.archived)
}
