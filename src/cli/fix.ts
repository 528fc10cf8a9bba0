import { fails } from '../engine/fail-on.js'
import type { Issue } from '../engine/issue.js'
import type { Report } from '../engine/run.js'
import { diffOf } from '../fix/diff.js'
import { type Plan, planOption, planSafeFixes, uncoveredBy } from '../fix/plan.js'
import { previewOptions } from '../fix/preview.js'
import { findIssue, findRule, issuesFor } from '../fix/select.js'
import { applyPlan } from '../io/write/apply.js'
import { RULES } from '../linter.js'
import { appliedText, optionsText, planText } from '../report/fixes.js'
import { healthLine, issuesText, nextLine, shownIssues } from '../report/issues.js'
import { appliedJson, issueJson, lintJson } from '../report/json.js'
import type { ExitCode, Flags } from './flags.js'
import { fixInteractively } from './interactive.js'
import { withProgress } from './progress.js'
import { Session } from './session.js'
import { selectorOf } from './targets.js'

export function fixCommand(flags: Flags, id: string | undefined): ExitCode | Promise<ExitCode> {
  const { option } = flags
  const rule = flags.rule === undefined ? undefined : findRule(RULES, flags.rule)
  const rival = (['rule', 'safe', 'interactive'] as const).find((flag) => flags[flag])
  if (id !== undefined && rival) throw new Error(`give an id or --${rival}, not both`)
  if (option !== undefined && id === undefined && !rule) throw new Error('--option needs an id or --rule')

  const session = new Session(flags)
  const isSelected = (issue: Issue): boolean => !rule || issue.code === rule.code
  if (flags.interactive) return fixInteractively(session, isSelected)
  if (flags.safe) return fixSafely(session, [])
  if (option === undefined) return id === undefined ? showPlan(session, isSelected) : showIssue(session, id)

  const args = ['fix', ...(rule ? ['--rule', rule.code] : [id ?? '']), '--option', String(option)]
  const plan = carryOut(session, args, (report) =>
    planOption(session.linter, report, issuesFor(report.issues, rule ?? id ?? '', option), option),
  )
  printOutcome(session, args, plan, plan.after.issues, uncoveredBy(plan))
  return 0
}

export function fixSafely(session: Session, paths: readonly string[]): ExitCode {
  const { dryRun, format } = session.flags
  // The others would point at lines that are not on the disk.
  if (dryRun && format !== 'text' && format !== 'json') throw new Error('--dry-run has the formats text and json')
  const isSelected = selectorOf({ paths })
  const args = ['--fix=safe', ...paths.map(session.path)]
  const plan = carryOut(session, args, (report) => planSafeFixes(session.linter, report, isSelected))
  const left = plan.after.issues.filter(isSelected)
  printOutcome(session, args, plan, left, left, args.slice(1))
  return fails(session.flags.failOn, left) ? 1 : 0
}

function carryOut(session: Session, args: readonly string[], planFor: (report: Report) => Plan): Plan {
  return withProgress((progress) => {
    const makePlan = (): Plan => {
      const report = session.lint()
      progress.planning(report.issues.length)
      return planFor(report)
    }
    return session.flags.dryRun ? makePlan() : applyPlan(session.root, args.join(' '), makePlan, progress.writing)
  })
}

/** The health line counts `left`; the text lists only `listed`. */
function printOutcome(
  session: Session,
  args: string[],
  plan: Plan,
  left: readonly Issue[],
  listed: readonly Issue[],
  paths?: string[],
): void {
  const { flags } = session
  const dryRun = flags.dryRun === true
  const listing = { ...flags, paths, refused: plan.refused }
  session.print({
    text: () =>
      appliedText(plan, session, dryRun) +
      (dryRun && plan.steps.length > 0
        ? `${healthLine(left, session, 'health after')}apply: ${session.command(...args)}\n`
        : issuesText(listed, session, listing) + healthLine(left, session) + nextLine(left, session, listing)),
    json: () => ({
      ...lintJson(plan.after.board, left, shownIssues(left, flags)),
      dryRun,
      ...appliedJson(plan),
      diff: dryRun ? diffOf(plan.steps, session.path) : undefined,
    }),
    findings: { issues: left },
  })
}

function showPlan(session: Session, isSelected: (issue: Issue) => boolean): ExitCode {
  const { flags } = session
  const report = session.lint()
  const issues = report.issues.filter(isSelected)
  session.print({
    text: () => planText(issues, session, flags),
    json: () => lintJson(report.board, issues, shownIssues(issues, flags)),
  })
  return fails(flags.failOn, issues) ? 1 : 0
}

function showIssue(session: Session, id: string): ExitCode {
  const report = session.lint()
  const issue = findIssue(report.issues, id)
  const previews = previewOptions(session.linter, report, issue)
  session.print({
    text: () => optionsText(issue, previews, session, session.flags),
    json() {
      const options = previews.map(({ number, title, steps, uncovers, refusal }) => {
        return {
          number,
          title,
          diff: diffOf(steps, session.path),
          uncovers: uncovers.map((other) => other.id),
          refusal,
        }
      })
      return { issue: { ...issueJson(issue), options } }
    },
  })
  return 0
}
