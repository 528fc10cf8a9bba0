// A change to a board, compared with its base. The hook, `--since`, the Action and the library all use `lintChange`.

import type { Health } from '../contract.js'
import type { Linter, Report } from '../engine/check-board.js'
import { type Baseline, fixedSince } from '../engine/compare.js'
import { healthOf, type Issue, isLive } from '../engine/issue.js'
import { touchedArchivedCards } from '../engine/touched-archive.js'
import { type Change, workingChange } from '../io/git/change.js'
import { Repository } from '../io/git/repository.js'
import { checkoutOf } from '../io/paths.js'
import { readSettled } from '../io/write/settled.js'
import { checkDepartures, checkMerges } from '../linter.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { compareWithBases } from './baseline.js'
import { mergesToCheck } from './merge-commits.js'
import { type DiskWorkspace, lintBoard, type Workspace } from './workspace.js'

export interface ChangeOptions {
  /** Only the blocking issues will be shown. Migration issues then get no status, which may spare linting the base. */
  readonly onlyBlocking?: boolean
  /** Lint all of the first base, for `base` in the result. */
  readonly withBase?: boolean
  /** Paths in the archive to check, beside those that the change touches. */
  readonly archived?: readonly string[]
  /** Check the merges that were committed since the base too, and not only one in progress. */
  readonly withMerges?: boolean
}

export interface ChangeResult {
  readonly root: string
  /** The changed board, its lost cards included. */
  readonly head: Report
  readonly baseline: Baseline
  /** The paths of the deleted cards. */
  readonly deleted: readonly string[]
  /** For the id of each issue that needs a base, a revision that `fix --since` finds it with. */
  readonly lostSince: ReadonlyMap<string, string>
  readonly base?: { readonly health: Health; readonly fixed: readonly Issue[] } | undefined
}

const MERGE_CODES = ['merge-misplaced', 'card-lost']
const SHORT_ID = 12
const ARCHIVED_TARGET = /^[\w-]+:(archive\/.+\.md)/

/** With no parent, every issue is new. */
export function lintChange(linter: Linter, change: Change, options: ChangeOptions = {}): ChangeResult {
  const { root, bases } = change
  const { onlyBlocking = false, withBase = false, archived = [] } = options
  change.preload?.()
  const lint = alsoChecking(linter, [...archived, ...touchedArchivedCards(change.head, bases)])
  const mergesSince = options.withMerges ? bases[0]?.commit : undefined
  const merges = mergesToCheck(root, mergesSince)
  const linted = checkMerges(lint(change.head), merges)
  const snapshots = bases.map((base) => base.snapshot)
  const { report: head, lost, deleted } = checkDepartures(linted, snapshots)
  const compared = onlyBlocking ? head.issues.filter(isLive) : head.issues
  const { baseline, reports } = compareWithBases(lint, head, compared, change, withBase)

  const commitOf = new Map<Snapshot | undefined, string>(
    bases.map(({ snapshot, commit }) => [snapshot, commit.slice(0, SHORT_ID)]),
  )
  const since = new Map(lost.map(({ path, base }) => [path, commitOf.get(base)]))
  for (const { code, target } of head.issues)
    if (MERGE_CODES.includes(code) && mergesSince && !since.has(target))
      since.set(target, mergesSince.slice(0, SHORT_ID))
  const [first] = withBase ? reports : []
  return {
    root,
    head,
    baseline,
    deleted,
    lostSince: new Map(
      head.issues.filter(({ target }) => since.has(target)).map(({ id, target }) => [id, since.get(target) as string]),
    ),
    base: first && {
      health: healthOf(first.issues),
      fixed: fixedSince(first, head).filter((issue) => !lost.some(({ card }) => card.path === issue.target)),
    },
  }
}

/** The working tree, against its merge base with a revision, or else against HEAD. */
export function lintSince(
  workspace: DiskWorkspace,
  revision: string | undefined,
  options?: ChangeOptions,
): ChangeResult {
  return readSettled(workspace.root, () =>
    lintChange(workspace.linter, changeSince(workspace, revision), {
      ...options,
      withMerges: revision !== undefined,
    }),
  )
}

/** The working tree against HEAD, for the live issues only. Before the first commit all of them are new. */
export function lintUncommitted(workspace: DiskWorkspace, archived: readonly string[] = []): ChangeResult {
  return lintSince(workspace, undefined, { onlyBlocking: true, archived })
}

/**
 * The same board, whose lint also reports the cards that were lost since a revision, or else since HEAD. It checks the
 * archived cards that have changed since then too, and those that `names`, which may be issues' ids, have the path of.
 */
export function withLostCards(
  workspace: DiskWorkspace,
  revision: string | undefined,
  names: readonly (string | undefined)[] = [],
): DiskWorkspace {
  const hasBase = revision !== undefined || checkoutOf(workspace.root) !== undefined
  const { head, bases } = hasBase ? changeSince(workspace, revision) : { head: workspace.snapshot(), bases: [] }
  const snapshots = bases.map((base) => base.snapshot)
  const named = names.flatMap((name) => ARCHIVED_TARGET.exec(name ?? '')?.[1] ?? [])
  const lint = alsoChecking(workspace.linter, [...named, ...touchedArchivedCards(head, bases)])
  const merges = mergesToCheck(workspace.root, revision)
  return { ...workspace, linter: (...args) => checkDepartures(checkMerges(lint(...args), merges), snapshots).report }
}

/** Whether a plain lint may not find what an issue's id or a rule's code names, so that it takes `withLostCards`. */
export function isOnlyInChange(name: string): boolean {
  return /^(?:card-lost|merge-misplaced|org-archived-unfinished)(?:[: ]|$)/.test(name) || ARCHIVED_TARGET.test(name)
}

/** A plain lint that also checks the archived cards among some files, as someone has named or edited them. */
export function lintWithFiles(workspace: Workspace, paths: readonly string[]): Report {
  return lintBoard({ ...workspace, linter: alsoChecking(workspace.linter, paths) })
}

function alsoChecking(lint: Linter, archived: readonly string[]): Linter {
  return (snapshot, config, only) => lint(snapshot, config, only, archived)
}

function changeSince(workspace: DiskWorkspace, revision: string | undefined): Change {
  const repository = Repository.open(workspace.root)
  const commits = revision === undefined ? repository.parentsOfNextCommit() : [repository.mergeBase(revision)]
  return workingChange(repository, workspace.root, workspace.snapshot(), commits)
}
