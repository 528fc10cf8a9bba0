import type { Report } from '../engine/check-board.js'
import type { Issue } from '../engine/issue.js'
import type { Written } from '../io/write/apply.js'
import { planForIssues, planForRule } from '../planning/choose-option.js'
import { findRule, issueFinder } from '../planning/find-issue.js'
import { type OptionChoice, type Plan, planInTurn, planSafeFixes, uncoveredBy } from '../planning/fix-plan.js'
import { type Preview, previewOptions } from '../planning/preview.js'
import { listedKindOf } from '../snapshot/snapshot.js'
import { unique } from '../text/collect.js'
import { lintBoard, type Workspace } from './workspace.js'
import { type Write, type WriteOptions, writePlan } from './write.js'

export { uncoveredBy }

/** Every safe fix, or those of some issues; one option of some issues; one option of every issue of a code; or several of these. */
export type FixSelection =
  | { readonly safe: true; readonly only?: (issue: Issue) => boolean }
  | { readonly ids: readonly string[]; readonly option: OptionChoice }
  | { readonly rule: string; readonly option: OptionChoice }
  | { readonly inTurn: readonly FixSelection[] }

export interface FixOptions extends WriteOptions {
  /** Called with the number of the board's issues, before the plan is made. */
  readonly onPlanning?: (issues: number) => void
}

export interface IssuePreview {
  readonly issue: Issue
  readonly previews: readonly Preview[]
}

/** Digits are an option's number, as no key starts with one. */
export function parseOption(option: OptionChoice): OptionChoice {
  return typeof option === 'string' && /^\d+$/.test(option) ? Number(option) : option
}

/** Picks out one rule's issues, or with no code all of them. An unknown code is an error, never a clean result. */
export function ruleFilter(workspace: Workspace, code: string | undefined): (issue: Issue) => boolean {
  const rule = code === undefined ? undefined : findRule(workspace.rules, code)
  return (issue) => !rule || issue.code === rule.code
}

/** An issue, by its id or a shorter name, with what each of its options would do. */
export function previewIssue(workspace: Workspace, name: string, report = lintBoard(workspace)): IssuePreview {
  const issue = issueFinder(report.issues)(name)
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
  if ('rule' in selection) return planForRule(linter, report, findRule(rules, selection.rule), option)
  return planForIssues(linter, report, unique(selection.ids.map(issueFinder(report.issues))), option)
}

/** A file's text once a plan is applied. Only what the board lists is read, so no path leads out of the task root. */
export function textAfter({ after }: Plan, path: string): string | undefined {
  const { snapshot } = after.board
  return listedKindOf(snapshot, path) === 'file' ? snapshot.read(path)?.text : undefined
}

export function applyFix(workspace: Workspace, selection: FixSelection, options: FixOptions): Write<Written<Plan>> {
  const makePlan = (): Plan => {
    const report = lintBoard(workspace)
    options.onPlanning?.(report.issues.length)
    return planFix(workspace, selection, report)
  }
  return writePlan(workspace, makePlan, options)
}
