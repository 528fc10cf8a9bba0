// The merge, squash, rebase, cherry-pick or revert that a checkout is in the middle of.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { TRASH } from '../../card/format.js'
import type { MergeKind } from '../../merge/contract.js'
import { unique } from '../../text/collect.js'
import { nameOf } from '../../text/paths.js'
import { type Checkout, hasRefFiles, lineOf } from './checkout.js'
import { parseRawLog, RAW_DIFF } from './raw-diff.js'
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

const REBASE_FOLDERS = ['rebase-merge', 'rebase-apply']
/** What a stopped operation leaves in the git directory, whatever holds the refs. A squash leaves the last. */
const STATE_FILES = ['MERGE_HEAD', ...REBASE_FOLDERS, 'SQUASH_MSG']
const PICK_REFS = ['CHERRY_PICK_HEAD', 'REVERT_HEAD']
/** A stash leaves only the last. */
const STATE_REFS = [...PICK_REFS, 'AUTO_MERGE']
/** git's own words in any language. A rebase writes this file too, with any text of a message after its first line. */
const SQUASHED = /^Squashed commit of the following:\s+commit ([0-9a-f]{40,64})\b/

/** Whether git may have left conflicts in the working tree. Where refs are files, it starts no process. */
export function mayBeMerging(checkout: Checkout): boolean {
  if (hasAny(checkout, STATE_FILES)) return true
  return hasRefFiles(checkout) ? hasAny(checkout, STATE_REFS) : resolveRefs(checkout, STATE_REFS).some(Boolean)
}

export function mergeInProgress(checkout: Checkout): Merging | undefined {
  const merged = mergedCommits(checkout.gitDir)
  if (merged.length > 0) return { kind: 'merge', commits: merged }
  const isRebasing = hasAny(checkout, REBASE_FOLDERS)
  const mayBeStopped = isRebasing || !hasRefFiles(checkout) || hasAny(checkout, PICK_REFS)
  const [rebased, picked, reverted] = mayBeStopped ? resolveRefs(checkout, ['REBASE_HEAD', ...PICK_REFS]) : []
  const sources: [MergeKind, string | undefined][] = [
    // git leaves this ref behind when a rebase ends.
    ['rebase', isRebasing ? rebased : undefined],
    ['cherry-pick', picked],
    ['revert', reverted],
    ['squash', squashedCommit(checkout.gitDir)],
  ]
  const [kind, commit] = sources.find(([, id]) => id) ?? []
  return kind && commit ? { kind, commits: [commit] } : undefined
}

/** The commits beside HEAD whose work the next commit takes in whole. */
export function otherParents(gitDir: string): string[] {
  return [...mergedCommits(gitDir), squashedCommit(gitDir) ?? []].flat()
}

/** `MERGE_HEAD` is always a file, and git would tell only its first line. */
function mergedCommits(gitDir: string): string[] {
  return unique(`${lineOf(join(gitDir, 'MERGE_HEAD')) ?? ''} ${commitsInEnvironment()}`.match(COMMIT_ID) ?? [])
}

function squashedCommit(gitDir: string): string | undefined {
  return SQUASHED.exec(lineOf(join(gitDir, 'SQUASH_MSG')) ?? '')?.[1]
}

function resolveRefs({ top }: Checkout, names: readonly string[]): (string | undefined)[] {
  const answer = askGit(top, ['cat-file', '--batch-check=%(objectname)'], `${names.join('\n')}\n`)
  return answer?.split('\n').map((line) => line.match(COMMIT_ID)?.[0]) ?? []
}

function hasAny({ gitDir }: Checkout, names: readonly string[]): boolean {
  return names.some((name) => existsSync(join(gitDir, name)))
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

/** The merge commits since a commit that have a file below `folder` which neither parent had like that, or lack one. */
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
  const moves = ['diff-tree', '--stdin', '-r', '-m', '--diff-filter=AD', ...RAW_DIFF, ...args.slice(-2)]
  for (const { header, changes } of parseRawLog(gitText(top, moves, input))) {
    const added = new Set(
      changes.flatMap(({ path, after }) => (after && !path.split('/').includes(TRASH) ? nameOf(path) : [])),
    )
    if (changes.some(({ path }) => !added.has(nameOf(path)))) mixed.add(header)
  }
  return merges.flatMap(([commit = '', ...parents]) => (mixed.has(commit) ? { commit, parents } : []))
}

export function mergeBases(top: string, one: string, other: string): string[] {
  return askGit(top, ['merge-base', '--all', one, other])?.split('\n') ?? []
}
