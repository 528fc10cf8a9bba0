// The notes of a body, merged as a set.

import type { NotePassage } from './passages.js'
import { changedValue, keyed, mapThree, type Three } from './three-way.js'

type Entry = readonly [key: string, note: NotePassage]

const timeOf = ({ at }: NotePassage): number => Date.parse(at) || 0

/** Oldest first. Those of one moment keep the order that a side gave them, and it does not matter which side is ours. */
export function mergeNotes(versions: Three<readonly NotePassage[]>): NotePassage[] {
  const maps = mapThree(versions, (notes) => keyed(notes, ({ at, by, text }) => `${at}\n${by}\n${text}`))
  const isKept = ([key]: Entry): boolean => !maps.base.has(key) || (maps.ours.has(key) && maps.theirs.has(key))
  const { ours, theirs } = mapThree(maps, (map) =>
    [...map]
      .filter(isKept)
      .sort(([, a], [, b]) => timeOf(a) - timeOf(b))
      .reverse(),
  )
  const isFirst = ([key, note]: Entry, [otherKey, other]: Entry): boolean => {
    if (timeOf(note) !== timeOf(other)) return timeOf(note) < timeOf(other)
    const [isShared, isOtherShared] = [maps.theirs.has(key), maps.ours.has(otherKey)]
    return isShared === isOtherShared ? key < otherKey : isOtherShared
  }

  const merged = new Map<string, NotePassage>()
  while (ours.length + theirs.length > 0) {
    const [mine, other] = [ours.at(-1), theirs.at(-1)]
    const [key, note] = (mine && (!other || isFirst(mine, other)) ? ours : theirs).pop() as Entry
    const before = changedValue(mapThree(maps, (map) => (map.get(key) ?? note).before))
    if (!merged.has(key)) merged.set(key, { ...note, before })
    for (const rest of [ours, theirs]) while (merged.has(rest.at(-1)?.[0] ?? '')) rest.pop()
  }
  return [...merged.values()]
}
