// A card is its stem, in whichever of these folders it is.

import { archiveOf } from '../board/board.js'
import { type Card, type Place, readCard } from '../board/card.js'
import { slugOf } from '../board/names.js'
import type { Document } from '../card/document.js'
import { COLLECTIONS } from '../card/format.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { folderOf, join, nameOf } from '../text/paths.js'

const PLACES: readonly Place[] = [false, true].flatMap((archived) =>
  COLLECTIONS.map((collection) => ({ folder: archived ? archiveOf(collection) : collection, collection, archived })),
)

export const CARD_FOLDERS: readonly string[] = PLACES.map(({ folder }) => folder)

export function pathsFor(stem: string): string[] {
  return CARD_FOLDERS.map((folder) => join(folder, `${stem}.md`))
}

/** Nothing for a path at which no card can be. */
export function stemAt(path: string): string | undefined {
  return path.endsWith('.md') && CARD_FOLDERS.includes(folderOf(path)) ? nameOf(path).slice(0, -3) : undefined
}

export function cardAt(path: string, document: Document | undefined): Card | undefined {
  const place = PLACES.find(({ folder }) => folder === folderOf(path))
  return place && document && readCard(place, nameOf(path), path, document)
}

/** The stem of the only file that has this stem or slug, if that is a card. It spares reading the board. */
export function onlyStemNamed(snapshot: Snapshot, name: string): string | undefined {
  const isNamed = (file: string): boolean => file.endsWith(`${name}.md`) && [file, slugOf(file)].includes(`${name}.md`)
  const [path, other] = CARD_FOLDERS.flatMap((folder) =>
    [...snapshot.list(folder).keys()].filter(isNamed).map((file) => join(folder, file)),
  )
  return path && !other ? cardAt(path, snapshot.read(path))?.stem : undefined
}
