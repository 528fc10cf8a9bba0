import { basename } from 'node:path'
import { byCodeUnit } from '../../text/words.js'
import { pathInside } from '../paths.js'
import type { SetupChange } from '../setup-change.js'
import { ATTRIBUTES } from './attributes.js'
import type { CheckedBoard } from './block.js'
import { hooksOf } from './hook.js'
import { HOOK_NAMES, type HooksDir, type Layout } from './hooks-dir.js'
import type { HookManager } from './managers.js'

export interface HookPlan {
  readonly dir: HooksDir
  /** Those that our hooks check afterwards. */
  readonly boards: readonly CheckedBoard[]
  readonly changes: readonly SetupChange[]
  /** The changed files that reach other clones only by a commit. */
  readonly toCommit: readonly string[]
  /** Hooks of the user's that cannot go back, because another has taken their place. */
  readonly stranded: readonly string[]
  /** pre-commit or lefthook, where the repository uses one. */
  readonly otherManager?: HookManager | undefined
  /** Whether lefthook goes on running our hooks once it has renamed them. */
  readonly survivesLefthook?: boolean
}

export function filesToCommit({ gitFolder }: Layout, changes: readonly SetupChange[]): string[] {
  const names: readonly string[] = [ATTRIBUTES, ...HOOK_NAMES]
  return changes
    .filter(
      ({ path, content }) => content && names.includes(basename(path)) && pathInside(gitFolder, path) === undefined,
    )
    .map(({ path }) => path)
}

/** The boards that the hooks in these folders check, with `overrides` in place of any that has the same root. */
export function boardsAt(dirs: readonly HooksDir[], overrides: readonly CheckedBoard[] = []): CheckedBoard[] {
  const boards = [...dirs.flatMap(hooksOf).flatMap((hook) => hook.block?.settings.boards ?? []), ...overrides]
  return [...new Map(boards.map((board) => [board.root, board])).values()].sort((a, b) => byCodeUnit(a.root, b.root))
}
