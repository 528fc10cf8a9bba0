// The one board, as every operation gets it.

import type { Board } from '../board/board.js'
import { slugOf } from '../board/names.js'
import { now } from '../io/clock.js'
import { readParallel } from '../io/worktrees/read-parallel.js'
import { outdatedNews } from '../report/sync.js'
import { whereOf } from '../tasks/read/elsewhere.js'
import { type Remark, type ValueContext, valueContext } from '../tasks/write/values.js'
import { truncatedList } from '../text/words.js'
import type { Parallel } from '../view/source.js'
import type { Context } from './operation.js'

export interface ViewOptions {
  /** This checkout alone. */
  readonly here?: boolean | undefined
  readonly isForClaim?: boolean
}

/** `board` is this checkout's. For a write, take it under the lock. */
export function taskViewOf(
  context: Context,
  board: Board,
  options: ViewOptions = {},
): ValueContext & { readonly remarks: Remark[] } {
  const view = valueContext({ board, now: now(), parallel: parallelOf(context, options) }, () => context.who())
  context.views.splice(1, 1, view)
  return view
}

export function parallelOf(context: Context, { here, isForClaim }: ViewOptions): Parallel | undefined {
  const { root } = context.workspace()
  const parallel = root === undefined || here ? undefined : readParallel(root, isForClaim)
  if (isForClaim && parallel?.isHiddenHere)
    context.warn('other checkouts will not see a claim made here, as this one has commits from outside')
  for (const cause of parallel?.unread ?? []) context.warn(`claims may be missing: ${cause}`)
  for (const { place, damaged } of parallel?.sources ?? [])
    if (damaged.length > 0)
      context.warn(`damaged ${whereOf(place)}, and shown as last readable there: ${truncatedList(damaged.map(slugOf))}`)
  const outdated = context.isRead && parallel?.shared && outdatedNews(parallel.shared, now().time)
  if (outdated) context.warn(outdated)
  return parallel
}
