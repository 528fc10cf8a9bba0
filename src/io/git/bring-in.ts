// git's part of `merge <branch>`. Commits go through the user's hooks.

import { RESERVED_FOLDERS } from '../../card/format.js'
import { CONFIG_FILES } from '../../config/config.js'
import { unique } from '../../text/collect.js'
import { isWithin } from '../../text/paths.js'
import { withNote } from '../system-errors.js'
import type { Checkout } from './checkout.js'
import { mergeInProgress } from './merging.js'
import { askGit, type GitOptions, gitText, timeLimit } from './run.js'
import { namesFrom } from './stopped.js'

const BOARD_MESSAGE = 'Update the board'
/** A hook may run a whole test suite. */
const withHooks = (): GitOptions => ({ seconds: timeLimit(600) })

export interface Uncommitted {
  /** From the top. */
  readonly path: string
  readonly isStaged: boolean
  readonly isUnmerged: boolean
}

export function uncommittedIn(top: string): Uncommitted[] {
  const options = ['--porcelain', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty']
  // Another repository is listed as a folder.
  return namesFrom(top, ['status', ...options])
    .filter((entry) => !entry.endsWith('/'))
    .map((entry) => ({
      path: entry.slice(3),
      isStaged: /^[^ ?]/.test(entry),
      isUnmerged: /^(?:U|.U|AA|DD)/.test(entry),
    }))
}

/** For a path from the top. A board at the top shares that folder with the rest of the project. */
export function isOfBoard(path: string, folder: string): boolean {
  return folder ? isWithin(path, folder) : [...RESERVED_FOLDERS, ...CONFIG_FILES].some((own) => isWithin(path, own))
}

/** Commits these files as they are on disk, and no others. If that fails, the index is as it was. */
export function commitFiles(top: string, paths: readonly string[]): string {
  const git = (args: readonly string[], input?: string): string => gitText(top, args, input, withHooks()).trim()
  const index = git(['write-tree'])
  const names = unique(paths)
    .map((path) => `${path}\0`)
    .join('')
  try {
    git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], names)
    // A change that was only staged is none any more.
    if (git(['write-tree']) !== git(['rev-parse', 'HEAD^{tree}']))
      git(['commit', '--quiet', '--message', BOARD_MESSAGE])
  } catch (error) {
    git(['reset', '--quiet', index, '--', ':/'])
    throw withNote(error, "the board's changes could not be committed, so nothing was merged")
  }
  return headOf(top)
}

/** Stops before the commit, unless it is a fast-forward. Gives whether there is a merge to finish. */
export function startMerge(checkout: Checkout, branch: string): boolean {
  const options = ['--no-commit', '--no-squash', '--no-autostash', '--no-overwrite-ignore', '--no-edit']
  try {
    gitText(checkout.top, ['merge', ...options, '--end-of-options', branch], undefined, withHooks())
  } catch (error) {
    if (!mergeInProgress(checkout)) throw error
  }
  return mergeInProgress(checkout) !== undefined
}

export function commitMerge(top: string): string {
  try {
    // Without an editor, git would keep its comment on the conflicts in the message.
    gitText(top, ['commit', '--quiet', '--no-edit', '--cleanup=strip'], undefined, withHooks())
  } catch (error) {
    throw withNote(error, 'the merge is staged, and "git commit --no-edit" concludes it')
  }
  return headOf(top)
}

/** The files that git could not merge by itself. A git before 2.38 cannot tell without trying. */
export function foreseenConflicts(top: string, commit: string): string[] {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', 'HEAD', commit]
  return (
    askGit(top, args, undefined, { exitCodes: [0, 1] })
      ?.split('\0')
      .slice(1, -1) ?? []
  )
}

export function headOf(top: string): string {
  return gitText(top, ['rev-parse', 'HEAD']).trim()
}
