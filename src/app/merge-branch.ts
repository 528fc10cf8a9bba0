// `merge <branch>`: from uncommitted cards to the merge commit. It needs neither the driver nor the hook.

import type { Document } from '../card/document.js'
import { TaskLintError } from '../errors.js'
import { BoardFiles } from '../io/git/board-files.js'
import {
  commitFiles,
  commitMerge,
  foreseenConflicts,
  headOf,
  isOfBoard,
  startMerge,
  uncommittedIn,
} from '../io/git/bring-in.js'
import type { Checkout } from '../io/git/checkout.js'
import { commitsOf, type MergeCommits, mergeInProgress } from '../io/git/merging.js'
import { askGit } from '../io/git/run.js'
import { isAncestor, pathsBetween, startOf } from '../io/git/stopped.js'
import { withNote } from '../io/system-errors.js'
import { readParallel } from '../io/worktrees/read-parallel.js'
import { withMergedPatterns } from '../merge/carried-patterns.js'
import { type Files, fileOf } from '../merge/files.js'
import { takeLeftovers } from '../merge/leftovers.js'
import { settle } from '../merge/working-tree.js'
import { isFinished, type MergeOutcome } from '../report/merge.js'
import { Draft } from '../snapshot/draft.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { join } from '../text/paths.js'
import { quoted, truncatedList } from '../text/words.js'
import { finishMerge, MergeLint, placeOfBoard } from './finish-merge.js'
import { mergeCommits } from './merge-commits.js'
import type { Context } from './operation.js'
import { type DiskWorkspace, lintBoard } from './workspace.js'
import { mapWrite, type Write } from './write.js'

export function mergeBranch(
  workspace: DiskWorkspace,
  name: string,
  context: Context,
): MergeOutcome | Write<MergeOutcome> {
  const { checkout, folder } = placeOfBoard(workspace.root)
  const { top } = checkout
  const { dryRun } = context
  const theirs = askGit(top, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`])
  if (!theirs) throw new TaskLintError('not-found', `this repository has no branch or commit ${quoted(name)}`)

  const conclude = (committed: readonly string[]): Write<MergeOutcome> =>
    mapWrite(finishMerge(workspace, context), (outcome) => {
      const commit = isFinished(outcome) && !dryRun ? commitMerge(top) : null
      return { ...outcome, branch: { name, how: 'merge', committed, commit } }
    })
  const withoutMerge = (how: 'up-to-date' | 'fast-forward', committed: readonly string[]): MergeOutcome => ({
    ...{ kind: 'merge', steps: [], run: undefined, issues: [], unmerged: [], renamed: [], staged: [], dryRun },
    report: lintBoard(workspace),
    branch: { name, how, committed, commit: how === 'fast-forward' ? theirs : null },
  })

  const merging = mergeInProgress(checkout)
  if (merging?.kind === 'merge' && merging.commits.join() === theirs) return conclude([])
  refuseIfBusy(checkout)
  warnOfWhatStaysBehind(workspace.root, name, context)
  if (isAncestor(top, theirs, 'HEAD')) return withoutMerge('up-to-date', [])
  const commits = commitsOf(top, 'merge', theirs)
  const committed = boardChanges(top, folder, commits, name)
  if (dryRun)
    return context.read(() =>
      preview(workspace, new BoardAsOnDisk(top, folder, workspace.snapshot(), committed), commits, name),
    )

  context.checkCancelled()
  const before = headOf(top)
  const own = committed.length > 0 ? commitFiles(top, committed) : before
  try {
    if (startMerge(checkout, name)) return conclude(committed)
  } catch (error) {
    throw own === before ? error : withNote(error, `before that, the board's changes were committed as ${own}`)
  }
  const files = new BoardFiles(top, folder)
  return mapWrite(
    context.write(() => ({
      steps: takeLeftovers(new Draft(workspace.snapshot()), files.at(own), (path) => files.at(theirs).has(path)).steps,
    })),
    ({ plan: { steps }, run }) => ({ ...withoutMerge('fast-forward', committed), steps, run }),
  )
}

function warnOfWhatStaysBehind(root: string, name: string, context: Context): void {
  const { sources, uncommittedFiles } = readParallel(root)
  const files = uncommittedFiles(name)
  if (files.length > 0) context.warn(`not committed on ${name}, and so not merged: ${truncatedList(files)}`)
  if (sources.some(({ place }) => place.afterFetch === name))
    context.warn(`the remote has more than ${name} here; run "git fetch", and merge again`)
}

function refuseIfBusy(checkout: Checkout): void {
  const { kind } = startOf(checkout) ?? {}
  if (!kind) return
  const next = { purpose: 'or give it up', call: { command: 'merge', abort: true } } as const
  throw new TaskLintError('refused', `a ${kind} is in progress; finish it first`, { next })
}

/** The board's uncommitted files. It refuses here what git would refuse only after they were committed. */
function boardChanges(
  top: string,
  folder: string,
  { bases: [base], theirs = '' }: MergeCommits,
  name: string,
): string[] {
  const refusal = (message: string): TaskLintError => new TaskLintError('refused', `${message}; nothing was changed`)
  if (!base) throw refusal(`HEAD and ${name} have no merge base here; in a shallow clone, fetch more history`)
  const files = new BoardFiles(top, folder)
  if (files.at(theirs).size === 0 && files.at(base).size > 0)
    throw refusal(`${name} has moved or deleted the board; run "git merge", and then "merge" where the board is`)

  const uncommitted = uncommittedIn(top)
  const own = uncommitted.filter(({ path }) => isOfBoard(path, folder))
  const incoming = new Set(pathsBetween(top, base, theirs))
  const needsCommit = own.length > 0 || base !== headOf(top)
  const inTheWay = uncommitted.filter(({ path, isStaged, isUnmerged }) =>
    isOfBoard(path, folder) ? isUnmerged : incoming.has(path) || (isStaged && needsCommit),
  )
  if (inTheWay.length > 0)
    throw refusal(
      `commit or stash these first, as git cannot merge over them: ${truncatedList(inTheWay.map(({ path }) => path))}`,
    )
  return own.map(({ path }) => path)
}

/** With HEAD as it will be once the board's changes are committed. */
class BoardAsOnDisk extends BoardFiles {
  readonly #head: Files

  constructor(
    top: string,
    folder: string,
    readonly disk: Snapshot,
    readonly uncommitted: readonly string[],
  ) {
    super(top, folder)
    const head = new Map(super.at('HEAD'))
    for (const path of uncommitted.map((one) => one.slice(join(folder, '').length)))
      if (kindOf(disk, path) === 'file') head.set(path, fileOf(disk.read(path) as Document))
      else head.delete(path)
    this.#head = head
  }

  override at(commit: string | undefined): Files {
    return commit === 'HEAD' ? this.#head : super.at(commit)
  }
}

function preview(workspace: DiskWorkspace, files: BoardAsOnDisk, commits: MergeCommits, name: string): MergeOutcome {
  const { top, folder, disk, uncommitted } = files
  const [head, none] = [files.at('HEAD'), new Set<string>()]
  const merged = withMergedPatterns(mergeCommits(files, commits, 'ours'))
  const untouched = { disk, head, left: head, staged: head, unmerged: none, disputed: none }
  const settled = settle({ ...merged, owns: (path) => isOfBoard(join(folder, path), folder) }, untouched)
  const lint = new MergeLint(workspace, settled, () => [head, files.at(commits.theirs)])
  const others = foreseenConflicts(top, commits.theirs as string).filter((path) => !isOfBoard(path, folder))
  const unexplained = [...settled.conflicts.keys()].filter((path) => !lint.issues.some(({ target }) => target === path))
  const how = uncommitted.length === 0 && commits.bases[0] === headOf(top) ? 'fast-forward' : 'merge'
  return {
    ...{ kind: 'merge', steps: settled.draft.steps, run: undefined, renamed: merged.renamed, dryRun: true },
    report: lint.report,
    issues: lint.issues,
    staged: settled.resolved,
    unmerged: [...others, ...unexplained.map((path) => join(folder, path))],
    branch: { name, how, committed: uncommitted, commit: null },
  }
}
