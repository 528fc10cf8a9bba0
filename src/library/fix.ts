import { type FixSelection, needsBase, planAgain, planFix, textAfter } from '../app/fix.js'
import { withLostCards } from '../app/lint-change.js'
import { fix } from '../app/operations/fix.js'
import { undo as undoOperation } from '../app/operations/undo.js'
import { checkArguments } from '../app/parameters.js'
import { thenPublish } from '../app/sync.js'
import { onDisk, openWorkspace, warningsOf } from '../app/workspace.js'
import { mapWrite, previewPlan, type Write, writePlan } from '../app/write.js'
import type { PreviewJson, UndoJson } from '../contract.js'
import { invalidInput } from '../errors.js'
import { planJson, warningsJson } from '../report/json.js'
import { boardOf, call, refuseExtra } from './call.js'
import type { ApplyResult, BoardOptions, FixChoice, FixPlan, UndoOptions, WriteOptions } from './types.js'

const { id, rule, option, since } = fix.parameters
const CHOICE = { id, ids: id, rule, option, since }

const writes = new WeakMap<FixPlan, () => Write<ApplyResult>>()

/** One issue, by its id or a shorter name, with the diff of each option and what it would uncover. */
export function previewFix(options: BoardOptions, id: string): PreviewJson {
  return (call(fix, options, { id: String(id) }).sync() as { issue: PreviewJson }).issue
}

/** Every safe fix, or one chosen option, worked out in memory. */
export function planFixes(options: WriteOptions, choice?: FixChoice): FixPlan {
  const { id = [], ids = [], rule, option, since } = checkArguments(CHOICE, choice ?? {})
  const named = [...id, ...ids]
  if (choice && (option === undefined || named.length > 0 === (rule !== undefined)))
    throw invalidInput('a choice is an option, with id, ids or rule')
  const selection: FixSelection =
    option === undefined ? { safe: true } : rule === undefined ? { ids: named, option } : { rule, option }
  const mayBeEmpty = needsBase([rule, ...named], since)
  const opened = openWorkspace({ ...boardOf(options), mayBeEmpty })
  const workspace = mayBeEmpty ? withLostCards(onDisk(opened), since, named) : opened
  const plan = planFix(workspace, selection)
  const preview = previewPlan(workspace, () => plan)
  const warnings = [...warningsOf(workspace, plan.before), ...preview.warnings]
  const result: FixPlan = {
    ...planJson(preview.plan),
    ...warningsJson(warnings),
    read: (path) => textAfter(plan, path),
  }
  const { dryRun, as } = options
  writes.set(result, () => {
    const write = writePlan(workspace, () => planAgain(workspace, selection, plan), {
      label: 'applyFixes',
      dryRun,
      by: as,
    })
    const late: string[] = []
    return mapWrite(
      thenPublish(
        write,
        () => (dryRun ? undefined : workspace.root),
        (warning) => late.push(warning),
      ),
      ({ run, warnings }) => ({ run: run ?? null, ...warningsJson([...warnings, ...late]) }),
    )
  })
  return result
}

/** Writes a plan, all or nothing, with a journal. It throws if the board has changed so that the plan no longer holds. */
export function applyFixes(plan: FixPlan, ...extra: never[]): ApplyResult {
  return applying(plan, extra).sync()
}

/** The same, without blocking the thread while another process holds the lock. */
export async function applyFixesAsync(plan: FixPlan, ...extra: never[]): Promise<ApplyResult> {
  return applying(plan, extra).async()
}

/** Takes back the last run, whichever front end made it. */
export function undo(options: UndoOptions, ...extra: never[]): UndoJson {
  return undoing(options, extra).sync()
}

export async function undoAsync(options: UndoOptions, ...extra: never[]): Promise<UndoJson> {
  return undoing(options, extra).async()
}

function applying(plan: FixPlan, extra: readonly unknown[]): Write<ApplyResult> {
  refuseExtra(extra)
  const write = writes.get(plan)
  if (!write) throw invalidInput('only a plan that planFixes made can be applied')
  return write()
}

function undoing({ root, preset, rules, as, ...args }: UndoOptions, extra: readonly unknown[]): Write<UndoJson> {
  if (typeof root !== 'string') throw invalidInput('give a root')
  return call(undoOperation, { root, preset, rules, as }, args, extra)
}
