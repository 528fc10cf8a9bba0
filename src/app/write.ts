// The one way in which an operation changes a board.

import { dirname, join } from 'node:path'
import { TaskLintError } from '../errors.js'
import { isFolder } from '../io/paths.js'
import { requireRoot } from '../io/root.js'
import { otherRootsOf } from '../io/worktrees/read-parallel.js'
import { applyPlan, type Written } from '../io/write/apply.js'
import { withGitFiles } from '../io/write/git-files.js'
import { mapWrite, type Neighbours, type Write, withoutLock } from '../io/write/lock.js'
import { readSettled } from '../io/write/settled.js'
import { STATE_FOLDER } from '../io/write/state-dir.js'
import { type OnProgress, type Undone, type UndoOptions, undoLastRun } from '../io/write/undo.js'
import { breakagesOfUndo, issuesFixedBy, type PlannedWrite } from './undo-check.js'
import type { Workspace } from './workspace.js'

export { mapWrite, type PlannedWrite, type Write }

export interface WriteOptions {
  /** The command that asked for it, for the journal. */
  readonly label: string
  /** Who acts. */
  readonly by?: string | undefined
  readonly dryRun?: boolean | undefined
  readonly isClaim?: boolean | undefined
  readonly onProgress?: OnProgress | undefined
}

/** `makePlan` runs under the lock, so what it reads and checks still holds when its steps are written. */
export function writePlan<Plan extends PlannedWrite>(
  workspace: Workspace,
  makePlan: () => Plan,
  { label, by, dryRun, isClaim, onProgress }: WriteOptions,
): Write<Written<Plan>> {
  const fixedBy = (plan: Plan): string[] | undefined => issuesFixedBy(workspace, plan)
  if (dryRun) return withoutLock(() => ({ ...previewPlan(workspace, makePlan), run: undefined, recovered: undefined }))
  const root = writableRoot(workspace)
  return applyPlan(root, label, makePlan, { by, fixedBy, onProgress, neighbours: neighboursOf(root, isClaim) })
}

/** A plan with all that `writePlan` would add to it. */
export function previewPlan<Plan extends PlannedWrite>(
  { root, writable }: Workspace,
  makePlan: () => Plan,
): Pick<Written<Plan>, 'plan' | 'warnings'> {
  return readSettled(root, () =>
    root !== undefined && writable ? withGitFiles(root, makePlan()) : { plan: makePlan(), warnings: [] },
  )
}

/** A journal is enough to find a board by: `git clean` may have taken the collections, and undo brings them back. */
export function undoRootOf(named: string | undefined): string {
  return requireRoot(
    named,
    undefined,
    (collection) => isFolder(collection) || isFolder(join(dirname(collection), STATE_FOLDER)),
  )
}

export function undo(workspace: Workspace, options: UndoOptions): Write<Undone> {
  const root = writableRoot(workspace)
  return undoLastRun(root, {
    ...options,
    neighbours: neighboursOf(root),
    check: (after, record) => breakagesOfUndo(workspace, after, record),
  })
}

function neighboursOf(root: string, isStrict = false): Neighbours {
  return { roots: () => otherRootsOf(root), isStrict }
}

function writableRoot({ root, writable }: Workspace): string {
  if (root !== undefined && writable) return root
  throw new TaskLintError(
    'invalid-input',
    'only a board that was opened from a root, with no files in memory, can be written',
  )
}
