// What a team's clones have published of one board. Each clone writes only its own part.

import { stemAt } from '../board/places.js'
import type { Changes } from '../io/worktrees/changes.js'
import { unique } from '../text/collect.js'

/** What one branch or worktree of a clone has changed: a source, as another clone reads it. */
export interface Layer extends Changes {
  /** Stays the same for as long as its place does, so that a push sends only what is new. */
  readonly key: string
  readonly branch: string | null
  readonly name: string
  readonly isMain: boolean
  /** The hour of its last commit, in milliseconds. */
  readonly time: number
  /** The commit that holds these cards. None for what is not committed. */
  readonly tip: string | null
}

export interface Publication {
  readonly id: string
  /** Made by chance for each push. A clone knows its own part by it, which a copy of the clone then cannot. */
  readonly stamp: string
  /** Rises with each version of this part. */
  readonly count: number
  readonly user: string
  /** The default branch's commit that its layers were compared with. */
  readonly trunk: string | null
  /** Each one's `before` is on the default branch or in an earlier one. */
  readonly layers: readonly Layer[]
}

export interface Published {
  /** Made by chance when the ref is created. With `number` it shows a ref that was deleted or set back. */
  readonly series: string
  readonly number: number
  /** How many commits lead to this one. */
  readonly depth: number
  readonly clones: readonly Publication[]
}

export const NOTHING_PUBLISHED: Published = { series: '', number: 0, depth: 0, clones: [] }

export function follows(later: Published, earlier: Published): boolean {
  return later.series === earlier.series && later.number > earlier.number
}

/** With what the remote has lost, so that its claims still hold. */
export function withRestored(fetched: Published, lost: readonly Publication[]): Published {
  const clones = new Map(fetched.clones.map((one) => [one.id, one]))
  for (const one of lost) if (one.count > (clones.get(one.id)?.count ?? -1)) clones.set(one.id, one)
  return { ...fetched, clones: [...clones.values()] }
}

export function stemsOf({ before, after, damaged }: Changes): string[] {
  return unique([...[...before, ...after].map(([path]) => stemAt(path)), ...damaged])
}

export function withoutCards<Some extends Changes>(changes: Some, stems: ReadonlySet<string>): Some {
  const isKept = ([path]: readonly [string, string]): boolean => !stems.has(stemAt(path))
  return {
    ...changes,
    before: changes.before.filter(isKept),
    after: changes.after.filter(isKept),
    damaged: changes.damaged.filter((stem) => !stems.has(stem)),
  }
}

export function hasCards(changes: Changes): boolean {
  return stemsOf(changes).length > 0
}

/** A commit that changes no card is no news. */
export function areSameLayers(some: readonly Layer[], others: readonly Layer[]): boolean {
  const textOf = (layers: readonly Layer[]): string =>
    JSON.stringify(
      layers.map(({ key, branch, name, isMain, time, before, after, damaged }) => [
        [key, branch, name, isMain, time],
        ...[before, after, damaged].map((list) => list.toSorted()),
      ]),
    )
  return textOf(some) === textOf(others)
}
