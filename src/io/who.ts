import { basename } from 'node:path'
import { branchOf, type Checkout, checkoutAt } from './git/checkout.js'
import { askGit } from './git/run.js'
import { realPath } from './paths.js'

/**
 * Who acts on a board when the call does not say. Agents often share a git identity, and never a linked worktree.
 * `folder` is where the command runs: that the board lies in an agent's worktree makes nobody that agent.
 */
export function defaultActor(root: string | undefined, folder = programFolder(root)): string {
  const named = process.env.OURO_TASK_AS?.trim()
  if (named) return named
  const checkout = checkoutOf(folder)
  if (checkout && checkout.gitDir !== checkout.commonDir) return branchOf(checkout) ?? basename(checkout.gitDir)
  return askGit((checkoutOf(root) ?? checkout)?.top ?? '/', ['config', 'user.name']) || accountName()
}

/** A program or a server may be started anywhere. Outside the board's clone, its own folder says nothing of it. */
function programFolder(root: string | undefined): string | undefined {
  const [own, board] = [checkoutOf(process.cwd()), checkoutOf(root)]
  return own && board && realPath(own.commonDir) === realPath(board.commonDir) ? own.top : root
}

function checkoutOf(folder: string | undefined): Checkout | undefined {
  return folder === undefined ? undefined : checkoutAt(folder)
}

function accountName(): string {
  try {
    return process.getBuiltinModule('node:os').userInfo().username
  } catch {
    // A container may run as a user that has no name.
    return 'unknown'
  }
}
