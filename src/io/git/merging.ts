// The merge, squash, rebase, cherry-pick or revert that a checkout is in the middle of.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { MergeKind } from '../../merge/contract.js'
import { type Checkout, lineOf } from './checkout.js'
import { askGit, gitText } from './run.js'

export interface Merging {
  readonly kind: MergeKind
  /** The commits that are brought in. Only an octopus merge has several. */
  readonly commits: readonly string[]
}

/** What is merged. There is no base for unrelated histories, and more than one where branches have merged each other. */
export interface MergeCommits {
  readonly bases: readonly string[]
  readonly ours: string
  /** None for the revert of a first commit. */
  readonly theirs: string | undefined
}

const COMMIT_ID = /\b[0-9a-f]{40,64}\b/g

/** It starts no process, unless the refs are not in files. */
export function mergeInProgress({ top, gitDir, commonDir }: Checkout): Merging | undefined {
  const file = (name: string): string | undefined => lineOf(join(gitDir, name))
  const has = (name: string): boolean => existsSync(join(gitDir, name))
  const isReftable = existsSync(join(commonDir, 'reftable'))
  const ref = (name: string): string | undefined =>
    isReftable ? askGit(top, ['rev-parse', '--quiet', '--verify', name]) : file(name)
  const sources: [MergeKind, () => string | undefined][] = [
    ['merge', () => file('MERGE_HEAD') ?? commitsInEnvironment()],
    // git leaves this ref behind when a rebase ends.
    ['rebase', () => (has('rebase-merge') || has('rebase-apply') ? ref('REBASE_HEAD') : undefined)],
    ['cherry-pick', () => ref('CHERRY_PICK_HEAD')],
    ['revert', () => ref('REVERT_HEAD')],
    ['squash', () => /^commit .*/m.exec(file('SQUASH_MSG') ?? '')?.[0]],
  ]
  for (const [kind, read] of sources) {
    const commits = read()?.match(COMMIT_ID)
    if (commits) return { kind, commits }
  }
  return undefined
}

/** For a merge driver, which runs before git has recorded anything. A cherry-pick or revert leaves no trace by then. */
export function incomingCommit({ gitDir }: Checkout): string | undefined {
  const lastStep = lineOf(join(gitDir, 'rebase-merge/done'))?.split('\n').at(-1)
  return (commitsInEnvironment() || lastStep)?.match(COMMIT_ID)?.[0]
}

/** While `git merge` runs, only its environment names the other commits. */
function commitsInEnvironment(): string {
  return Object.keys(process.env)
    .flatMap((name) => /^GITHEAD_(\w+)$/i.exec(name)?.[1]?.toLowerCase() ?? [])
    .join(' ')
}

export function commitsOf(top: string, kind: MergeKind, commit: string, ours = 'HEAD'): MergeCommits {
  if (kind === 'merge' || kind === 'squash') return { bases: mergeBases(top, ours, commit), ours, theirs: commit }
  const parent = askGit(top, ['rev-parse', '--quiet', '--verify', `${commit}^`])
  if (kind === 'revert') return { bases: [commit], ours, theirs: parent }
  return { bases: parent ? [parent] : [], ours, theirs: commit }
}

/** The merge commits since a commit that have a file below `folder` which neither parent had like that. */
export function mergesSince(top: string, since: string, folder: string): { commit: string; parents: string[] }[] {
  const listing = askGit(top, [
    'rev-list',
    '--min-parents=2',
    '--max-parents=2',
    '--parents',
    '--end-of-options',
    `${since}..HEAD`,
  ])
  if (!listing) return []
  const merges = listing.split('\n').map((line) => line.split(' '))
  const input = merges.map(([commit]) => `${commit}\n`).join('')
  const args = ['diff-tree', '--stdin', '-r', '-c', '--raw', '--no-renames', '--', `:(literal)${folder || '.'}`]
  const mixed = new Set(gitText(top, args, input).match(/^\w+(?=\n::)/gm))
  return merges.flatMap(([commit = '', ...parents]) => (mixed.has(commit) ? { commit, parents } : []))
}

export function mergeBases(top: string, one: string, other: string): string[] {
  return askGit(top, ['merge-base', '--all', one, other])?.split('\n') ?? []
}
