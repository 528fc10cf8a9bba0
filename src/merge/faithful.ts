// Whether a merged body says what its authors said. The merge is judged by its result, read again, and not trusted.

import { groupBy } from '../text/collect.js'
import { type Passage, readPassages } from './passages.js'
import { mapThree, opposite, SIDES, type Three } from './three-way.js'
import type { Matched } from './ticks.js'

/** Each line stands under the headings, lead-ins and items that it had in the version that it is from. */
export function keepsPlaces(merged: readonly Matched[], text: string, versions: Three<readonly Matched[]>): boolean {
  const { passages } = readPassages(text)
  // A code block may have the lines of both sides.
  const placeOf = ({ key, kind }: Passage): string => (kind === 'code' ? key.replace(/[^\0]*$/, '') : key)
  const old = new Set(versions.base.map(({ id }) => id))
  const intros = mapThree(versions, (own) => groupBy(own, ({ intro }) => intro))
  const authored = mapThree(versions, (own) => new Set(own.map(({ id }) => id)))
  const remaining = new Set(passages.map(({ intro }) => intro))
  /** The other side has given the whole list or paragraph another introduction, and that is no list of its own. */
  const isReworded = ({ id, intro }: Matched, now: string): boolean =>
    !remaining.has(intro) &&
    SIDES.some(
      (side) =>
        authored[side].has(id) &&
        !intros[side].has(now) &&
        (intros[opposite(side)].get(now)?.some((one) => old.has(one.id)) ?? true),
    )
  return (
    passages.length === merged.length &&
    merged.every((one, at) => {
      const now = passages[at] as Passage
      if (placeOf(now) !== placeOf(one)) return false
      return now.intro === one.intro || old.has(one.id) || isReworded(one, now.intro)
    })
  )
}

/** Each line is there as often as the sides want it: a diff can double one that both have moved, or drop a repeated one. */
export function keepsCounts(
  merged: readonly Matched[],
  versions: Three<readonly Matched[]>,
  disputed: ReadonlySet<string>,
): boolean {
  const byId = mapThree(versions, (own) => groupBy(own, ({ id }) => id))
  const found = groupBy(merged, ({ id }) => id)
  return Object.values(versions).every((own) =>
    own.every(({ id, kind }) => {
      if (kind === 'code' || disputed.has(id)) return true
      const { base, ours, theirs } = mapThree(byId, (map) => map.get(id)?.length ?? 0)
      const [fewer, more] = [Math.min(ours, theirs), Math.max(ours, theirs)]
      const wanted = fewer >= base ? more : more <= base ? fewer : ours + theirs - base
      return (found.get(id)?.length ?? 0) === wanted
    }),
  )
}
