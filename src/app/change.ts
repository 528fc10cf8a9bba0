// A change to a board, compared with its base. The hook, `--since`, the Action and the library all use `lintChange`.

import type { Health } from '../contract.js'
import { type Baseline, fixedSince } from '../engine/compare.js'
import { healthOf, type Issue, isLive } from '../engine/issue.js'
import type { Linter, Report } from '../engine/run.js'
import { type Change, workingChange } from '../io/git/change.js'
import { Repository } from '../io/git/repository.js'
import { checkDepartures } from '../linter.js'
import { compareWithBases } from './baseline.js'
import type { DiskWorkspace } from './workspace.js'

export interface ChangeOptions {
  /** The issues that will be shown; by default all. Only they get a status, which spares linting the base's other cards. */
  readonly isReported?: ((issue: Issue) => boolean) | undefined
  /** Lint all of the first base, for `base` in the result. */
  readonly withBase?: boolean
}

export interface ChangeResult {
  readonly root: string
  /** The changed board, its lost cards included. */
  readonly head: Report
  readonly baseline: Baseline
  /** The paths of the deleted cards. */
  readonly deleted: readonly string[]
  /** For the id of each lost card's issue, a revision that `fix --since` can restore it from. */
  readonly lostSince: ReadonlyMap<string, string>
  readonly base?: { readonly health: Health; readonly fixed: readonly Issue[] } | undefined
}

const SHORT_ID = 12

/** With no parent, every issue is new. */
export async function lintChange(
  lint: Linter,
  change: Change,
  { isReported = () => true, withBase = false }: ChangeOptions = {},
): Promise<ChangeResult> {
  const { root, blobs, bases } = change
  await change.prefetch?.()
  const linted = await blobs.settle(() => withOptionsRead(lint(change.head), isReported))
  const snapshots = bases.map((base) => base.snapshot)
  const { report: head, lost, deleted } = await blobs.settle(() => checkDepartures(linted, snapshots))

  const { baseline, reports } = await compareWithBases(lint, head, head.issues.filter(isReported), change, withBase)

  const commitOf = new Map(bases.map(({ snapshot, commit }) => [snapshot, commit.slice(0, SHORT_ID)]))
  const since = new Map(lost.map(({ path, base }) => [path, commitOf.get(base)]))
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

/** The working tree, against its merge base with a revision. */
export async function lintSince(
  workspace: DiskWorkspace,
  revision: string,
  options?: ChangeOptions,
): Promise<ChangeResult> {
  return lintChange(workspace.linter, await changeSince(workspace, revision), options)
}

/** The working tree against HEAD, for the live issues only. Before the first commit all of them are new. */
export async function lintUncommitted(workspace: DiskWorkspace): Promise<ChangeResult> {
  return lintChange(workspace.linter, await changeSince(workspace, undefined), { isReported: isLive })
}

/** The same board, whose lint also reports the cards that were lost since a revision, or else since HEAD. */
export async function withLostCards(workspace: DiskWorkspace, revision: string | undefined): Promise<DiskWorkspace> {
  const { bases } = await changeSince(workspace, revision)
  const snapshots = bases.map((base) => base.snapshot)
  // A plan may move any card, and is made without waiting for git.
  for (const base of bases) await base.prefetch()
  return { ...workspace, linter: (...args) => checkDepartures(workspace.linter(...args), snapshots).report }
}

async function changeSince(workspace: DiskWorkspace, revision: string | undefined): Promise<Change> {
  const repository = await Repository.open(workspace.root)
  const commits = revision === undefined ? repository.parentsOfNextCommit() : [await repository.mergeBase(revision)]
  return workingChange(repository, workspace.root, workspace.snapshot(), commits)
}

/** An option may name a file that no rule had to read, and blobs can only be fetched before the report is printed. */
function withOptionsRead(report: Report, isReported: (issue: Issue) => boolean): Report {
  for (const issue of report.issues) if (isReported(issue)) issue.options()
  return report
}
