// Where a clone's worktrees are on disk. A lock needs that afresh at each attempt, so it starts no git.

import { basename, dirname, join, resolve } from 'node:path'
import { type Checkout, checkoutAt, lineOf } from '../git/checkout.js'
import { isFolder, realPath, relativePath } from '../paths.js'
import { bestEffort, namesIn } from '../write/entries.js'
import { CacheFile } from './cache.js'

export interface Clone {
  readonly own: Checkout
  /** The task root, as a real path and from the top. */
  readonly root: string
  readonly folder: string
  /** The other worktrees that are on disk, the main one first. */
  readonly others: readonly Checkout[]
}

/** The clone that holds a task root, which is a real path. */
export function cloneAt(root: string): Clone | undefined {
  const checkout = checkoutAt(root)
  if (!checkout || !isFolder(checkout.commonDir)) return undefined
  const own = { top: checkout.top, gitDir: realPath(checkout.gitDir), commonDir: realPath(checkout.commonDir) }
  const { gitDir, commonDir } = own
  const folder = relativePath(own.top, root)
  // git does not know where a checkout with a separate git directory is, or one that was moved by hand.
  if (topOf(gitDir, commonDir) !== own.top) topFile(gitDir).write('', own.top)
  const linked = namesIn(join(commonDir, 'worktrees')).map((name) => join(commonDir, 'worktrees', name))
  const others = [commonDir, ...linked.sort()].flatMap((other) => {
    const top = other === gitDir ? undefined : topOf(other, commonDir)
    // Worktrees may share one board through a symbolic link.
    return top === undefined || realPath(join(top, folder)) === root ? [] : { top, gitDir: other, commonDir }
  })
  return { own, root, folder, others }
}

const topFile = (gitDir: string): CacheFile<string> => new CacheFile(gitDir, 'top', '')

/** Nothing for a bare repository, or a worktree that was deleted and not yet pruned. */
function topOf(gitDir: string, commonDir: string): string | undefined {
  const isIts = (top: string | undefined): boolean => {
    const found = top === undefined ? undefined : bestEffort(() => checkoutAt(top))
    return found !== undefined && found.top === top && realPath(found.gitDir) === gitDir
  }
  const linked = (): string => dirname(resolve(gitDir, lineOf(join(gitDir, 'gitdir')) ?? ''))
  const usual =
    gitDir !== commonDir ? linked() : basename(gitDir) === '.git' && !isBare(gitDir) ? dirname(gitDir) : undefined
  return isIts(usual) ? usual : [topFile(gitDir).read('')].find(isIts)
}

function isBare(commonDir: string): boolean {
  return ['config', 'config.worktree'].some((name) => /^\s*bare\s*=\s*true/im.test(lineOf(join(commonDir, name)) ?? ''))
}
