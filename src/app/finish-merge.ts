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
import { checkoutAt } from '../io/git/checkout.js'
import { commitsOf, type MergeCommits, mergeInProgress } from '../io/git/merging.js'
import { askGit, gitText } from '../io/git/run.js'
import { isFolder, pathInside } from '../io/paths.js'
import { requireRoot } from '../io/root.js'
import { withMarkers } from '../merge/card.js'
import type { MergeKind } from '../merge/contract.js'
import { type File, fileOf, snapshotOfFiles } from '../merge/files.js'
import { type Stopped, settle } from '../merge/working-tree.js'
import type { MergeOutcome } from '../report/merge.js'
import type { Step } from '../snapshot/edits.js'
import { type Snapshot, withFiles } from '../snapshot/snapshot.js'
import { groupBy } from '../text/collect.js'
import { join } from '../text/paths.js'
import { mergeCommits } from './merge-commits.js'
import type { DiskWorkspace } from './workspace.js'

export interface MergePlan extends Omit<MergeOutcome, 'run' | 'dryRun'> {
  readonly steps: readonly Step[]
  /** For when the steps are on disk. */
  updateIndex(): void
}

/** git removes a collection whose last card it has moved, which may leave only the archive. */
export function mergeRootOf(named: string | undefined): string {
  const isArchived = (collection: string): boolean => isFolder(resolve(collection, '..', ARCHIVE, basename(collection)))
  return requireRoot(named, undefined, (collection) => isFolder(collection) || isArchived(collection))
}

export function planMerge(workspace: DiskWorkspace): MergePlan {
  const { files, kind, commits } = openMerge(workspace.root)
  const stopped = stoppedState(files, workspace.snapshot(), commits)
  // The local work keeps its stems: in a rebase, the commits that are still to come use them.
  const merged = mergeCommits(files, commits, kind === 'rebase' ? 'theirs' : 'ours')
  const { draft, resolved, conflicts, unwritten } = settle(merged, stopped)

  // Of the archive, a lint reads only what it is told to.
  const archived = [...resolved, ...conflicts.keys()]
  const lint: Linter = (snapshot, config) => workspace.linter(snapshot, config, undefined, archived)
  const newIssuesIn = (report: Report): Issue[] => {
    const { issues } = report
    if (!issues.some(isLive)) return []
    const sides = [commits.ours, commits.theirs].map((commit) =>
      lint(snapshotOfFiles(files.at(commit)), report.board.config),
    )
    const statuses = compare(report, sides)
    return issues.filter((issue) => isLive(issue) && statuses.get(issue)?.new)
  }
  const report = lint(draft)
  const issues = newIssuesIn(report)

  // A fix for what the two sides break together may be in a card that the merge does not change.
  const handled = new Set([...resolved, ...conflicts.keys()])
  const unstaged = unstagedCards(files).filter((path) => !handled.has(path) && stopped.staged.has(path))
  const asStaged = new Map(unstaged.map((path) => [path, (stopped.staged.get(path) as File).read()]))
  const without = unstaged.length > 0 ? lint(withFiles(draft, asStaged)) : undefined
  const staged = [...resolved, ...(without && newIssuesIn(without).length > issues.length ? unstaged : [])]

  const inBoard = new Set(resolved.map((path) => join(files.folder, path)))
  const explained = new Set(issues.map(({ target }) => join(files.folder, target)))
  const open = [
    ...files.unmergedPaths(),
    ...[...conflicts.keys(), ...unwritten].map((path) => join(files.folder, path)),
  ]
  return {
    kind,
    steps: draft.steps,
    report,
    issues,
    renamed: merged.renamed,
    staged,
    unmerged: [...new Set(open)].filter((path) => !inBoard.has(path) && !explained.has(path)),
    updateIndex() {
      files.stage(staged)
      files.markUnmerged([...conflicts].flatMap(([path, versions]) => (versions ? [[path, versions] as const] : [])))
    },
  }
}

function openMerge(root: string): { files: BoardFiles; kind: MergeKind; commits: MergeCommits } {
  const checkout = checkoutAt(root)
  if (!checkout) throw new TaskLintError('git', `${root} is not in a git repository`)
  const { kind, commits: [commit, another] = [] } = mergeInProgress(checkout) ?? {}
  if (!kind || !commit)
    throw new TaskLintError('refused', 'no merge, squash, rebase, cherry-pick or revert is in progress')
  if (another)
    throw new TaskLintError('refused', 'this merge has more than two sides; abort it, and merge one branch at a time')
  const files = new BoardFiles(checkout.top, pathInside(checkout.top, root) ?? '')
  return { files, kind, commits: commitsOf(checkout.top, kind, commit) }
}

function stoppedState(files: BoardFiles, disk: Snapshot, { ours }: MergeCommits): Stopped {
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

  // Since 2.34 git records what it has left. Before that, a text that both sides have is git's while it has markers.
  const recorded = askGit(files.top, ['rev-parse', '--quiet', '--verify', 'AUTO_MERGE'])
  const left = new Map(recorded ? files.at(recorded) : staged)
  for (const [path, all] of recorded ? [] : unmerged) {
    const document = disk.read(path)
    const [one, other] = all.flatMap(({ stage, file }) => (stage > 1 ? file : []))
    const marked = one && other && withMarkers([{ ours: one.read().text, theirs: other.read().text }])
    const hasMarkers = document && unresolvedConflicts(document).length > 0
    const file = hasMarkers ? fileOf(document) : marked && document?.editable ? fileOf(Document.fromText(marked)) : one
    if (file) left.set(path, file)
  }
  return { disk, head: files.at(ours), left, staged, unmerged: new Set(unmerged.keys()), disputed }
}

function unstagedCards({ top, folder }: BoardFiles): string[] {
  const listing = gitText(top, ['ls-files', '-z', '--modified', '--', `:(literal)${folder || '.'}`])
  return listing
    .split('\0')
    .map((path) => (folder ? path.slice(folder.length + 1) : path))
    .filter(isCardPath)
}
