// A card is its stem, in whichever of these folders it is.

import { slugOf } from '../board/names.js'
import { CARD_FOLDERS, cardAt } from '../board/places.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { folderOf, join, nameOf } from '../text/paths.js'

/** Nothing for a path at which no card can be. */
export function stemAt(path: string): string | undefined {
  return path.endsWith('.md') && CARD_FOLDERS.includes(folderOf(path)) ? nameOf(path).slice(0, -3) : undefined
}

/** The stem of the only file that has this stem or slug, if that is a card. It spares reading the board. */
export function onlyStemNamed(snapshot: Snapshot, name: string): string | undefined {
  const isNamed = (file: string): boolean => file.endsWith(`${name}.md`) && [file, slugOf(file)].includes(`${name}.md`)
  const [path, other] = CARD_FOLDERS.flatMap((folder) =>
    [...snapshot.list(folder).keys()].filter(isNamed).map((file) => join(folder, file)),
  )
  return path && !other ? cardAt(path, snapshot.read(path))?.stem : undefined
}
