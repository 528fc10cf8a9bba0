// The passages of a body, merged by diff3, and those of its conflicts that need no question.

import { diff3Merge, diff3MergeRegions } from 'node-diff3'
import { mapThree, SIDES, type Three } from './three-way.js'
import type { Matched } from './ticks.js'

export type Disputed = Three<readonly Matched[]>
export type Part = Matched | Disputed

export const isDisputed = (part: Part): part is Disputed => 'ours' in part

export function diff3(versions: Disputed): Part[] {
  const ids = mapThree(versions, (passages) => passages.map(({ id }) => id))
  return diff3MergeRegions(ids.ours, ids.base, ids.theirs).flatMap((region): Part[] => {
    if (!region.stable) {
      const base = versions.base.slice(region.oStart, region.oStart + region.oLength)
      const ours = versions.ours.slice(region.aStart, region.aStart + region.aLength)
      const theirs = versions.theirs.slice(region.bStart, region.bStart + region.bLength)
      return ours.length === theirs.length && commonStart(ours, theirs) === ours.length
        ? ours
        : [{ base, ours, theirs }]
    }
    const source = { a: versions.ours, o: versions.base, b: versions.theirs }[region.buffer]
    return source.slice(region.bufferStart, region.bufferStart + region.bufferLength)
  })
}

/** Two changes that only touch are both made, and two additions in one place are both kept. */
export function settled(disputed: Disputed): Part[] {
  const { base } = disputed
  const [first, second] = SIDES.map((side) => changeTo(base, disputed[side])).sort(
    (a, b) => a.start - b.start || a.end - b.end,
  ) as [Change, Change]
  const around = (...parts: Part[]): Part[] => [...base.slice(0, first.start), ...parts, ...base.slice(second.end)]

  const replaced = first.end - first.start
  if (first.start === second.start && first.end === second.end) {
    // Both wrote the same in place of something, and went on in their own ways.
    if (commonStart(first.passages, second.passages) >= replaced)
      return around(...bothAdded(first.passages, second.passages))
  } else if (first.end <= second.start)
    return around(...first.passages, ...base.slice(first.end, second.start), ...second.passages)
  return [mergedCode(disputed) ?? disputed]
}

/** One conflict, from the first passage in which the sides differ to the last. */
export function wholeConflict(versions: Disputed): Part[] {
  const { base, ours, theirs } = versions
  const { start, end, passages } = changeTo(ours, theirs)
  const [above, below] = [ours.slice(0, start), ours.slice(end)]
  const shared = new Set([...above, ...below].map(({ id }) => id))
  const disputed = { base: base.filter(({ id }) => !shared.has(id)), ours: ours.slice(start, end), theirs: passages }
  return start === end && passages.length === 0 ? [...ours] : [...above, disputed, ...below]
}

/** What a side has in place of a range of the base. */
interface Change {
  readonly start: number
  readonly end: number
  readonly passages: readonly Matched[]
}

function changeTo(base: readonly Matched[], side: readonly Matched[]): Change {
  const start = commonStart(base, side)
  const after = commonStart(base.slice(start).reverse(), side.slice(start).reverse())
  return { start, end: base.length - after, passages: side.slice(start, side.length - after) }
}

function commonStart(one: readonly Matched[], other: readonly Matched[]): number {
  const end = one.findIndex(({ id }, at) => id !== other[at]?.id)
  return end < 0 ? one.length : end
}

/** What belongs further in goes first, so that it stays with what is above. It does not matter which side is ours. */
function bothAdded(one: readonly Matched[], other: readonly Matched[]): readonly Matched[] {
  if (contains(one, other)) return one
  if (contains(other, one)) return other
  const shared = commonStart(one, other)
  const [first = [], second = []] = [one, other]
    .map((passages) => passages.slice(shared))
    .sort(([a], [b]) => ((a?.id ?? '') < (b?.id ?? '') ? -1 : 1))
    .map((passages) => passages.reverse())
  const rankOf = (passage: Matched | undefined): number =>
    passage ? passage.depth * 3 + (passage.kind === 'item' ? 1 : passage.continues ? 2 : 0) : -Infinity
  const result = one.slice(0, shared)
  while (first.length + second.length > 0) {
    const [next, rival] = [first.at(-1), second.at(-1)]
    if (next?.id === rival?.id) second.pop()
    result.push((rankOf(next) >= rankOf(rival) ? first : second).pop() as Matched)
  }
  return result
}

function contains(whole: readonly Matched[], part: readonly Matched[]): boolean {
  return whole.reduce((found, { id }) => (part[found]?.id === id ? found + 1 : found), 0) === part.length
}

/** One code block that was changed in two places. A conflict takes in all of it: markers inside would read as code. */
function mergedCode(disputed: Disputed): Matched | undefined {
  const [ours] = disputed.ours
  if (!ours || !Object.values(disputed).every(([one, more]) => one?.kind === 'code' && !more)) return undefined
  const lines = mapThree(disputed, ([one]) => one?.text.split(/(?<=\n)/) ?? [])
  const regions = diff3Merge(lines.ours, lines.base, lines.theirs)
  return regions.every(({ ok }) => ok) ? { ...ours, text: regions.flatMap(({ ok }) => ok).join('') } : undefined
}
