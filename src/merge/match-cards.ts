// Which file is which card, in the three versions of a board.

import { archiveOf } from '../board/board.js'
import { readCard } from '../board/card.js'
import type { Side } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { COLLECTIONS, TRASH } from '../card/format.js'
import { append, type Group, groupBy } from '../text/collect.js'
import { folderOf, isWithin, nameOf } from '../text/paths.js'
import { stemAt, traitsOf, unnumbered, wasRenumbered } from './identity.js'
import { mapThree, SIDES, type Three } from './three-way.js'

export interface File {
  /** git's id of its content, unless the merge has made that. */
  readonly id?: string | undefined
  readonly mode: string
  read(): Document
}

/** A task root in one commit, by path. */
export type Files = ReadonlyMap<string, File>

/** One card's path in each version that has it. */
export type CardPaths = Three<string | undefined>

export const CARD_FOLDERS: readonly string[] = [...COLLECTIONS, ...COLLECTIONS.map(archiveOf)]

/** A support doc may have such a path too. */
export function isCardPath(path: string): boolean {
  return path.endsWith('.md') && CARD_FOLDERS.includes(folderOf(path))
}

export function isCard(path: string, document: Document): boolean {
  const place = { folder: folderOf(path), collection: 'one-shots', archived: true } as const
  return readCard(place, nameOf(path), path, document) !== undefined
}

export function isSameFile(one: File | undefined, other: File | undefined): boolean {
  if (!one || !other) return one === other
  return one.id && other.id ? one.id === other.id : one.read().equals(other.read())
}

/** `old` has the base's cards, and `added` those that a side has made. Cards that no side has changed are not read. */
export function matchCards(versions: Three<Files>): { old: CardPaths[]; added: Record<Side, Set<string>> } {
  const byStem = mapThree(versions, (files) => groupBy([...files.keys()].filter(isCardPath), stemAt))
  const [ours, theirs] = SIDES.map((side) => follow(versions.base, byStem.base, versions[side], byStem[side])) as [
    Followed,
    Followed,
  ]
  return {
    old: [...byStem.base.values()]
      .flat()
      .map((base) => ({ base, ours: ours.paths.get(base), theirs: theirs.paths.get(base) })),
    added: { ours: ours.added, theirs: theirs.added },
  }
}

type ByStem = ReadonlyMap<string, Group<string>>

interface Followed {
  /** By its path in the base, where each card is now. */
  readonly paths: Map<string, string>
  readonly added: Set<string>
}

function follow(base: Files, baseStems: ByStem, side: Files, sideStems: ByStem): Followed {
  const paths = new Map<string, string>()
  const added = new Set([...sideStems.values()].flat())
  const pair = (from: string, to: string): void => {
    paths.set(from, to)
    added.delete(to)
  }
  const read = (files: Files, path: string): Document => (files.get(path) as File).read()

  for (const [stem, before] of baseStems) {
    // A stem may be in two folders. Then a file that has stayed is itself.
    for (const path of before) if (side.has(path)) pair(path, path)
    for (const path of before) {
      const moved = paths.has(path) ? undefined : sideStems.get(stem)?.find((one) => added.has(one))
      if (moved) pair(path, moved)
    }
  }
  for (const numbered of [...added]) {
    const [before] = baseStems.get(unnumbered(stemAt(numbered)) ?? '') ?? []
    const atStem = before && paths.get(before)
    if (!before || !atStem || !wasRenumbered(read(base, before), read(side, atStem), read(side, numbered))) continue
    pair(before, numbered)
    added.add(atStem)
  }

  const trashed = new Set([...side.keys()].filter((path) => isWithin(path, TRASH)).map(nameOf))
  const gone = [...baseStems.values()].flat().filter((path) => !paths.has(path) && !trashed.has(nameOf(path)))
  const byTrait = new Map<string, Group<string>>()
  for (const path of gone.length > 0 ? added : [])
    for (const trait of traitsOf(read(side, path))) append(byTrait, trait, path)
  for (const path of added.size > 0 ? gone : []) {
    const renamed = traitsOf(read(base, path))
      .map((trait) => byTrait.get(trait))
      .find((alike) => alike?.length === 1)?.[0]
    if (renamed && added.has(renamed)) pair(path, renamed)
  }
  return { paths, added }
}

/** Line endings are git's doing. */
export function isSameText(one: Document | undefined, other: Document | undefined): boolean {
  return one && other ? one.equals(other) || (one.editable && other.editable && lf(one) === lf(other)) : one === other
}

function lf({ text }: Document): string {
  return text.replaceAll('\r\n', '\n')
}
