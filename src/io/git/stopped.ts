// What git has done to a checkout by the time that it stops a merge, rebase, cherry-pick or revert.

import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { MergeKind } from '../../merge/contract.js'
import { type Checkout, lineOf } from './checkout.js'
import { commitsOf, type Merging, mergeInProgress } from './merging.js'
import { parseRawLog, RAW_DIFF } from './raw-diff.js'
import { askGit, gitText } from './run.js'

/** The state that giving up goes back to. */
export interface Start {
  readonly kind: MergeKind
  readonly commit: string
  /** By the clock of the file system, in milliseconds. */
  readonly time: number
  /** For a rebase of a branch, its ref. */
  readonly branch?: string | undefined
  readonly autostash?: string | undefined
  /** The files that git has changed since, from the top. It changes none that has uncommitted work. */
  readonly changed: ReadonlySet<string>
  /** Whether git begins this kind over staged changes too. */
  readonly allowsStaged: boolean
}

/** The working tree as git left it, markers included. git records that since 2.34, with its default strategy. */
export function treeLeftByGit(top: string, { kind, commits: [commit] }: Merging): string | undefined {
  // A record may be that of an earlier `stash pop`, and a squash that needs no merge does not replace it.
  if (kind === 'squash' && commit && isAncestor(top, 'HEAD', commit)) return commit
  return askGit(top, ['rev-parse', '--quiet', '--verify', 'AUTO_MERGE'])
}

export function isAncestor(top: string, ancestor: string, commit: string): boolean {
  return askGit(top, ['merge-base', '--is-ancestor', ancestor, commit]) !== undefined
}

/** What a command prints with `-z`, one name each. */
export function namesFrom(top: string, [command = '', ...args]: readonly string[]): string[] {
  return gitText(top, [command, '-z', ...args])
    .split('\0')
    .filter(Boolean)
}

export function pathsBetween(top: string, one: string, other: string): string[] {
  return namesFrom(top, ['diff-tree', '-r', '--name-only', '--no-renames', one, other, '--'])
}

export function stagedPaths(top: string): string[] {
  return namesFrom(top, ['diff-index', '--cached', '--name-only', '--no-renames', 'HEAD', '--'])
}

export function startOf(checkout: Checkout): Start | undefined {
  const { top, gitDir } = checkout
  const line = (name: string): string | undefined => lineOf(join(gitDir, name))
  const timeOf = (...names: string[]): number =>
    names.map((name) => statSync(join(gitDir, name), { throwIfNoEntry: false })?.mtimeMs).find(Boolean) ?? Infinity
  const merging = mergeInProgress(checkout)
  const rebase = ['rebase-merge', 'rebase-apply'].find((folder) => existsSync(join(gitDir, folder, 'orig-head')))
  const series = line('sequencer/head')
  if (!merging && !rebase && !series) return undefined
  const head = gitText(top, ['rev-parse', 'HEAD']).trim()
  const inStep = merging ? changedInStep(top, merging) : []

  if (rebase) {
    const commit = line(`${rebase}/orig-head`) as string
    // Whatever else its commits have was added to them on the way, and stays in the working tree.
    const touched = new Set(changesIn(top, [`${line(`${rebase}/onto`)}...${commit}`]).flatMap(({ paths }) => paths))
    return {
      kind: 'rebase',
      commit,
      time: timeOf(`${rebase}/orig-head`),
      branch: /^refs\/.+/.exec(line(`${rebase}/head-name`) ?? '')?.[0],
      autostash: line(`${rebase}/autostash`),
      changed: new Set([...inStep, ...pathsBetween(top, commit, head).filter((path) => touched.has(path))]),
      allowsStaged: false,
    }
  }
  const kind = merging?.kind ?? (line('sequencer/todo')?.startsWith('revert') ? 'revert' : 'cherry-pick')
  // As git does, it takes back no commits once someone else has moved HEAD.
  const commit = series && (line('sequencer/abort-safety') ?? series) === head ? series : head
  return {
    kind,
    commit,
    time: timeOf(...(series && commit === series ? ['sequencer/head'] : []), 'MERGE_HEAD', 'SQUASH_MSG', 'MERGE_MSG'),
    autostash: askGit(top, ['rev-parse', '--quiet', '--verify', 'MERGE_AUTOSTASH']),
    changed: new Set([...inStep, ...(commit === head ? [] : changedByPicks(top, commit))]),
    allowsStaged: kind === 'revert' || (kind === 'squash' && isAncestor(top, head, merging?.commits[0] ?? head)),
  }
}

function changedInStep(top: string, merging: Merging): string[] {
  const inConflict = ['--unmerged', '--resolve-undo']
    .flatMap((option) => namesFrom(top, ['ls-files', option]))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
  const left = treeLeftByGit(top, merging)
  const changed = left ? pathsBetween(top, 'HEAD', left) : stagedPaths(top)
  const { bases, theirs } = commitsOf(top, merging.kind, merging.commits[0] as string)
  const [base] = bases
  if ((left && merging.kind !== 'revert') || !base || !theirs || merging.commits.length > 1)
    return [...inConflict, ...changed]

  // The user's staged work may be among them. git's are those that it brings in, under the names that they have here.
  const incoming = new Set(pathsBetween(top, base, theirs))
  const renames = namesFrom(top, ['diff-tree', '-r', '-M', '--diff-filter=R', '--name-status', base, 'HEAD', '--'])
  const renamed = new Set(renames.filter((_, at) => at % 3 === 2 && incoming.has(renames[at - 1] as string)))
  return [...inConflict, ...changed.filter((path) => incoming.has(path) || renamed.has(path))]
}

/** git keeps no list of the commits that it has picked, but each copy has its original's author, date and subject. */
function changedByPicks(top: string, start: string): string[] {
  const originals = new Map(changesIn(top, ['--all', '^HEAD']).map(({ label, paths }) => [label, paths]))
  const picked = new Set(
    changesIn(top, [`${start}..HEAD`]).flatMap(({ label, paths }) => originals.get(label) ?? paths),
  )
  return pathsBetween(top, start, 'HEAD').filter((path) => picked.has(path))
}

function changesIn(top: string, revisions: readonly string[]): { label: string; paths: string[] }[] {
  const options = ['--format=%at %ae %s', '--no-show-signature', '-m', '--root', ...RAW_DIFF]
  return parseRawLog(gitText(top, ['log', ...options, ...revisions, '--'])).map(({ header, changes }) => ({
    label: header,
    paths: changes.map(({ path }) => path),
  }))
}
