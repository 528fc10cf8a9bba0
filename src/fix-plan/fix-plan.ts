// Lint, apply in memory, repeat. A preview and a write use the same plan.

import type { Linter, Report } from '../engine/check-board.js'
import { compare } from '../engine/compare.js'
import { bestFix, type Fix, type Issue, isLive, isSafe } from '../engine/issue.js'
import { Draft } from '../snapshot/draft.js'
import { type Edit, Refusal, type Step } from '../snapshot/edits.js'
import { Batch } from './batch.js'

const MAX_SAFE_PASSES = 10

export interface Applied {
  readonly issue: Issue
  readonly title: string
}

export interface Plan {
  readonly before: Report
  readonly after: Report
  readonly applied: readonly Applied[]
  /** Safe fixes that were not applied, as their result had a new live issue or could not be written. */
  readonly refused: readonly Issue[]
  /** The issues of a rule that do not offer the option that was asked for. */
  readonly skipped: readonly Issue[]
  readonly steps: readonly Step[]
}

interface PlannedFix extends Applied {
  readonly edits: readonly Edit[]
}

/** Every safe fix of the selected issues. */
export function planSafeFixes(lint: Linter, report: Report, isSelected: (issue: Issue) => boolean = () => true): Plan {
  const plan = extendSafely(lint, emptyPlan(report), isSelected)
  // A fix may have been refused only because of an issue that has been fixed since.
  const mayPassNow = plan.refused.length > 0 && plan.applied.length > 0
  return mayPassNow ? extendSafely(lint, { ...plan, refused: [] }, isSelected) : plan
}

/** An option's key, or its rank counted from 1. */
export type OptionChoice = string | number

export function optionOf(issue: Issue, option: OptionChoice): Fix | undefined {
  return typeof option === 'number' ? issue.options()[option - 1] : issue.options().find((fix) => fix.key === option)
}

/** One option for each of these issues that offers it, computed on the board that the earlier ones left. */
export function planOption(lint: Linter, report: Report, issues: readonly Issue[], option: OptionChoice): Plan {
  const pending = new Set(issues.map((issue) => issue.id))
  let plan = emptyPlan(report)
  for (;;) {
    const changes = batchOf(
      plan.after.issues.filter((issue) => pending.has(issue.id)),
      (issue) => optionOf(issue, option),
    )
    if (changes.length === 0) return plan
    for (const { issue } of changes) pending.delete(issue.id)
    plan = extend(lint, plan, changes)
  }
}

/** Several plans as one. Each is made on the board that the one before has left. */
export function planInTurn(report: Report, planners: readonly ((report: Report) => Plan)[]): Plan {
  return planners.reduce((plan, planner): Plan => {
    const next = planner(plan.after)
    return {
      before: report,
      after: next.after,
      applied: [...plan.applied, ...next.applied],
      refused: [...plan.refused, ...next.refused],
      skipped: [...plan.skipped, ...next.skipped],
      steps: mergeWrites([...plan.steps, ...next.steps]),
    }
  }, emptyPlan(report))
}

/** The issues that a plan uncovers or causes. One that only moved with its card is not among them. */
export function uncoveredBy({ before, after }: Plan): Issue[] {
  const baseline = compare(after, [before])
  return after.issues.filter((issue) => baseline.get(issue)?.new)
}

function emptyPlan(report: Report): Plan {
  return { before: report, after: report, applied: [], refused: [], skipped: [], steps: [] }
}

function batchOf(issues: readonly Issue[], fixOf: (issue: Issue) => Fix | undefined): PlannedFix[] {
  const batch = new Batch()
  return issues.flatMap((issue) => {
    const fix = fixOf(issue)
    const added = fix && batch.add(fix)
    return added ? [{ issue, ...added }] : []
  })
}

function extend(lint: Linter, plan: Plan, changes: readonly PlannedFix[]): Plan {
  const { snapshot, config } = plan.after.board
  const draft = new Draft(snapshot).apply(changes.flatMap((change) => change.edits))
  return {
    ...plan,
    after: lint(draft, config),
    applied: [...plan.applied, ...changes.map(({ issue, title }) => ({ issue, title }))],
    steps: mergeWrites([...plan.steps, ...draft.steps]),
  }
}

function extendSafely(lint: Linter, start: Plan, isSelected: (issue: Issue) => boolean): Plan {
  let plan = start
  for (let pass = 0; pass < MAX_SAFE_PASSES; pass++) {
    const refused = new Set(plan.refused.map((issue) => issue.id))
    const issues = plan.after.issues.filter((issue) => isSafe(issue) && isSelected(issue) && !refused.has(issue.id))
    if (issues.length === 0) break
    plan = extendUnlessWorse(lint, plan, batchOf(issues, bestFix))
  }
  return plan
}

function extendUnlessWorse(lint: Linter, plan: Plan, changes: readonly PlannedFix[]): Plan {
  const known = new Set(plan.after.issues.filter(isLive).map((issue) => issue.id))
  const attempt = (some: readonly PlannedFix[]): Plan | undefined => {
    try {
      const next = extend(lint, plan, some)
      return next.after.issues.every((issue) => !isLive(issue) || known.has(issue.id)) ? next : undefined
    } catch (error) {
      if (error instanceof Refusal) return undefined
      throw error
    }
  }
  // Bisecting finds the failing fixes among thousands in a few lints. The others are tried again in the next pass.
  const failing = (some: readonly PlannedFix[]): readonly PlannedFix[] => {
    if (some.length === 1) return some
    const halves = [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]
    const found = halves.filter((half) => !attempt(half)).flatMap(failing)
    return found.length > 0 ? found : some
  }
  return attempt(changes) ?? { ...plan, refused: [...plan.refused, ...failing(changes).map((change) => change.issue)] }
}

/** A file that several passes edit is written once, so that no reader sees a half-fixed card. */
export function mergeWrites(steps: readonly Step[]): Step[] {
  const merged: Step[] = []
  const lastWrite = new Map<string, number>()
  for (const step of steps) {
    if (step.kind !== 'write') lastWrite.clear()
    const index = step.kind === 'write' ? (lastWrite.get(step.path) ?? merged.length) : merged.length
    const earlier = merged[index]
    merged[index] = earlier?.kind === 'write' && step.kind === 'write' ? { ...earlier, after: step.after } : step
    if (step.kind === 'write') lastWrite.set(step.path, index)
  }
  return merged
}
