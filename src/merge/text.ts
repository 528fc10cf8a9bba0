// A body, merged line by line. Unlike git's merge, changes that only touch do not conflict, what both sides add in one
// place is all kept, and a tick is no change to its line.

import type { Side } from '../card/conflicts.js'
import { groupBy } from '../text/collect.js'
import { lineBreakOf } from '../text/lines.js'
import { type Changes, changesOf, type Passage, readPassages, withMark } from './passages.js'
import {
  changedValue,
  decidingSide,
  type Merged,
  mapThree,
  opposite,
  SIDES,
  type Three,
  VERSIONS,
} from './three-way.js'

type Disputed = Three<Passage[]>
type Part = Passage | Disputed

const isDisputed = (part: Part | undefined): part is Disputed => part !== undefined && 'ours' in part
const isIndented = ({ text }: Passage): boolean => /^\s/.test(text)
const isHeading = ({ key, section }: Passage): boolean => key === section
const isTicked = ({ text, box }: Passage): boolean => box !== undefined && text[box] !== ' '
const textOf = (passages: readonly Passage[]): string => passages.map(({ gap, text }) => gap + text).join('')
const keyOf = (passages: readonly Passage[]): string => passages.map(({ key }) => key).join('\0')

/** Each version is empty, or ends with a line break. */
export function mergeText(texts: Three<string>): Merged {
  const side = decidingSide(texts)
  if (side) return [texts[side]]
  const read = mapThree(texts, readPassages)
  const parts = new TextMerge(mapThree(read, ({ passages }) => passages)).parts()
  const lineBreak = lineBreakOf(texts.ours || texts.theirs)
  return [...written(widened(parts), lineBreak), changedValue(mapThree(read, ({ tail }) => tail))]
}

class TextMerge {
  readonly #base: readonly Passage[]
  readonly #changes: Record<Side, Changes>
  readonly #byKey: Three<ReadonlyMap<string, readonly Passage[]>>
  /** The keys of the notes and checklist items that were added so far, each with its side. */
  readonly #added = new Map<string, Side>()

  constructor(versions: Three<readonly Passage[]>) {
    this.#base = versions.base
    this.#changes = { ours: changesOf(versions.base, versions.ours), theirs: changesOf(versions.base, versions.theirs) }
    this.#byKey = mapThree(versions, (passages) => groupBy(passages, ({ key }) => key))
  }

  parts(): Part[] {
    const parts: Part[][] = []
    for (let start = 0, end = 1; ; start = end++) {
      parts.push(this.#insertedAt(start))
      if (start === this.#base.length) return parts.flat()
      for (let at = start; at < end; at++)
        for (const side of SIDES) end = Math.max(end, this.#changes[side].rewrites.get(at)?.end ?? 0)
      parts.push(this.#mergeRange(start, end))
    }
  }

  /** One passage of the base, or several that overlapping rewrites cover. */
  #mergeRange(start: number, end: number): Part[] {
    const base = this.#base.slice(start, end)
    const sides = { ours: this.#versionOf('ours', start, end), theirs: this.#versionOf('theirs', start, end) }
    const versions = { base, ours: sides.ours.passages, theirs: sides.theirs.passages }
    const after = SIDES.flatMap((side) => this.#taken(side, sides[side].added))
    const keys = mapThree(versions, keyOf)
    if (keys.ours === keys.theirs) {
      const shared = versions.ours.map((ours, index) => {
        const theirs = versions.theirs[index] as Passage
        return blend({ base: keys.ours === keys.base ? base[index] : undefined, ours, theirs })
      })
      return [...shared, ...after]
    }
    const isEdit = (side: Side): boolean => this.#changes[side].rewrites.get(start)?.isEdit ?? false
    const holds = (side: Side): boolean => {
      const other = versions[opposite(side)]
      // A tick belongs to the words that were ticked.
      if (keyOf(other) === keys.base)
        return !isEdit(side) || other.every((one, index) => isTicked(one) === isTicked(base[index] as Passage))
      // Both removed an item, and one put another in its place; or both wrote the same, and one went on.
      if (other.length === 0) return !isEdit(side) && base.every(({ kind }) => kind !== 'line')
      return keys[side].startsWith(`${keyOf(other)}\0`) && keys[side] !== keys.base
    }
    const side = decidingSide(keys)
    const winner = (side ? [side] : SIDES).find(holds)
    return [...(winner ? this.#taken(winner, versions[winner]) : [versions]), ...after]
  }

  /** `added` has the notes and items that were put into the range, which are no part of a conflict there. */
  #versionOf(side: Side, start: number, end: number): { passages: Passage[]; added: Passage[] } {
    const { kept, rewrites, insertions } = this.#changes[side]
    const [passages, added]: [Passage[], Passage[]] = [[], []]
    for (let at = start; at < end; at++) {
      const inserted = (at > start && insertions.get(at)) || []
      const list = inserted.some(({ kind }) => kind === 'line') ? passages : added
      for (const passage of inserted) list.push(passage)
      for (const passage of rewrites.get(at)?.passages ?? [kept.get(at) ?? []].flat()) passages.push(passage)
    }
    return { passages, added }
  }

  #insertedAt(at: number): Passage[] {
    const [ours = [], theirs = []] = SIDES.map((side) => this.#changes[side].insertions.get(at))
    if (ours.length === 0 || theirs.length === 0)
      return [...this.#taken('ours', ours), ...this.#taken('theirs', theirs)]
    return interleave(this.#taken('ours', ours), this.#taken('theirs', withoutShared(theirs, ours)))
  }

  /** A note or checklist item is one thing wherever it stands: the other side may have added, ticked or removed it. */
  #taken(side: Side, passages: readonly Passage[]): Passage[] {
    return passages.flatMap((passage) => {
      if (passage.kind !== 'note' && passage.box === undefined) return passage
      const all = mapThree(this.#byKey, (byKey) => byKey.get(passage.key) ?? [])
      const [[base], [other]] = [all.base, all[opposite(side)]]
      if (base) {
        const wasMoved = all.base.length === 1 && all[side].length === 1
        if (!wasMoved) return passage
        if (!other) return this.#wasReworded(opposite(side), base) ? passage : []
      } else if (!other || (passage.kind === 'item' && (other.section !== passage.section || isIndented(passage))))
        return passage
      if (this.#added.get(passage.key) === opposite(side)) return []
      this.#added.set(passage.key, side)
      return { ...blend({ base, ours: passage, theirs: other }), gap: passage.gap }
    })
  }

  #wasReworded(side: Side, passage: Passage): boolean {
    return this.#changes[side].rewrites.get(this.#base.indexOf(passage))?.isEdit ?? false
  }
}

/** One passage that both sides have, with the spacing and the tick that either has changed. */
function blend(versions: { base: Passage | undefined; ours: Passage; theirs: Passage }): Passage {
  const { base, ours, theirs } = versions
  const sideOf = (read: (passage: Passage) => string, initial?: string): Passage =>
    versions[decidingSide({ base: base ? read(base) : initial, ours: read(ours), theirs: read(theirs) }) ?? 'ours']
  const markOf = ({ text, box }: Passage): string => text.charAt(box ?? 0)
  const line = sideOf((passage) => withMark(passage, ' '))
  return { ...line, gap: sideOf(({ gap }) => gap).gap, text: withMark(line, markOf(sideOf(markOf, ' '))) }
}

/** Without the paragraphs, items and notes that the other side has added too. */
function withoutShared(passages: readonly Passage[], others: readonly Passage[]): Passage[] {
  const shared = new Set(blocksOf(others).map(keyOf))
  let isOwnSection = false
  return blocksOf(passages).flatMap((block) => {
    if (shared.has(keyOf(block)) && !isOwnSection) return []
    isOwnSection ||= block.some(isHeading)
    return block
  })
}

function blocksOf(passages: readonly Passage[]): Passage[][] {
  const blocks: Passage[][] = []
  for (const passage of passages) {
    const { gap, kind, inCode } = passage
    const last = blocks.at(-1)
    if (last && (inCode || isIndented(passage) || (gap === '' && kind === 'line'))) last.push(passage)
    else blocks.push([passage])
  }
  return blocks
}

/** Two additions in one place: a list that both have added to stays whole, and the notes come last, oldest first. */
function interleave(ours: readonly Passage[], theirs: readonly Passage[]): Passage[] {
  const split = (passages: readonly Passage[]): [text: Passage[], notes: Passage[]] => {
    const end = passages.findLastIndex(({ kind }) => kind !== 'note') + 1
    return [passages.slice(0, end), passages.slice(end)]
  }
  const [[first, ourNotes], [second, theirNotes]] = [split(ours), split(theirs)]
  const notes = [...ourNotes, ...theirNotes].sort((a, b) => timeOf(a) - timeOf(b))
  const [opening] = second
  if (opening?.kind !== 'item') return [...first, ...second, ...notes]

  // Their items go to the end of our list in the same section, or else of the list that is there already.
  const isInList = (one: Passage): boolean => one.kind === 'item' || (isIndented(one) && !one.inCode)
  const listEnd = (passages: readonly Passage[], start: number): number => {
    const end = passages.findIndex((one, index) => index >= start && !isInList(one))
    return end < 0 ? passages.length : end
  }
  const ourList = first.findIndex(({ kind, section }) => kind === 'item' && section === opening.section)
  const continuesBase = opening.follows === 'item' && !first.slice(0, ourList + 1).some(isHeading) && ourList !== 0
  if (ourList < 0 && !continuesBase) return [...first, ...second, ...notes]
  const [at, count] = [continuesBase ? 0 : listEnd(first, ourList), listEnd(second, 0)]
  const items = second.slice(0, count).with(0, opening.follows === 'item' ? opening : { ...opening, gap: '' })
  return [...first.slice(0, at), ...items, ...first.slice(at), ...second.slice(count), ...notes]
}

function timeOf({ note }: Passage): number {
  return Date.parse(note?.at ?? '') || 0
}

/** Joins conflicts that touch, and takes in the whole of a code block: markers inside one would read as an example. */
function widened(parts: readonly Part[]): Part[] {
  const result: Part[] = []
  const isInCode = (part: Part): boolean =>
    isDisputed(part) ? Object.values(part).some(([one]) => one?.inCode) : part.inCode
  const versionsOf = (part: Part): Disputed =>
    isDisputed(part) ? part : { base: [part], ours: [part], theirs: [part] }
  let block: Part[] = []
  for (const part of [...parts, undefined]) {
    if (!part || !(isInCode(part) || (isDisputed(part) && isDisputed(block.at(-1))))) {
      if (block.some(isDisputed)) {
        const all = block.map(versionsOf)
        result.push(mapThree(VERSIONS, (name) => all.flatMap((one) => one[name])))
      } else for (const one of block) result.push(one)
      block = []
    }
    if (part) block.push(part)
  }
  return result
}

function written(parts: readonly Part[], lineBreak: string): Merged {
  return parts.flatMap((part, index): Merged => {
    const above = parts[index - 1]
    if (!isDisputed(part)) {
      const needsGap = part.gap === '' && above !== undefined && !isDisputed(above) && wouldJoin(above, part)
      return [(needsGap ? lineBreak : part.gap) + part.text]
    }
    const { ours, theirs, base } = mapThree(part, textOf)
    const gap = part.ours[0]?.gap === part.theirs[0]?.gap ? (part.ours[0]?.gap ?? '') : ''
    const rest = (text: string): string => (text.startsWith(gap) ? text.slice(gap.length) : text)
    return [gap, { ours: rest(ours), theirs: rest(theirs), base: rest(base) }]
  })
}

/** Whether a passage would become a part of a note or item that it did not follow before. */
function wouldJoin(above: Passage, passage: Passage): boolean {
  if (above.kind === 'note') return passage.follows !== 'note'
  if (passage.kind === 'note') return above.text.startsWith('>')
  return above.kind === 'item' && passage.kind === 'line' && passage.follows !== 'item' && !isIndented(passage)
}
