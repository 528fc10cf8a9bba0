import { join } from 'node:path'
import type { Report } from '../engine/check-board.js'
import { type Issue, isLive } from '../engine/issue.js'
import { isTaskLintError, TaskLintError } from '../errors.js'
import { planForIssues, planForRule } from '../fix-plan/choose-option.js'
import { findRule, issueFinder } from '../fix-plan/find-issue.js'
import { type OptionChoice, type Plan, planInTurn, planSafeFixes, uncoveredBy } from '../fix-plan/fix-plan.js'
import { type Preview, previewOptions } from '../fix-plan/preview.js'
import { exposureOf } from '../io/import-place.js'
import { Draft } from '../snapshot/draft.js'
import { pathsOf, Refusal, type Step } from '../snapshot/edits.js'
import { listedKindOf } from '../snapshot/snapshot.js'
import { unique } from '../text/collect.js'
import { isOnlyInChange } from './lint-change.js'
import { lintBoard, type Workspace } from './workspace.js'

export { uncoveredBy }

/** Every safe fix, or those of some issues; one option of some issues; one option of every issue of a code; or several of these. */
export type FixSelection =
  | { readonly safe: true; readonly only?: (issue: Issue) => boolean }
  | { readonly ids: readonly string[]; readonly option: OptionChoice }
  | { readonly rule: string; readonly option: OptionChoice }
  | { readonly inTurn: readonly FixSelection[] }

export interface IssuePreview {
  readonly issue: Issue
  readonly previews: readonly Preview[]
}

/** Digits are an option's number, as no key starts with one. */
function parseOption(option: OptionChoice): OptionChoice {
  return typeof option === 'string' && /^\d+$/.test(option) ? Number(option) : option
}

/** Picks out one rule's issues, or with no code all of them. An unknown code is an error, never a clean result. */
export function ruleFilter(workspace: Workspace, code: string | undefined): (issue: Issue) => boolean {
  const rule = code === undefined ? undefined : findRule(workspace.rules, code)
  return (issue) => !rule || issue.code === rule.code
}

/** An issue, by its id or a shorter name, with what each of its options would do. */
export function previewIssue(workspace: Workspace, name: string, report = lintBoard(workspace)): IssuePreview {
  const issue = issueFinder(report)(name)
  return { issue, previews: previewOptions(workspace.linter, report, issue) }
}

export function planFix(workspace: Workspace, selection: FixSelection, report: Report = lintBoard(workspace)): Plan {
  const { linter, rules } = workspace
  if ('inTurn' in selection)
    return planInTurn(
      report,
      selection.inTurn.map((part) => (left) => planFix(workspace, part, left)),
    )
  if ('safe' in selection) return planSafeFixes(linter, report, selection.only)
  const option = parseOption(selection.option)
  const plan =
    'rule' in selection
      ? planForRule(linter, report, findRule(rules, selection.rule), option)
      : planForIssues(linter, report, unique(selection.ids.map(issueFinder(report))), option)
  if (workspace.root !== undefined) refuseIgnoredSources(workspace.root, plan)
  return plan
}

/** An option that imports has no way to ask, as `import` does, whether ignored text may go into tracked cards. */
function refuseIgnoredSources(root: string, { applied, steps }: Plan): void {
  const issue = applied.find((one) => one.issue.code === 'org-foreign-task')?.issue
  if (!issue || !steps.some((step) => step.kind === 'write' && !step.before)) return
  const sources = steps.flatMap((step) => (step.kind === 'move' ? join(root, step.from) : []))
  if (exposureOf(root, sources) !== 'ignored') return
  throw new TaskLintError('refused', `nothing was imported: git ignores task files in ${issue.target}`, {
    next: {
      purpose: 'to put their text into cards that git will see',
      call: { command: 'import', path: issue.target, allowIgnored: true },
    },
  })
}

/** A file's text once a plan is applied. Only what the board lists is read, so no path leads out of the task root. */
export function textAfter({ after }: Plan, path: string): string | undefined {
  const { snapshot } = after.board
  return listedKindOf(snapshot, path) === 'file' ? snapshot.read(path)?.text : undefined
}

/**
 * For a plan that was made before the lock was taken. Its files may be as they were while the board around them is not:
 * another plan may have made the other half of a cycle.
 */
export function planAgain(workspace: Workspace, selection: FixSelection, shown: Plan): Plan {
  const stale = (cause: string): Refusal => new Refusal(`the plan no longer holds: ${cause}; nothing was changed`)
  const ids = new Set(shown.applied.map(({ issue }) => issue.id))
  const report = lintBoard(workspace)
  let plan: Plan
  try {
    // Throws if a file that it edits or moves has changed.
    const draft = new Draft(report.board.snapshot)
    for (const step of shown.steps) draft.take(step)
    plan = planFix(workspace, 'safe' in selection ? { safe: true, only: ({ id }) => ids.has(id) } : selection, report)
  } catch (error) {
    throw isTaskLintError(error) ? stale(error.message) : error
  }
  if (!haveSameEffect(plan.steps, shown.steps)) throw stale('on the board as it is now, the fix would differ')
  const foreseen = new Set(uncoveredBy(shown).map(({ id }) => id))
  const added = uncoveredBy(plan).find((issue) => isLive(issue) && !foreseen.has(issue.id))
  if (added) throw stale(`it would now add ${added.id}`)
  return plan
}

/** Lost cards need a base. One that is asked for by its code has HEAD, unless `since` names another. */
export function needsBase(names: readonly (string | undefined)[], since: string | undefined): boolean {
  return since !== undefined || names.some((name) => name !== undefined && isOnlyInChange(name))
}

function haveSameEffect(steps: readonly Step[], others: readonly Step[]): boolean {
  const effectOf = (step: Step): string =>
    JSON.stringify([step.kind, pathsOf(step), step.kind === 'write' && step.after?.text])
  return steps.length === others.length && steps.every((step, at) => effectOf(step) === effectOf(others[at] as Step))
}
