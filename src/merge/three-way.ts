// What every part of a merge shares: three versions in, and text with its open conflicts out.

import type { Side } from '../card/conflicts.js'
import { append, type Group } from '../text/collect.js'

export type Three<Value> = Readonly<Record<'base' | Side, Value>>

export const VERSIONS = { base: 'base', ours: 'ours', theirs: 'theirs' } as const
export const SIDES: readonly Side[] = ['ours', 'theirs']

/** Whole lines that the sides changed in two ways. */
export interface Hunk extends Readonly<Record<Side, string>> {
  /** Shown between the sides. A field needs none. */
  readonly base?: string
  /** The field that it is about. */
  readonly field?: string
  /** For the markers, where a side needs more words than its name. */
  readonly labels?: Partial<Record<Side, string>>
}

export type Merged = readonly (string | Hunk)[]

export function mapThree<From, To>({ base, ours, theirs }: Three<From>, convert: (value: From) => To): Three<To> {
  return { base: convert(base), ours: convert(ours), theirs: convert(theirs) }
}

export function opposite(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours'
}

/** The side whose value holds, unless each has changed it in its own way. */
export function decidingSide<Value>({ base, ours, theirs }: Three<Value>): Side | undefined {
  if (theirs === base || theirs === ours) return 'ours'
  return ours === base ? 'theirs' : undefined
}

/** For what is not worth a conflict, such as spacing: the changed value, and ours where both are. */
export function changedValue<Value>(values: Three<Value>): Value {
  return values[decidingSide(values) ?? 'ours']
}

/** Items by a key that is their name and, for a repeated name, its count. */
export function keyed<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Map<string, Item> {
  const counts = new Map<string, number>()
  return new Map(
    Array.from(items, (item) => {
      const name = nameOf(item)
      const count = counts.get(name) ?? 0
      counts.set(name, count + 1)
      return [count === 0 ? name : `${name}\0${count}`, item]
    }),
  )
}

/** The keys of both sides, in the order of the side that has changed it. What both add in one place has ours first. */
export function mergedOrder(maps: Three<ReadonlyMap<string, unknown>>): string[] {
  const isShared = (key: string): boolean => maps.base.has(key) && maps.ours.has(key) && maps.theirs.has(key)
  const leader = decidingSide(mapThree(maps, (map) => [...map.keys()].filter(isShared).join('\0'))) ?? 'ours'
  const added = new Map<string | undefined, Group<string>>()
  let next: string | undefined
  for (const key of [...maps[opposite(leader)].keys()].reverse()) {
    if (maps[leader].has(key)) next = key
    else append(added, next, key)
  }
  const before = (key: string | undefined): string[] => added.get(key)?.toReversed() ?? []
  return [...[...maps[leader].keys()].flatMap((key) => [...before(key), key]), ...before(undefined)]
}

export function hunksOf(merged: Merged): Hunk[] {
  return merged.filter((part) => typeof part !== 'string')
}

/** With each hunk replaced by these of its sides, in order. */
export function resolved(merged: Merged, ...sides: Side[]): string {
  return merged.map((part) => (typeof part === 'string' ? part : sides.map((side) => part[side]).join(''))).join('')
}
