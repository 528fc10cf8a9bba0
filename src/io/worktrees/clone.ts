// A clone's worktrees and branches, from git's own files: one call to git would cost more than all of this.

import { readdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { branchOf, type Checkout, checkoutAt, lineOf } from '../git/checkout.js'
import { askGit, gitText } from '../git/run.js'
import { isFolder, realPath, relativePath } from '../paths.js'
import { bestEffort, namesIn } from '../write/entries.js'

const OBJECT_ID = /^[0-9a-f]{40,64}$/

export interface Worktree extends Checkout {
  /** Where its board is, or would be. */
  readonly root: string
}

export interface Clone {
  readonly own: Worktree
  /** The task root, from the top of any worktree. */
  readonly folder: string
  /** The other worktrees that are on disk, the main one first. */
  readonly others: readonly Worktree[]
}

/** The clone that holds a task root, which is a real path. */
export function cloneAt(root: string): Clone | undefined {
  const checkout = checkoutAt(root)
  if (!checkout || !isFolder(checkout.commonDir)) return undefined
  const [gitDir, commonDir] = [realPath(checkout.gitDir), realPath(checkout.commonDir)]
  const folder = relativePath(checkout.top, root)
  const linked = namesIn(join(commonDir, 'worktrees')).map((name) => join(commonDir, 'worktrees', name))
  const others = [commonDir, ...linked.sort()]
    .filter((other) => other !== gitDir)
    .flatMap((other) => bestEffort(() => worktreeOf(other, commonDir, folder)) ?? [])
    // Worktrees may share one board through a symbolic link.
    .filter((other) => other.root !== root)
  return { own: { top: checkout.top, gitDir, commonDir, root }, folder, others }
}

/** Nothing for a bare repository, or a worktree that was deleted and not yet pruned. */
function worktreeOf(gitDir: string, commonDir: string, folder: string): Worktree | undefined {
  const top =
    gitDir === commonDir ? mainTopOf(commonDir) : dirname(resolve(gitDir, lineOf(join(gitDir, 'gitdir')) ?? ''))
  const found = top === undefined ? undefined : checkoutAt(top)
  if (!found || found.top !== top || realPath(found.gitDir) !== gitDir) return undefined
  return { top, gitDir, commonDir, root: realPath(join(top, folder)) }
}

function mainTopOf(commonDir: string): string | undefined {
  const config = ['config', 'config.worktree'].map((name) => lineOf(join(commonDir, name))).join('\n')
  if (/^\s*bare\s*=\s*true/im.test(config)) return undefined
  if (basename(commonDir) === '.git') return dirname(commonDir)
  // A submodule's git directory names its checkout.
  const named = /^\s*worktree\s*=\s*(.+)/im.exec(config)?.[1]
  return named && resolve(commonDir, named.trim())
}

/** Each local branch's last commit. */
export function branchesOf({ top, commonDir }: Checkout): Map<string, string> {
  const parse = (lines = ''): [string, string][] =>
    Array.from(lines.matchAll(/^(\w+) refs\/heads\/(.+)$/gm), ([, id = '', name = '']) => [name, id])
  if (hasReftable(commonDir))
    return new Map(parse(gitText(top, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads'])))
  // The loose ones are read first, as git packs a branch before it removes its file.
  const loose = looseBranches(join(commonDir, 'refs/heads'), '')
  return new Map([...parse(lineOf(join(commonDir, 'packed-refs'))), ...loose])
}

function looseBranches(heads: string, prefix: string): [string, string][] {
  const entries = bestEffort(() => readdirSync(join(heads, prefix), { withFileTypes: true })) ?? []
  return entries.flatMap((entry): [string, string][] => {
    const name = prefix + entry.name
    if (entry.isDirectory()) return looseBranches(heads, `${name}/`)
    const id = name.endsWith('.lock') ? '' : (lineOf(join(heads, name)) ?? '')
    return OBJECT_ID.test(id) ? [[name, id]] : []
  })
}

/** The commit that is checked out; none before the first. */
export function headOf(checkout: Checkout, branches: ReadonlyMap<string, string>): string | undefined {
  const { top, gitDir, commonDir } = checkout
  if (hasReftable(commonDir)) return askGit(top, ['rev-parse', '--quiet', '--verify', 'HEAD'])
  const head = lineOf(join(gitDir, 'HEAD')) ?? ''
  return OBJECT_ID.test(head) ? head : branches.get(branchOf(checkout) ?? '')
}

function hasReftable(commonDir: string): boolean {
  return isFolder(join(commonDir, 'reftable'))
}

/** For a server: the other task roots, and the folders in which git notes a commit, a branch or a worktree. */
export function watchedBy(root: string): { roots: string[]; gitFolders: string[] } {
  const clone = cloneAt(root)
  if (!clone) return { roots: [], gitFolders: [] }
  const { own, others } = clone
  const branchFolders = [...branchesOf(own).keys()].map((name) => dirname(join('refs/heads', name)))
  const shared = ['', 'worktrees', 'reftable', 'refs/heads', ...branchFolders].map((name) => join(own.commonDir, name))
  return {
    roots: others.map((other) => other.root).filter(isFolder),
    gitFolders: [...new Set([...shared, ...[own, ...others].map(({ gitDir }) => gitDir)])].filter(isFolder),
  }
}
