// The folders in a collection that are no card's work directory. A card in one is not on the board.

import type { Snapshot } from '../snapshot/snapshot.js'
import { join } from '../text/paths.js'
import { isSupportDocStem } from './names.js'

/** The folders directly in one that may hold cards, unless a card has their name. */
export function searchedFoldersIn(snapshot: Snapshot, folder: string, isWorkDir: (name: string) => boolean): string[] {
  const names: string[] = []
  for (const [name, kind] of snapshot.list(folder))
    if (kind === 'folder' && !isWorkDir(name) && !isSetAside(name)) names.push(name)
  // A clone has cards of its own, which no commit of this board would hold.
  return names
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => !snapshot.list(path).has('.git'))
}

/** Hidden folders, templates, packages, and the artifacts of a planning or doing doc. */
function isSetAside(name: string): boolean {
  return /^[._]|^(?:templates?|node_modules)$/i.test(name) || isSupportDocStem(name)
}
