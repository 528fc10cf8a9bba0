// The folders in a collection that are no card's work directory. A card in one is not on the board.

import type { Snapshot } from '../snapshot/snapshot.js'
import { join } from '../text/paths.js'
import type { Card } from './card.js'
import { isCanonicalStem, isSupportDocStem } from './names.js'

const SAMPLE = /(?<!\p{L})(?:template|example|sample|fixture)s?(?!\p{L})/iu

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

/** Without a card's name, one among a doc's files, a sample or a file with no status was never meant for the board. */
export function isStrayCard({ stem, path, document: { frontmatter } }: Card, isInDocFolder: boolean): boolean {
  if (!frontmatter?.meansCard) return false
  return (
    isCanonicalStem(stem) || (!isInDocFolder && !SAMPLE.test(path) && frontmatter.field('status')?.isEmpty === false)
  )
}
