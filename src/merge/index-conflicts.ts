// The conflicts of a `stash pop` or a `cherry-pick --no-commit`. git records no commits for them, but its index has the
// three versions of each file in conflict.

import { cardPathsOf, isCardPath, stemAt } from '../board/places.js'
import type { Document } from '../card/document.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { groupBy } from '../text/collect.js'
import { type MergedBoard, mergeBoards } from './board.js'
import { type File, type Files, fileOf, isCard } from './files.js'
import { isSameCard } from './identity.js'
import { mapThree, SIDES, type Three, VERSIONS } from './three-way.js'

/** By path, the versions that the index has of it. */
export type Stages = ReadonlyMap<string, Three<File | undefined>>

/** `before` is the board without those conflicts: the index, and the copies of those cards that were never staged. */
export function mergeIndexConflicts(
  stages: Stages,
  staged: Files,
  disk: Snapshot,
): { merged: MergedBoard; before: Files; sides: Files[] } {
  const before = new Map(staged)
  const versions = mapThree(VERSIONS, () => new Map(staged))
  const stems = new Set<string>()
  const cards = [...stages].filter(([path]) => isCardPath(path))
  for (const [stem, inConflict] of groupBy(cards, ([path]) => stemAt(path))) {
    if (!inConflict.every(([path, files]) => isOneCard(path, files))) continue
    stems.add(stem)
    for (const [path, files] of inConflict)
      for (const version of Object.values(VERSIONS)) if (files[version]) versions[version].set(path, files[version])

    // A side that seems to have deleted the card may have moved it.
    const copy = cardPathsOf(stem).find((path) => !stages.has(path) && kindOf(disk, path) === 'file')
    const mover = SIDES.find((side) => inConflict.every(([, files]) => !files[side]))
    if (!copy || !mover) continue
    before.set(copy, fileOf(disk.read(copy) as Document))
    for (const version of Object.values(versions)) version.delete(copy)
    versions[mover].set(copy, before.get(copy) as File)
  }
  const merged = mergeBoards(versions, { keeper: 'ours', isPick: true, sharedVersions: () => new Map() })
  for (const { to } of merged.renamed) stems.add(to)
  const owns = (path: string): boolean => isCardPath(path) && stems.has(stemAt(path))
  return { merged: { ...merged, owns }, before, sides: SIDES.map((side) => versions[side]) }
}

/** git may have paired two cards by their similarity. The stem of the other is not in the index. */
function isOneCard(path: string, files: Three<File | undefined>): boolean {
  const present = Object.values(files).filter((file) => file !== undefined)
  const [first] = present as [File]
  const createdOf = (file: File): string | undefined => file.read().frontmatter?.intendedValue('created')
  const isLikeFirst = (file: File): boolean =>
    isSameCard(first.read(), file.read()) ?? createdOf(first) === createdOf(file)
  return present.every((file) => isCard(path, file)) && (!files.base || present.every(isLikeFirst))
}
