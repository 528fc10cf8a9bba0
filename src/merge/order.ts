// Which side's value of a part is the later one. The cards' records decide that, and git's base only where they cannot.

import type { Side } from '../card/conflicts.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { mayBeDropped } from '../record/compact.js'
import { idOf, type Line, valueIn } from '../record/line.js'
import { BODY, FOREIGN } from '../record/parts.js'
import { type CardRecord, isUniqueId, recordOf } from '../record/record.js'
import { unique } from '../text/collect.js'
import { opposite, SIDES, type Three } from './three-way.js'

/** `neither` has seen the other's command. With no lead at all, the merge goes by the base. */
export type Lead = Side | 'neither' | undefined

export class WriteOrder {
  readonly ours: CardRecord
  readonly theirs: CardRecord
  /** Only if both sides come from it. */
  readonly base: CardRecord | undefined
  readonly #skipped: readonly Line[] = []

  /** In a cherry-pick or a rebase, the base may have writes that ours has never had. Otherwise ours has reverted them. */
  constructor(cards: Three<Frontmatter | undefined> & Record<Side, Frontmatter>, isPick: boolean) {
    this.ours = recordOf(cards.ours)
    this.theirs = recordOf(cards.theirs)
    const base = cards.base && recordOf(cards.base)
    if (base && isPick) this.#skipped = base.lines.filter((line) => !this.ours.has(line) && this.theirs.has(line))
    const isAhead = this.#skipped.some((line) => !mayBeDropped(line, this.ours.lines))
    this.base = isAhead || (base && areDifferentCards(base, this.ours)) ? undefined : base
  }

  get hasRecord(): boolean {
    return this.ours.id !== undefined || this.theirs.id !== undefined
  }

  leadOf(part: string): Lead {
    if (!this.hasRecord || this.ours.valueOf(part) === this.theirs.valueOf(part)) return undefined
    const unchanged = SIDES.find((side) => this.#isAsInBase(side, part))
    if (unchanged) return opposite(unchanged)
    const origins = { ours: this.ours.originsOf(part), theirs: this.theirs.originsOf(part) }
    const [seen, both] = SIDES.filter((side) => origins[side].every((one) => this[opposite(side)].hasSeen(part, one)))
    if (seen) return both ? undefined : opposite(seen)
    const outdated = part === BODY ? undefined : this.sideWithOldCopy(part)
    if (outdated) return opposite(outdated)
    const isByCommand = (side: Side): boolean => origins[side].some(({ line }) => line?.by !== undefined)
    return SIDES.every(isByCommand) ? 'neither' : undefined
  }

  /** The side that only has a hand edit from another checkout, where the other side has edited that part by hand since. */
  sideWithOldCopy(part: string): Side | undefined {
    const isForeign = (line: Line | undefined): boolean => line !== undefined && valueIn(line, FOREIGN) !== undefined
    return SIDES.find((side) => {
      const other = this[opposite(side)]
      const [[copy, rival], edit] = [this[side].originsOf(part), other.originOf(part).line]
      const isKnown = (line: Line): boolean => isForeign(line) || other.has(line) || (line.step === 0 && !line.by)
      const isEdit = edit?.by === undefined && !isForeign(edit)
      return !rival && isForeign(copy?.line) && isEdit && this[side].settingsOf(part).every(({ line }) => isKnown(line))
    })
  }

  /** Those of both sides. A write whose commit a cherry-pick has passed over comes along as a copy. */
  get lines(): Line[] {
    const ids = [this.ours.id, this.theirs.id]
    const card = ids.find(isUniqueId) ?? ids.find(Boolean) ?? ''
    const skipped = new Set(this.#skipped.map(idOf))
    const lines = new Map(this.ours.lines.map((line) => [idOf(line), { ...line, card }]))
    for (const line of this.theirs.lines) {
      const isCopy = (line.isCopy || skipped.has(idOf(line))) && !this.ours.hasOriginal(line)
      lines.set(idOf(line), { ...line, card, isCopy })
    }
    return [...lines.values()]
  }

  get strays(): string[] {
    const isKept = (text: string): boolean =>
      !this.base?.strays.includes(text) || SIDES.every((side) => this[side].strays.includes(text))
    return unique([...this.ours.strays, ...this.theirs.strays]).filter(isKept)
  }

  /** A line for a hand edit that the base has already is no change. */
  #isAsInBase(side: Side, part: string): boolean {
    const { base } = this
    const value = this[side].valueOf(part)
    if (base?.valueOf(part) !== value || this[side].conflicts.includes(part)) return false
    const settings = this[side].settingsOf(part)
    return settings.every(({ line, ...one }) => base.has(line) || (line.by === undefined && one.value === value))
  }
}

export function areDifferentCards(one: CardRecord, other: CardRecord): boolean {
  return isUniqueId(one.id) && isUniqueId(other.id) && one.id !== other.id
}
