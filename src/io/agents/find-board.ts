// Which board an entry means, from wherever its agent runs it.

import { basename, dirname, join, relative } from 'node:path'
import { COLLECTIONS } from '../../card/format.js'
import { type Checkout, checkoutAt } from '../git/checkout.js'
import { askGit } from '../git/run.js'
import { realPath } from '../paths.js'
import { findRoot, rootAt } from '../root.js'

/** Where the board is, or should be, that has this path from the top of the project that holds `folder`. */
export function projectBoard(board: string, folder: string): string {
  const checkouts = checkoutsAround(folder)
  // A submodule may lead on to the board above it. A worktree never does: that board is another branch's.
  const own = checkouts.find(({ top, gitDir, commonDir }) => gitDir !== commonDir || rootAt(join(top, board)))
  const top = (own ?? checkouts[0])?.top
  if (top !== undefined) return join(top, board)
  const exact = join(folder, board)
  return rootAt(exact) ?? findRoot(folder) ?? exact
}

/** The same board in the worktree that holds `folder`, if that is a worktree of the same clone. */
export function worktreeBoard(root: string, folder: string): string {
  const real = realPath(root)
  const [home, worktree] = [checkoutAt(real), worktreeAround(root, folder)]
  if (!home || !worktree) return root
  const path = relative(home.top, real)
  const own = join(worktree.top, path)
  return rootAt(own) ? own : (sharedBoard(worktree, path) ?? own)
}

/** The worktree of a board's clone that holds `folder`. */
export function worktreeAround(root: string, folder: string): Checkout | undefined {
  const home = checkoutAt(realPath(root))
  return home && checkoutsAround(folder).find(({ commonDir }) => realPath(commonDir) === realPath(home.commonDir))
}

/** A board that git ignores is in the main checkout alone, and serves every worktree. */
function sharedBoard({ commonDir }: Checkout, path: string): string | undefined {
  const main = dirname(realPath(commonDir))
  const root = basename(commonDir) === '.git' ? rootAt(join(main, path)) : undefined
  const isIgnored = root && askGit(main, ['check-ignore', '--quiet', '--', join(root, COLLECTIONS[0])]) !== undefined
  return isIgnored ? root : undefined
}

/** The innermost first. */
function checkoutsAround(folder: string): Checkout[] {
  const checkout = checkoutAt(realPath(folder))
  if (!checkout) return []
  const above = dirname(checkout.top)
  return [checkout, ...(above === checkout.top ? [] : checkoutsAround(above))]
}
