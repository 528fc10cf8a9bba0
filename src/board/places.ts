// Where a card can be. A card is its stem, in whichever of these folders it is.

import type { Document } from '../card/document.js'
import { ARCHIVE, COLLECTIONS, type Collection } from '../card/format.js'
import { folderOf, join, nameOf } from '../text/paths.js'
import { type Card, type Place, readCard } from './card.js'
import { stemOf } from './names.js'

export function archiveOf(collection: Collection): string {
  return join(ARCHIVE, collection)
}

/** The collections, then their archives: a card that is in both is the active one. */
export const CARD_PLACES: readonly Place[] = [false, true].flatMap((archived) =>
  COLLECTIONS.map((collection) => ({ folder: archived ? archiveOf(collection) : collection, collection, archived })),
)

export const CARD_FOLDERS: readonly string[] = CARD_PLACES.map(({ folder }) => folder)

/** For a path from the task root that a card can have. A support doc may have such a path too. */
export function placeOf(path: string): Place | undefined {
  return path.endsWith('.md') ? CARD_PLACES[CARD_FOLDERS.indexOf(folderOf(path))] : undefined
}

export function isCardPath(path: string): boolean {
  return placeOf(path) !== undefined
}

/** Everywhere that a card with this stem may be. */
export function cardPathsOf(stem: string): string[] {
  return CARD_FOLDERS.map((folder) => `${folder}/${stem}.md`)
}

export function stemAt(path: string): string {
  return stemOf(nameOf(path))
}

export function cardAt(path: string, document: Document | undefined): Card | undefined {
  const place = placeOf(path)
  return place && document && readCard(place, nameOf(path), path, document)
}
