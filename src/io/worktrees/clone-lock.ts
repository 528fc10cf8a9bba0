import { type Write, withLock } from '../write/lock.js'
import { StateDir } from '../write/state-dir.js'
import { cloneAt } from './clone.js'

/**
 * Makes a claim wait until no other worktree of the clone is making one. The board's own lock is always taken second,
 * so the two cannot deadlock; with no other worktree, it is enough.
 */
export function withCloneLock<Result>(root: string | undefined, write: Write<Result>): Write<Result> {
  const clone = root === undefined ? undefined : cloneAt(root)
  return clone?.others.length ? withLock(new StateDir(clone.own.commonDir), () => write.sync()) : write
}
