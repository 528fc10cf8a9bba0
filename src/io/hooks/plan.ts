import { byCodeUnit } from '../../text/words.js'
import type { GuardedBoard } from './block.js'
import type { Change } from './change.js'
import { hooksOf } from './hook.js'
import type { Site } from './site.js'

export interface HookPlan {
  readonly site: Site
  /** Those that are guarded afterwards. */
  readonly boards: readonly GuardedBoard[]
  readonly changes: readonly Change[]
  /** Hooks of the user's that cannot go back, because another has taken their place. */
  readonly stranded: readonly string[]
}

/** The boards that the hooks at these sites guard, with `overrides` in place of any that has the same root. */
export function boardsAt(sites: readonly Site[], overrides: readonly GuardedBoard[] = []): GuardedBoard[] {
  const boards = [...sites.flatMap(hooksOf).flatMap((hook) => hook.block?.settings.boards ?? []), ...overrides]
  return [...new Map(boards.map((board) => [board.root, board])).values()].sort((a, b) => byCodeUnit(a.root, b.root))
}
