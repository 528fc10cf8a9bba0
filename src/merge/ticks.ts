// Which passages of three versions are the same one. Where that is sure, its tick and its spacing merge on their own,
// and are no change to its line.

import type { Side } from '../card/conflicts.js'
import { type Group, groupBy } from '../text/collect.js'
import { type Passage, withMark } from './passages.js'
import { changedValue, decidingSide, mapThree, SIDES, type Three } from './three-way.js'

export interface Matched extends Passage {
  /** What the line merge compares. */
  readonly id: string
}

const markOf = (passage: Passage | undefined): string => passage?.box?.mark.toLowerCase() ?? ' '

export function withTicksMerged(versions: Three<readonly Passage[]>): Three<Matched[]> {
  const byKey = mapThree(versions, (passages) => groupBy(passages, ({ key }) => key))
  // Only what introduces it tells a new or repeated line from its like.
  const idOf = ({ key, intro }: Passage): string =>
    byKey.base.has(key) && Object.values(byKey).every((map) => (map.get(key)?.length ?? 0) < 2)
      ? key
      : `${key}\n\n${intro}`
  const byId = mapThree(versions, (passages) => groupBy(passages, idOf))
  const addsItems = mapThree(versions, (passages) => passages.some((one) => one.box && !byId.base.has(idOf(one))))

  const matched = new Map<Passage, Matched>()
  for (const id of new Set(Object.values(byId).flatMap((map) => [...map.keys()]))) {
    const groups = mapThree<ReadonlyMap<string, Group<Passage>>, Passage[]>(byId, (map) => map.get(id) ?? [])
    const { base, ours, theirs } = groups
    const isPaired = ours.length === theirs.length && (base.length === 0 || base.length === ours.length)
    const blends = isPaired ? ours.map((one, at) => blend(base[at], one, theirs[at] as Passage)) : [undefined]
    // An item that is gone may have been reworded or moved, and then its tick is a conflict.
    const isRemoved = (side: Side): boolean => base.length > 0 && groups[side].length === 0 && !addsItems[side]
    const isSure = !blends.includes(undefined) || SIDES.some(isRemoved)
    for (const group of [base, ours, theirs])
      for (const [at, one] of group.entries())
        matched.set(one, isSure ? { ...one, ...blends[at], id } : { ...one, id: `${id}\n\n${markOf(one)}` })
  }
  return mapThree(versions, (passages) => passages.map((one) => matched.get(one) as Matched))
}

/** Nothing where each side has put another mark in its box. */
function blend(base: Passage | undefined, ours: Passage, theirs: Passage): Partial<Passage> | undefined {
  const versions = { base, ours, theirs }
  const marker = decidingSide(mapThree(versions, markOf))
  if (!marker) return undefined
  const speller = decidingSide(mapThree(versions, (one) => one && withMark(one, ' '))) ?? 'ours'
  const text = withMark(versions[speller], versions[marker].box?.mark ?? '')
  return base ? { text, gap: changedValue({ base: base.gap, ours: ours.gap, theirs: theirs.gap }) } : { text }
}
