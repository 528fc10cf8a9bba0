import type { BoardJson, FileChange, LintJson } from '../contract.js'
import { changesOf, diffOf } from '../fix/diff.js'
import { planOption, planSafeFixes } from '../fix/plan.js'
import { findRule, issuesFor } from '../fix/select.js'
import { requireRoot } from '../io/root.js'
import { applyPlan } from '../io/write/apply.js'
import { undoLastRun } from '../io/write/undo.js'
import { RULES } from '../linter.js'
import { boardJson, compactBoard } from '../report/board.js'
import { appliedJson, lintJson } from '../report/json.js'
import type { Step } from '../snapshot/edits.js'
import { openBoard } from './open.js'
import type { BoardOptions, FixChoice, FixPlan } from './types.js'

export type {
  BoardCard,
  Category,
  FileChange,
  Health,
  IssueJson as Issue,
  LintJson as LintResult,
} from '../contract.js'
export { defineRule } from './own-rule.js'
export type {
  BoardOptions,
  FixChoice,
  FixPlan,
  OwnRule,
  OwnRuleDefinition,
  RuleBoard,
  RuleCard,
  RuleFinding,
  RuleFix,
} from './types.js'

export interface BoardResult extends BoardJson {
  /** The compact board, for a prompt. */
  readonly text: string
}

const writablePlans = new WeakMap<FixPlan, { root: string; steps: readonly Step[] }>()

/** Reads, and never writes. */
export function lint(options: BoardOptions): LintJson {
  const { board, issues } = openBoard(options).report
  return lintJson(board, issues)
}

/** The board as the runtime reads it. */
export function buildBoard(options: BoardOptions): BoardResult {
  const { report } = openBoard(options)
  return { ...boardJson(report), text: compactBoard(report) }
}

/** Every safe fix, or one chosen option, worked out in memory. */
export function planFixes(options: BoardOptions, choice?: FixChoice): FixPlan {
  const { linter, report, ownRules, writableRoot } = openBoard(options)
  const target = choice && ('id' in choice ? choice.id : findRule([...RULES, ...ownRules], choice.rule))
  const plan =
    choice && target !== undefined
      ? planOption(linter, report, issuesFor(report.issues, target, choice.option), choice.option)
      : planSafeFixes(linter, report)
  const { board, issues } = plan.after
  const result: FixPlan = {
    ...appliedJson(plan),
    diff: diffOf(plan.steps, (path) => path),
    after: lintJson(board, issues),
    read: (path) => board.snapshot.read(path)?.text,
  }
  if (writableRoot) writablePlans.set(result, { root: writableRoot, steps: plan.steps })
  return result
}

/** Writes a plan, all or nothing, with a journal. It throws if a file has changed since the plan was made. */
export function applyFixes(plan: FixPlan): void {
  const writable = writablePlans.get(plan)
  if (!writable) throw new Error('only a plan that planFixes made from a root, with no files in memory, can be applied')
  applyPlan(writable.root, 'applyFixes', () => writable)
}

/** Takes back the last fix run, the CLI's or the library's. */
export function undoFixes({ root }: { readonly root: string }): FileChange[] {
  return changesOf(undoLastRun(requireRoot(root)).steps)
}
