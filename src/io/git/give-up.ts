// Ends a merge, rebase, cherry-pick or revert. git's own `--abort` also throws away whatever was added to the index.

import { parseRawDiff, RAW_DIFF } from './raw-diff.js'
import { askGit, gitText } from './run.js'
import type { Start } from './stopped.js'

export interface GivenUp {
  /** A tree with the files that were put back, as they were just before. */
  readonly kept: string
  /** An autostash that could not be applied, and is in the list of stashes. */
  readonly stashed: string | undefined
}

/** Puts back the files that git has changed, and no others. `unstaged` are more paths whose staging is the merge's. */
export function giveUp(top: string, start: Start, unstaged: ReadonlySet<string>): GivenUp {
  const { kind, commit, branch, autostash, changed } = start
  const git = (args: readonly string[], input?: string): string => gitText(top, args, input).trim()
  const staged = start.allowsStaged ? parseRawDiff(gitText(top, ['diff-index', '--cached', ...RAW_DIFF, 'HEAD'])) : []
  const stillStaged = staged.flatMap(({ path, before, after, isUnmerged }) =>
    isUnmerged || changed.has(path) || unstaged.has(path)
      ? []
      : `${after?.mode ?? 0} ${(after ?? before)?.id}\t${path}\0`,
  )

  // With only git's changes in the index, going from it to the commit touches nothing else.
  git(['reset', '--quiet', commit, '--', ':/'])
  const asOnDisk = ['--add', '--remove', '--replace', '--ignore-skip-worktree-entries', '-z', '--stdin']
  git(['update-index', ...asOnDisk], Array.from(changed, (path) => `${path}\0`).join(''))
  const kept = git(['write-tree'])
  git(['read-tree', '-m', '-u', kept, commit])
  if (stillStaged.length > 0) git(['update-index', '-z', '--index-info'], stillStaged.join(''))

  git([kind === 'squash' ? 'merge' : kind, '--quit'])
  if (branch) git(['symbolic-ref', '-m', 'merge --abort', 'HEAD', branch])
  // It also removes the rest of git's state. A rebase has not moved its branch yet.
  git(['reset', '--quiet', '--soft', branch ?? commit])
  return { kept, stashed: autostash && !popStash(top, autostash) ? autostash : undefined }
}

/** `--quit` has put it on top of the stashes. git's `--abort` would not stage again what was staged. */
function popStash(top: string, stash: string): boolean {
  const isOnTop = askGit(top, ['rev-parse', '--quiet', '--verify', 'refs/stash']) === stash
  return isOnTop && askGit(top, ['stash', 'pop', '--quiet', '--index']) !== undefined
}
