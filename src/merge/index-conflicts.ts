// The conflicts of a `stash pop` or a `cherry-pick --no-commit`. git records no commits for them, but its index has the
// three versions of each file in conflict.

import { CARD_FOLDERS, cardPathsOf, isCardPath, stemAt } from '../board/places.js'
import type { Document } from '../card/document.js'
import { idOfStem, isUniqueId } from '../record/record.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { join } from '../text/paths.js'
import { type MergedBoard, mergeBoards } from './board.js'
import { type File, type Files, fileOf, isCard } from './files.js'
import { isSameCard, recordIn, unnumbered } from './identity.js'
import { formerPath } from './place-cards.js'
import { mapThree, opposite, SIDES, type Three, VERSIONS } from './three-way.js'

export interface IndexConflicts {
  /** By path, the versions that the index has of it. */
  readonly stages: ReadonlyMap<string, Three<File | undefined>>
  /** The rest of the index. */
  readonly staged: Files
  readonly head: Files
  readonly disk: Snapshot
}

/** One card's path and file, in each version that has it. */
type CardVersions = Partial<Record<keyof Three<File>, readonly [path: string, file: File]>>

/** `before` is the board without those conflicts: the index, and the copies of those cards that were never staged. */
export function mergeIndexConflicts(conflicts: IndexConflicts): { merged: MergedBoard; before: Files; sides: Files[] } {
  const { stages, staged, head, disk } = conflicts
  const before = new Map(staged)
  const versions = mapThree(VERSIONS, () => new Map(staged))
  const cards = cardsIn(conflicts)
  for (const [stem, card] of cards) {
    // A side that seems to have deleted the card may have moved it.
    for (const path of cardPathsOf(stem).filter((one) => !stages.has(one) && kindOf(disk, one) === 'file')) {
      const side = head.has(path) ? 'ours' : 'theirs'
      if (card[side]) continue
      const file = fileOf(disk.read(path) as Document)
      card[side] = [path, file]
      before.set(path, file)
      for (const version of Object.values(versions)) version.delete(path)
    }
    for (const version of Object.values(VERSIONS)) if (card[version]) versions[version].set(...card[version])
  }
  const merged = mergeBoards(versions, { keeper: 'ours', isPick: true, sharedVersions: () => new Map() })
  const stems = new Set([...cards.keys(), ...merged.renamed.map(({ to }) => to)])
  const owns = (path: string): boolean => isCardPath(path) && stems.has(stemAt(path))
  return { merged: { ...merged, owns }, before, sides: SIDES.map((side) => versions[side]) }
}

/** By stem. Where git has paired two cards by their similarity, and no record tells the other's stem, it is left out. */
function cardsIn({ stages, disk }: IndexConflicts): Map<string, CardVersions> {
  const cards = new Map<string, CardVersions>()
  const put = (version: keyof CardVersions, path: string, file: File | undefined): void => {
    if (file) cached(cards, stemAt(path), (): CardVersions => ({}))[version] = [path, file]
  }
  for (const [path, files] of stages) {
    if (!isCardPath(path) || Object.values(files).some((file) => file && !isCard(path, file))) continue
    const { base } = files
    const [stranger, another] = SIDES.filter((side) => base && files[side] && !isOneCard(base, files[side]))
    if (!base || !stranger) {
      for (const version of Object.values(VERSIONS)) put(version, path, files[version])
      continue
    }
    const owner = another ? undefined : pathOfCard(base.read(), disk, path)
    if (!owner) continue
    const edited = files[opposite(stranger)]
    put(stranger, path, files[stranger])
    put('base', formerPath(base, owner), base)
    if (edited) put(opposite(stranger), formerPath(edited, owner), edited)
  }
  return cards
}

function isOneCard(one: File, other: File): boolean {
  const createdOf = (file: File): string | undefined => file.read().frontmatter?.intendedValue('created')
  return isSameCard(one.read(), other.read()) ?? createdOf(one) === createdOf(other)
}

function pathOfCard(card: Document, disk: Snapshot, except: string): string | undefined {
  const id = recordIn(card)?.id
  if (!isUniqueId(id)) return undefined
  const mayHaveId = (stem: string): boolean =>
    [stem, unnumbered(stem) ?? ''].some((one) => id.startsWith(idOfStem(one)))
  return CARD_FOLDERS.flatMap((folder) => Array.from(disk.list(folder).keys(), (name) => join(folder, name)))
    .filter((path) => path !== except && isCardPath(path) && kindOf(disk, path) === 'file' && mayHaveId(stemAt(path)))
    .find((path) => recordIn(disk.read(path) as Document)?.id === id)
}
