// The board's part of a merge in progress, done again from the commits.

import { basename, resolve } from 'node:path'
import { isCardPath } from '../board/places.js'
import { unresolvedConflicts } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import { ARCHIVE } from '../card/format.js'
import type { Linter, Report } from '../engine/check-board.js'
import { compare } from '../engine/compare.js'
import { type Issue, isLive } from '../engine/issue.js'
import { TaskLintError } from '../errors.js'
import { BoardFiles } from '../io/git/board-files.js'
import { type Checkout, checkoutAt } from '../io/git/checkout.js'
import { GITIGNORE, IgnoreQuery } from '../io/git/ignored.js'
import { commitsOf, type Merging, mergeInProgress } from '../io/git/merging.js'
import { gitText } from '../io/git/run.js'
import { treeLeftByGit } from '../io/git/stopped.js'
import { isFolder, pathInside } from '../io/paths.js'
import { requireRoot } from '../io/root.js'
import { GITKEEP } from '../io/write/gitkeeps.js'
import type { MergedBoard } from '../merge/board.js'
import { withMarkers } from '../merge/card.js'
import { withMergedPatterns } from '../merge/carried-patterns.js'
import type { MergeKind } from '../merge/contract.js'
import { type File, type Files, fileOf, snapshotOfFiles } from '../merge/files.js'
import { followChoices } from '../merge/follow-choices.js'
import { mergeIndexConflicts } from '../merge/index-conflicts.js'
import { takeLeftovers } from '../merge/leftovers.js'
import { mapThree } from '../merge/three-way.js'
import { type Settled, type Stopped, settle } from '../merge/working-tree.js'
import type { MergeOutcome } from '../report/merge.js'
import type { Step } from '../snapshot/edits.js'
import { type Listing, type Snapshot, withFiles } from '../snapshot/snapshot.js'
import { groupBy } from '../text/collect.js'
import { join, nameOf } from '../text/paths.js'
import { mergeCommits } from './merge-commits.js'
import type { Context } from './operation.js'
import type { DiskWorkspace } from './workspace.js'
import { mapWrite, type Write } from './write.js'

interface MergePlan extends Omit<MergeOutcome, 'run' | 'dryRun'> {
  readonly steps: readonly Step[]
  /** For when the steps are on disk, with those that the writer has added for git's sake. */
  updateIndex(written: readonly Step[]): void
}

/** git removes a collection whose last card it has moved, which may leave only the archive. */
export function mergeRootOf(named: string | undefined): string {
  const isArchived = (collection: string): boolean => isFolder(resolve(collection, '..', ARCHIVE, basename(collection)))
  return requireRoot(named, undefined, (collection) => isFolder(collection) || isArchived(collection))
}

export function placeOfBoard(root: string): { checkout: Checkout; folder: string } {
  const checkout = checkoutAt(root)
  if (!checkout) throw new TaskLintError('git', `${root} is not in a git repository`)
  return { checkout, folder: pathInside(checkout.top, root) ?? '' }
}

export function finishMerge(workspace: DiskWorkspace, context: Context): Write<MergeOutcome> {
  const { dryRun } = context
  return mapWrite(
    context.write(() => planMerge(workspace)),
    ({ plan, run }) => {
      if (!dryRun) plan.updateIndex(plan.steps)
      return { ...plan, run, dryRun }
    },
  )
}

function planMerge(workspace: DiskWorkspace): MergePlan {
  const { checkout, folder } = placeOfBoard(workspace.root)
  const files = new BoardFiles(checkout.top, folder)
  const disk = workspace.snapshot()
  const merging = mergeInProgress(checkout)
  const { kind, merged, stopped, sides } = merging ? fromCommits(files, disk, merging) : fromIndex(files, disk)
  const isTracked = (path: string): boolean => stopped.staged.has(path) || stopped.unmerged.has(path)
  const settled = followChoices(settle(merged, stopped), merged, isTracked)
  const { draft, resolved, conflicts, unwritten } = settled
  if (conflicts.size === 0) takeLeftovers(draft, stopped.head, isTracked)
  const lint = new MergeLint(workspace, settled, sides)
  const { report } = lint

  const handled = new Set([...resolved, ...conflicts.keys()])
  const issues = lint.issuesWithout((path) => !handled.has(path) && !isTracked(path))

  // A fix for what the two sides break together may be in a card that the merge does not change.
  const unstaged = unstagedCards(files).filter((path) => !handled.has(path) && stopped.staged.has(path))
  const asStaged = new Map(unstaged.map((path) => [path, (stopped.staged.get(path) as File).read()]))
  const isNeeded = unstaged.length > 0 && lint.newIssuesIn(withFiles(draft, asStaged)).length > lint.issues.length
  const staged = [...resolved, ...(isNeeded ? unstaged : [])]

  const inBoard = new Set(resolved.map((path) => join(folder, path)))
  const explained = new Set(issues.map(({ target }) => join(folder, target)))
  const open = [...files.unmergedPaths(), ...[...conflicts.keys(), ...unwritten].map((path) => join(folder, path))]
  return {
    kind,
    steps: draft.steps,
    report,
    issues,
    renamed: merged.renamed,
    staged,
    unmerged: [...new Set(open)].filter((path) => !inBoard.has(path) && !explained.has(path)),
    updateIndex(written) {
      const forGit = written.flatMap((step) => (step.kind === 'write' && !draft.steps.includes(step) ? step.path : []))
      const ignored = forGit.length > 0 ? new IgnoreQuery(checkout, workspace.root).matching(forGit) : new Set()
      files.stage([
        ...staged,
        ...forGit.filter((path) => !ignored.has(path) && (path === GITIGNORE || nameOf(path) === GITKEEP)),
      ])
      files.markUnmerged([...conflicts].flatMap(([path, versions]) => (versions ? [[path, versions] as const] : [])))
    },
  }
}

/** The merged board, and its live issues that neither side had. */
export class MergeLint {
  readonly report: Report
  readonly issues: Issue[]
  readonly #lint: Linter

  constructor(
    workspace: DiskWorkspace,
    { draft, resolved, conflicts }: Settled,
    private readonly sides: () => Files[],
  ) {
    // Of the archive, a lint reads only what it is told to.
    const archived = [...resolved, ...conflicts.keys()]
    this.#lint = (snapshot, config) => workspace.linter(snapshot, config, undefined, archived)
    this.report = this.#lint(draft)
    this.issues = this.#newIssues(this.report)
  }

  /** Those that do not come from an untracked card, which will not be in the commit. */
  issuesWithout(isUntracked: (path: string) => boolean): Issue[] {
    if (this.issues.length === 0) return []
    const { snapshot } = this.report.board
    const isLeftOut = (path: string): boolean => isCardPath(path) && isUntracked(path)
    const list = (folder: string): Listing =>
      new Map([...snapshot.list(folder)].filter(([name]) => !isLeftOut(join(folder, name))))
    const read = (path: string): Document | undefined => (isLeftOut(path) ? undefined : snapshot.read(path))
    const remaining = new Set(this.#lint({ list, read }).issues.map(({ id }) => id))
    return this.issues.filter(({ id }) => remaining.has(id))
  }

  newIssuesIn(snapshot: Snapshot): Issue[] {
    return this.#newIssues(this.#lint(snapshot))
  }

  #newIssues(report: Report): Issue[] {
    if (!report.issues.some(isLive)) return []
    const sides = this.sides().map((files) => this.#lint(snapshotOfFiles(files), report.board.config))
    const statuses = compare(report, sides)
    return report.issues.filter((issue) => isLive(issue) && statuses.get(issue)?.new)
  }
}

interface OpenMerge {
  readonly kind: MergeKind
  readonly merged: MergedBoard
  readonly stopped: Stopped
  sides(): Files[]
}

function fromCommits(files: BoardFiles, disk: Snapshot, merging: Merging): OpenMerge {
  const { kind } = merging
  const [commit = '', another] = merging.commits
  if (another)
    throw new TaskLintError('refused', 'this merge has more than two sides; abort it, and merge one branch at a time')
  const commits = commitsOf(files.top, kind, commit)
  const stopped = { ...stoppedState(files, disk, treeLeftByGit(files.top, merging)), head: files.at(commits.ours) }
  // The local work keeps its stems: in a rebase, the commits that are still to come use them.
  const merged = withMergedPatterns(mergeCommits(files, commits, kind === 'rebase' ? 'theirs' : 'ours'))
  return { kind, merged, stopped, sides: () => [commits.ours, commits.theirs].map((one) => files.at(one)) }
}

function fromIndex(files: BoardFiles, disk: Snapshot): OpenMerge {
  const unmerged = files.index('--stage').filter(({ stage }) => stage > 0)
  if (unmerged.length === 0)
    throw new TaskLintError('refused', 'no merge, squash, rebase, cherry-pick or revert is in progress')
  const stages = Array.from(
    groupBy(unmerged, ({ path }) => path),
    ([path, entries]) => {
      // An empty one stands for a side that has deleted the card.
      const fileAt = (number: number): File | undefined =>
        entries.find(({ stage, file }) => stage === number && file.read().text !== '')?.file
      return [path, mapThree({ base: 1, ours: 2, theirs: 3 }, fileAt)] as const
    },
  )
  const state = stoppedState(files, disk, undefined)
  const { merged, before, sides } = mergeIndexConflicts({
    stages: new Map(stages),
    staged: state.staged,
    head: files.at('HEAD'),
    disk,
  })
  const stopped = { ...state, head: before, left: new Map([...state.left, ...before]) }
  return { kind: 'apply', merged, stopped, sides: () => sides }
}

function stoppedState(files: BoardFiles, disk: Snapshot, recorded: string | undefined): Omit<Stopped, 'head'> {
  const entries = files.index('--stage')
  const staged = new Map(entries.flatMap(({ path, stage, file }) => (stage === 0 ? [[path, file]] : [])))
  const unmerged = groupBy(
    entries.filter(({ stage }) => stage > 0),
    ({ path }) => path,
  )
  const stages = new Map([...groupBy(files.index('--resolve-undo'), ({ path }) => path), ...unmerged])
  const disputed = new Set(
    [...stages].flatMap(([path, all]) => (all.filter(({ stage }) => stage > 1).length === 2 ? path : [])),
  )

  // Where git has not recorded what it left, a text that both sides have is git's while it has markers.
  const left = new Map(recorded ? files.at(recorded) : staged)
  for (const [path, all] of recorded ? [] : unmerged) {
    const document = disk.read(path)
    const [one, other] = all.flatMap(({ stage, file }) => (stage > 1 ? file : []))
    const marked = one && other && withMarkers([{ ours: one.read().text, theirs: other.read().text }])
    const hasMarkers = document && unresolvedConflicts(document).length > 0
    const file = hasMarkers ? fileOf(document) : marked && document?.editable ? fileOf(Document.fromText(marked)) : one
    if (file) left.set(path, file)
  }
  return { disk, left, staged, unmerged: new Set(unmerged.keys()), disputed }
}

function unstagedCards({ top, folder }: BoardFiles): string[] {
  const listing = gitText(top, ['ls-files', '-z', '--modified', '--', `:(literal)${folder || '.'}`])
  return listing
    .split('\0')
    .map((path) => (folder ? path.slice(folder.length + 1) : path))
    .filter(isCardPath)
}
