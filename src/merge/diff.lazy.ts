import { diffArrays } from 'diff'

/** The index pairs of a longest common subsequence. None if the lists differ in more than `most` items. */
export function commonPairs<Item>(
  before: readonly Item[],
  after: readonly Item[],
  isSame: (one: Item, other: Item) => boolean,
  most: number,
): [before: number, after: number][] {
  const pairs: [number, number][] = []
  let [from, to] = [0, 0]
  const runs = diffArrays([...before], [...after], { comparator: isSame, maxEditLength: most }) ?? []
  for (const { added, removed, count } of runs) {
    if (added) to += count
    else if (removed) from += count
    else for (let index = 0; index < count; index++) pairs.push([from++, to++])
  }
  return pairs
}
