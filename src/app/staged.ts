// The commit being made: which boards to check, and their results.

import { join } from 'node:path'
import { RESERVED_FOLDERS } from '../card/format.js'
import type { Unstaged } from '../contract.js'
import type { Linter } from '../engine/check-board.js'
import { isLive } from '../engine/issue.js'
import { today } from '../io/clock.js'
import { type Change, hasCollection, stagedChange } from '../io/git/change.js'
import { Repository } from '../io/git/repository.js'
import { isTouched, namedBoard, nearestBoard, touchedBoards } from '../io/git/staged-boards.js'
import { DiskHistory } from '../io/history.js'
import type { RunningHook } from '../io/hooks/running.js'
import { pathInside, realPath } from '../io/paths.js'
import { noBoardError } from '../io/root.js'
import { createLinter } from '../linter.js'
import { withFiles } from '../snapshot/snapshot.js'
import { blockingExposed } from './exposed.js'
import { type ChangeOptions, type ChangeResult, lintChange } from './lint-change.js'
import { findUnstaged } from './unstaged.js'
import { openWorkspace, type WorkspaceOptions } from './workspace.js'

export interface StagedOptions extends ChangeOptions, Pick<WorkspaceOptions, 'preset' | 'rules'> {
  /** With none, every board that the commit touches. */
  readonly roots: readonly string[]
  /** Where to look for the repository when no root is named; by default the current folder. */
  readonly start?: string
  /** Leave out the boards that the commit does not touch. Otherwise there is at least one result. */
  readonly onlyIfTouched?: boolean
  /** The hook that asks. Its roots are not typed anew, so one that is gone has been moved or deleted. */
  readonly hook?: RunningHook | undefined
}

export interface StagedResult extends ChangeResult {
  readonly warnings: readonly string[]
  readonly unstaged?: Unstaged | undefined
}

interface Candidate {
  readonly repository: Repository
  readonly change: Change
  /** Found by its folders' names alone, so that it may be no board at all. */
  readonly isGuess?: boolean
  readonly warning?: string
}

export async function lintStaged(options: StagedOptions): Promise<StagedResult[]> {
  const { roots, preset, rules, start = process.cwd() } = options
  // The board may be only in the index, so none is opened on disk.
  const empty = openWorkspace({ files: {}, preset, rules })
  const candidates = roots.length === 0 ? unnamedBoards(start) : []
  for (const root of roots) candidates.push(...(await namedBoards(root, options)))

  const movedAway = candidates.flatMap(({ change }) => change.bases.filter(({ root }) => root !== change.root))
  const results: StagedResult[] = []
  for (const { repository, change, isGuess, warning } of candidates) {
    if ([...results, ...movedAway].some(({ root }) => root === change.root)) continue
    if (isGuess && results.some(({ root }) => isPartOf(root, change.root))) continue
    const linter = createLinter({ today: today(), preset, rules, history: new DiskHistory(change.root) })
    const result = lintChange(blockingExposed(linter, change), change, options)
    if (isGuess && !hasCards(result)) continue
    const blocking = result.head.issues.filter((issue) => result.baseline.get(issue)?.blocking)
    const unstaged = findUnstaged(linter, repository, change, blocking)
    const deleted = result.deleted.filter((path) => !unstaged?.moved.some(({ from }) => from === path))
    results.push({ ...result, deleted, unstaged, warnings: warning ? [warning] : [] })
  }
  return results.length > 0 || options.onlyIfTouched ? results : [untouchedBoard(empty.linter, start, options)]
}

function unnamedBoards(start: string): Candidate[] {
  const repository = Repository.ofCommit(realPath(start))
  const nearest = nearestBoard(repository, start)
  return touchedBoards(repository).map((folder) => ({
    repository,
    change: stagedChange(repository, folder),
    isGuess: folder !== nearest,
  }))
}

/** The named board; and where a hook's board has no cards any more, the boards that it may have become. */
async function namedBoards(named: string, { onlyIfTouched, hook }: StagedOptions): Promise<Candidate[]> {
  const repository = Repository.ofCommit(realPath(named))
  const folder = namedBoard(repository, named)
  const change = folder === undefined ? undefined : stagedChange(repository, folder)
  const isWanted = change && (!onlyIfTouched || isTouched(repository, folder ?? ''))
  const own = isWanted ? [{ repository, change }] : []
  if ((change && hasCollection(change.head)) || !hook || !(await hook.boardAt(named))) {
    if (!change) throw noBoardError(named)
    return own
  }
  const others: Candidate[] = []
  for (const other of touchedBoards(repository)) {
    if (await hook.boardAt(join(repository.top, other))) continue
    const warning = `the hook's board ${named} has no cards, so it checked ${other || '.'}; if the board has moved, run "ouro-task-lint install" there, and "ouro-task-lint uninstall" with the old --root`
    others.push({ repository, change: stagedChange(repository, other), isGuess: true, warning })
  }
  return [...own, ...others]
}

/** The nearest board, or an empty one, for the formats that always give a document. */
function untouchedBoard(linter: Linter, start: string, options: StagedOptions): StagedResult {
  const repository = Repository.ofCommit(realPath(start))
  const folder = nearestBoard(repository, start)
  const empty = { root: start, head: withFiles(undefined, new Map()), bases: [] }
  const change = folder === undefined ? empty : stagedChange(repository, folder)
  return { ...lintChange(linter, change, options), warnings: [] }
}

/** A board inside another's work directory or archive is only that board's support material. */
function isPartOf(root: string, folder: string): boolean {
  return RESERVED_FOLDERS.some((name) => pathInside(join(root, name), folder) !== undefined)
}

function hasCards({ head, deleted }: ChangeResult): boolean {
  return head.board.cards.length > 0 || deleted.length > 0 || head.issues.some(isLive)
}
