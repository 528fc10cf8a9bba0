// Which file is which card, in the three versions of a board.

import { isMarkdown } from '../board/names.js'
import { isCardPath, stemAt } from '../board/places.js'
import type { Side } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { TRASH } from '../card/format.js'
import { isUniqueId } from '../record/record.js'
import { append, type Group, groupBy, unique } from '../text/collect.js'
import { isWithin, nameOf } from '../text/paths.js'
import { type File, type Files, isCard, isRegular, isSameFile } from './files.js'
import { isSameCard, recordIn, traitsOf, unnumbered, wasRenumbered } from './identity.js'
import { SIDES, type Three } from './three-way.js'

/** One card's path in each version that has it. */
export type CardPaths = Three<string | undefined>

/** `old` has the base's cards, and `added` those that a side has made. Cards that stay where they are are not read. */
export function matchCards(versions: Three<Files>): { old: CardPaths[]; added: Record<Side, ReadonlySet<string>> } {
  const sides = { ours: new Moves(versions.base, versions.ours), theirs: new Moves(versions.base, versions.theirs) }
  const paths = unique([...cardPathsIn(versions.base), ...SIDES.flatMap((side) => [...sides[side].paths.keys()])])
  const pathIn = (side: Side, base: string): string | undefined =>
    sides[side].paths.get(base) ?? (!isCardPath(base) && versions[side].has(base) ? base : undefined)
  return {
    old: paths.map((base) => ({ base, ours: pathIn('ours', base), theirs: pathIn('theirs', base) })),
    added: { ours: sides.ours.added, theirs: sides.theirs.added },
  }
}

/** The base, with the earlier copy alone of a card that git had left in two folders and that each side has united. */
export function withoutUnitedCopies(versions: Three<Files>): Files {
  const { base } = versions
  const stepOf = (path: string): number => recordIn(read(base, path))?.lastStep ?? -1
  const later = [...groupBy(cardPathsIn(base), stemAt).values()].flatMap(([one, other]) => {
    if (!other || !SIDES.every((side) => versions[side].has(one) !== versions[side].has(other))) return []
    const isTwice = [one, other].every((path) => isRegular(base.get(path) as File))
    return isTwice && isSameCard(read(base, one), read(base, other)) ? (stepOf(one) > stepOf(other) ? one : other) : []
  })
  return later.length > 0 ? new Map([...base].filter(([path]) => !later.includes(path))) : base
}

const cardPathsIn = (files: Files): string[] => [...files.keys()].filter(isCardPath)
const read = (files: Files, path: string): Document => (files.get(path) as File).read()

/** What one side has done with the base's cards. */
class Moves {
  /** By its path in the base, where each card is now. */
  readonly paths = new Map<string, string>()
  readonly added: Set<string>

  constructor(
    private readonly base: Files,
    private readonly side: Files,
  ) {
    this.added = new Set(cardPathsIn(side))
    const cards = cardPathsIn(base)
    // First, as one stem may be in two folders.
    for (const path of cards) if (side.has(path)) this.#pair(path, path)
    this.#pairByStem(cards)
    this.#pairRenumbered(groupBy(cards, stemAt))
    if (this.added.size === 0) return

    // A fix may have renamed a card, or moved it into a collection. A merge may have given it a number.
    const trashed = new Set([...side.keys()].filter((path) => isWithin(path, TRASH)).map(nameOf))
    const gone = [...base.keys()].filter(
      (path) =>
        isMarkdown(path) &&
        (isCardPath(path) || !side.has(path)) &&
        !this.paths.has(path) &&
        !trashed.has(nameOf(path)) &&
        isCard(path, base.get(path)),
    )
    this.#pairByStem(gone)
    this.#pairByTraits(gone.filter((path) => !this.paths.has(path)))
  }

  #pair(from: string, to: string | undefined): void {
    if (to === undefined || this.paths.has(from) || !this.added.has(to)) return
    const [before, after] = [this.base.get(from), this.side.get(to)] as [File, File]
    if (
      isRegular(before) &&
      isRegular(after) &&
      !isSameFile(before, after) &&
      isSameCard(before.read(), after.read()) === false
    )
      return
    this.added.delete(to)
    this.paths.set(from, to)
  }

  #pairByStem(paths: readonly string[]): void {
    const byStem = groupBy(this.added, stemAt)
    for (const path of paths) for (const other of byStem.get(stemAt(path)) ?? []) this.#pair(path, other)
  }

  #pairRenumbered(byStem: ReadonlyMap<string, Group<string>>): void {
    const { base, side } = this
    for (const numbered of [...this.added]) {
      const [before = ''] = byStem.get(unnumbered(stemAt(numbered)) ?? '') ?? []
      const atStem = this.paths.get(before)
      if (!atStem || isUniqueId(recordIn(read(base, before))?.id)) continue
      if (!wasRenumbered(read(base, before), read(side, atStem), read(side, numbered))) continue
      this.paths.delete(before)
      this.added.add(atStem)
      this.#pair(before, numbered)
    }
  }

  #pairByTraits(paths: readonly string[]): void {
    if (paths.length === 0) return
    const byTrait = new Map<string, Group<string>>()
    for (const path of this.added) for (const trait of traitsOf(read(this.side, path))) append(byTrait, trait, path)
    for (const path of paths) {
      const candidates = traitsOf(read(this.base, path)).map((trait) => byTrait.get(trait))
      this.#pair(path, candidates.find((alike) => alike?.length === 1)?.[0])
    }
  }
}
