// A checkout's place in its clone, from git's own files: asking git would cost each command more than its work does.

import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { checkoutOf, isFolder, realPath } from '../paths.js'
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
export function branchOf({ gitDir }: Pick<Checkout, 'gitDir'>): string | undefined {
  // An ordinary branch is certain from the file, and every command would pay a process for each worktree.
  const ref =
    /^ref: (refs\/heads\/[^.].*)/.exec(lineOf(join(gitDir, 'HEAD')) ?? '')?.[1] ??
    askGit(gitDir, ['--git-dir=.', 'symbolic-ref', '--quiet', 'HEAD']) ??
    // git has no command for these, and keeps them in files whatever holds its refs.
    lineOf(join(gitDir, 'rebase-merge/head-name')) ??
    lineOf(join(gitDir, 'rebase-apply/head-name'))
  return /^refs\/heads\/(.+)/.exec(ref ?? '')?.[1]
}

export function hasSeveralWorktrees({ top }: Checkout): boolean {
  const entries = askGit(top, ['worktree', 'list', '--porcelain'])?.split('\n\n') ?? []
  return entries.filter((entry) => entry.startsWith('worktree ') && !/^(?:bare|prunable)\b/m.test(entry)).length > 1
}

/** Whether each ref is a file. With any other store, such as reftable, `HEAD` only holds its place. */
export function hasRefFiles({ gitDir }: Checkout): boolean {
  return lineOf(join(gitDir, 'HEAD')) !== 'ref: refs/heads/.invalid'
}

/** One of git's one-line files, if it is there. */
export function lineOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim()
  } catch {
    return undefined
  }
}

export function isInLinkedWorktree(folder: string): boolean {
  const checkout = checkoutAt(realPath(folder))
  return checkout !== undefined && checkout.gitDir !== checkout.commonDir
}
