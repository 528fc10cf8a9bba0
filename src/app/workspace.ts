import { join } from 'node:path'
import { Board } from '../board/board.js'
import { PRESET_NAMES, type PresetName } from '../contract.js'
import type { Linter, Report } from '../engine/check-board.js'
import type { Rule, RuleInfo } from '../engine/rule.js'
import { TaskLintError } from '../errors.js'
import { today } from '../io/clock.js'
import { diskSnapshot } from '../io/disk.js'
import { DocumentCache } from '../io/document-cache.js'
import { withSparseCards } from '../io/git/sparse.js'
import { DiskHistory } from '../io/history.js'
import { withLinkIndex } from '../io/link-index.js'
import { isFolder, realPath } from '../io/paths.js'
import { findRoot, requireRoot, rootAt } from '../io/root.js'
import { bestEffort } from '../io/write/entries.js'
import { readSettled } from '../io/write/settled.js'
import { journalWarnings } from '../io/write/undo.js'
import { checkMerges, configOf, createLinter, RULES } from '../linter.js'
import { documentsOf, type Snapshot, withFiles } from '../snapshot/snapshot.js'
import { isPlainPath } from '../text/paths.js'
import { unknownName } from '../text/words.js'
import { mergesToCheck } from './merge-commits.js'

export { DocumentCache, readSettled }

export interface WorkspaceOptions {
  /** A task root, or a folder that holds `tasks/`. With neither this nor `files`, the nearest board. */
  readonly root?: string | undefined
  /** Contents by path from the task root: the whole board, or with `root`, files that replace those on disk. */
  readonly files?: Readonly<Record<string, string | Uint8Array>> | undefined
  /** Overrides the configuration's. */
  readonly preset?: PresetName | undefined
  /** Rules of the caller's own. */
  readonly rules?: readonly Rule[] | undefined
  /** Take a `root` that has no collection, for a call that brings its cards back from a base. */
  readonly mayBeEmpty?: boolean
  /** For a server: keeps parsed cards from one workspace to the next. */
  readonly cache?: DocumentCache
}

/** One board, and the rules that apply to it. Every operation starts from one. */
export interface Workspace {
  /** The real path of the task root; none for a board that is only in memory. */
  readonly root: string | undefined
  /** Whether the board is exactly what is on disk, so that a plan for it can be written. */
  readonly writable: boolean
  readonly rules: readonly Rule[]
  readonly linter: Linter
  readonly cache?: DocumentCache | undefined
  /** The board as it is now: each call reads anew. */
  snapshot(): Snapshot
}

export interface DiskWorkspace extends Workspace {
  readonly root: string
}

export function openWorkspace(options: Omit<WorkspaceOptions, 'files'>): DiskWorkspace
export function openWorkspace(options: WorkspaceOptions): Workspace
export function openWorkspace(options: WorkspaceOptions): Workspace {
  const { files, preset, rules = [] } = options
  if (preset !== undefined && !PRESET_NAMES.includes(preset))
    throw new TaskLintError('invalid-input', unknownName('preset', preset, PRESET_NAMES))
  const outside = Object.keys(files ?? {}).find((path) => !isPlainPath(path) || /^tasks\/|\\/.test(path))
  if (outside !== undefined)
    throw new TaskLintError(
      'invalid-input',
      `"${outside}" is not a path from the task root, such as one-shots/<name>.md`,
    )
  const root = files && options.root === undefined ? undefined : rootOf(options)
  const history = root === undefined ? undefined : new DiskHistory(root)
  const overlay = files && documentsOf(files)
  return {
    root,
    writable: !overlay,
    cache: options.cache,
    rules: [...RULES, ...rules],
    linter: createLinter({ today: today(), preset, rules, history }),
    snapshot() {
      history?.forget()
      const disk = root === undefined ? undefined : checkoutSnapshot(root, options.cache)
      return disk && !overlay ? disk : withFiles(disk, overlay ?? new Map())
    },
  }
}

function checkoutSnapshot(root: string, cache: DocumentCache | undefined): Snapshot {
  const snapshot = withLinkIndex(withSparseCards(cache?.snapshot(root) ?? diskSnapshot(root), root), root)
  return cache?.unlessSame(root, snapshot) ?? snapshot
}

function rootOf({ root, mayBeEmpty }: WorkspaceOptions): string {
  return mayBeEmpty && root !== undefined && isFolder(root) && !rootAt(root) && !isFolder(join(root, 'tasks'))
    ? realPath(root)
    : requireRoot(root)
}

/** In the middle of a merge, it also finds what git has put in the wrong place. */
export function lintBoard(workspace: Workspace): Report {
  const { root } = workspace
  return readSettled(root, () => {
    const report = workspace.linter(workspace.snapshot())
    if (root === undefined || !report.board.history.isMerging()) return report
    return bestEffort(() => checkMerges(report, mergesToCheck(root, undefined))) ?? report
  })
}

/** The cards, for a call that needs no issues. */
export function readBoard(workspace: Workspace): Board {
  return readSettled(workspace.root, () => {
    const snapshot = workspace.snapshot()
    const { cache, rules } = workspace
    if (cache?.board?.snapshot === snapshot && cache.board.today === today()) return cache.board
    const board = new Board(snapshot, configOf(snapshot, rules), today())
    if (cache) cache.board = board
    return board
  })
}

/** What a user should know of a board beside its issues. */
export function warningsOf({ root }: Pick<Workspace, 'root'>, { board }: Pick<Report, 'board'>): string[] {
  return [...board.config.warnings, ...(root === undefined ? [] : journalWarnings(root))]
}

/** The same, from the last snapshot that an operation took, if it took one. */
export function warningsAbout({ root, rules }: Workspace, snapshot: Snapshot | undefined): string[] {
  return [...(snapshot ? configOf(snapshot, rules).warnings : []), ...(root === undefined ? [] : journalWarnings(root))]
}

export function builtInRules(): readonly RuleInfo[] {
  return RULES
}

/** For what needs git or the journal. */
export function onDisk(workspace: Workspace): DiskWorkspace {
  const { root } = workspace
  if (root === undefined) throw new TaskLintError('invalid-input', 'this needs a root, and not only files in memory')
  return { ...workspace, root }
}

/** Whether a command that is run in the current folder finds this root by itself. */
export function isNearestRoot(root: string, from: string): boolean {
  const nearest = findRoot(from)
  return nearest !== undefined && realPath(nearest) === root
}
