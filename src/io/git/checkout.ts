// A checkout's place in its clone, from git's own files: asking git would cost each command more than its work does.

import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { checkoutOf, isFolder } from '../paths.js'
import { askGit } from './run.js'

export interface Checkout {
  readonly top: string
  /** Its own git directory, and the one that all worktrees of the clone share. */
  readonly gitDir: string
  readonly commonDir: string
}

/** The checkout that holds a folder. */
export function checkoutAt(folder: string): Checkout | undefined {
  const top = checkoutOf(folder)
  if (top === undefined) return undefined
  const dotGit = join(top, '.git')
  const pointer = isFolder(dotGit) ? dotGit : /^gitdir: (.+)/.exec(lineOf(dotGit) ?? '')?.[1]
  if (pointer === undefined) return undefined
  const gitDir = resolve(top, pointer)
  return { top, gitDir, commonDir: resolve(gitDir, lineOf(join(gitDir, 'commondir')) ?? '.') }
}

/** Also while it is being rebased. Nothing for a detached HEAD. */
export function branchOf({ top, gitDir }: Pick<Checkout, 'top' | 'gitDir'>): string | undefined {
  for (const file of ['HEAD', 'rebase-merge/head-name', 'rebase-apply/head-name']) {
    const branch = /refs\/heads\/(.+)/.exec(lineOf(join(gitDir, file)) ?? '')?.[1]
    // With reftable, the file only holds its place.
    if (branch === '.invalid') return askGit(top, ['symbolic-ref', '--quiet', '--short', 'HEAD'])
    if (branch) return branch
  }
  return undefined
}

/** One of git's one-line files, if it is there. */
export function lineOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim()
  } catch {
    return undefined
  }
}
