// Which board an entry means, from wherever its agent runs it.

import { dirname, join, relative } from 'node:path'
import { type Checkout, checkoutAt } from '../git/checkout.js'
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
  const home = checkoutAt(real)
  if (!home) return root
  const clone = realPath(home.commonDir)
  const worktree = checkoutsAround(folder).find(({ commonDir }) => realPath(commonDir) === clone)
  return worktree ? join(worktree.top, relative(home.top, real)) : root
}

/** The innermost first. */
function checkoutsAround(folder: string): Checkout[] {
  const checkout = checkoutAt(realPath(folder))
  if (!checkout) return []
  const above = dirname(checkout.top)
  return [checkout, ...(above === checkout.top ? [] : checkoutsAround(above))]
}
