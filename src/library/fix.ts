import { type FixSelection, planFix, previewIssue, textAfter } from '../app/fix.js'
import type { Workspace } from '../app/workspace.js'
import { mapWrite, undo as undoLastRun, undoRootOf, type Write, writePlan } from '../app/write.js'
import type { FileChange, PreviewJson, UndoJson } from '../contract.js'
import { TaskLintError } from '../errors.js'
import type { Plan } from '../planning/fix-plan.js'
import { planJson, previewJson, warningsJson } from '../report/json.js'
import { undoJson } from '../report/undo.js'
import { fromRoot, open } from './open.js'
import type { ApplyResult, BoardOptions, FixChoice, FixPlan, UndoOptions } from './types.js'

const plans = new WeakMap<FixPlan, { workspace: Workspace; plan: Plan }>()

/** One issue, by its id or a shorter name, with the diff of each option and what it would uncover. */
export function previewFix(options: BoardOptions, id: string): PreviewJson {
  const { issue, previews } = previewIssue(open(options), id)
  return previewJson(issue, previews, fromRoot)
}

/** Every safe fix, or one chosen option, worked out in memory. */
export function planFixes(options: BoardOptions, choice?: FixChoice): FixPlan {
  const workspace = open(options)
  const plan = planFix(workspace, selectionOf(choice))
  const result: FixPlan = { ...planJson(plan), read: (path) => textAfter(plan, path) }
  plans.set(result, { workspace, plan })
  return result
}

/** Writes a plan, all or nothing, with a journal. It throws if a file has changed since the plan was made. */
export function applyFixes(plan: FixPlan): ApplyResult {
  return applying(plan).sync()
}

/** The same, without blocking the thread while another process holds the lock. */
export async function applyFixesAsync(plan: FixPlan): Promise<ApplyResult> {
  return applying(plan).async()
}

/** Takes back the last run, whichever front end made it. */
export function undo(options: UndoOptions): UndoJson {
  return undoing(options).sync()
}

export async function undoAsync(options: UndoOptions): Promise<UndoJson> {
  return undoing(options).async()
}

/** The `changes` of `undo`. */
export function undoFixes(options: UndoOptions): FileChange[] {
  return undo(options).changes
}

function selectionOf(choice: FixChoice | undefined): FixSelection {
  if (!choice) return { safe: true }
  return 'id' in choice ? { ids: [choice.id], option: choice.option } : choice
}

function applying(result: FixPlan): Write<ApplyResult> {
  const made = plans.get(result)
  if (!made) throw new TaskLintError('invalid-input', 'only a plan that planFixes made can be applied')
  const write = writePlan(made.workspace, () => made.plan, { label: 'applyFixes' })
  return mapWrite(write, ({ run, warnings }) => ({ run: run ?? null, ...warningsJson(warnings) }))
}

function undoing({ root, ...options }: UndoOptions): Write<UndoJson> {
  if (typeof root !== 'string') throw new TaskLintError('invalid-input', 'give a root')
  return mapWrite(undoLastRun(undoRootOf(root), options), (undone) =>
    undoJson(undone, options.dryRun === true, fromRoot),
  )
}
