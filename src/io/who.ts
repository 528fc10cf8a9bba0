import { basename } from 'node:path'
import { branchOf, checkoutAt } from './git/checkout.js'
import { askGit } from './git/run.js'

/** Who acts on a board when the call does not say. Agents often share a git identity, and never a linked worktree. */
export function defaultActor(root: string | undefined): string {
  const named = process.env.OURO_TASK_AS?.trim()
  if (named) return named
  const checkout = root === undefined ? undefined : checkoutAt(root)
  if (checkout && checkout.gitDir !== checkout.commonDir) return branchOf(checkout) ?? basename(checkout.gitDir)
  return askGit(checkout?.top ?? '/', ['config', 'user.name']) || accountName()
}

function accountName(): string {
  try {
    return process.getBuiltinModule('node:os').userInfo().username
  } catch {
    // A container may run as a user that has no name.
    return 'unknown'
  }
}
