// Plans and their results as text.

import { bestFix, type Issue, isSafe } from '../engine/issue.js'
import type { Plan } from '../fix-plan/fix-plan.js'
import { changeSummary, diffsOf } from '../snapshot/diff.js'
import type { Step } from '../snapshot/edits.js'
import { groupBy } from '../text/collect.js'
import { printableLines } from '../text/printable.js'
import { plural } from '../text/words.js'
import type { Call } from './calls.js'
import { healthLine, issuesText, type ListOptions, moreLine, nextLine, shownIssues } from './issues.js'
import { type OutputContext, printableText } from './output.js'

const MAX_PLANNED_OF_A_CODE = 10
const MAX_NAMED = 10

/** A fix run that was applied, or with `dryRun` only planned. */
export interface FixOutcome {
  readonly plan: Plan
  readonly run: number | undefined
  readonly dryRun: boolean
  /** What applies the plan. */
  readonly call: Call
  /** The issues that the health line counts, and those of them to list. */
  readonly left: readonly Issue[]
  readonly listed: readonly Issue[]
}

export function colorDiffLine(line: string, { colors }: OutputContext): string {
  if (/^(?:\+\+\+|---|move) /.test(line)) return colors.bold(line)
  return (line[0] === '+' ? colors.green : line[0] === '-' ? colors.red : colors.dim)(line)
}

export function diffText(steps: readonly Step[], output: OutputContext, context?: number): string {
  // File by file, as each pass over the diff of a large run would copy all of it.
  return Array.from(diffsOf(steps, output.path, context), (diff) =>
    printableLines(diff).replace(/^(?:\+|-|@@|move ).*/gm, (line) => colorDiffLine(line, output)),
  ).join('')
}

/** Safe fixes, then the issues to review, with their ids. */
export function planText(issues: readonly Issue[], output: OutputContext, listing: ListOptions): string {
  const section = (heading: string, some: readonly Issue[]): string => {
    const lines = [...groupBy(some, (issue) => issue.category + issue.code).values()].flatMap((run) => {
      const most = listing.verbose ? Infinity : isSafe(run[0]) ? 3 : MAX_PLANNED_OF_A_CODE
      const more = run.length > most && moreLine(run.length - most, run[0].code, output)
      return [
        ...run
          .slice(0, most)
          .map((issue) => `  ${issue.id} (${issue.category}): ${bestFix(issue).key} (${bestFix(issue).title})`),
        more,
      ]
    })
    return some.length > 0 ? printableText([`${heading} (${some.length}):`, ...lines]) : ''
  }
  const shown = shownIssues(issues, listing)
  const review = shown.filter((issue) => !isSafe(issue))
  return (
    section('safe fixes', shown.filter(isSafe)) +
    section('to review', review) +
    healthLine(issues, output) +
    nextLine(issues, output, listing)
  )
}

/** What a write changed, and how to take it back. */
export function runSummary(steps: readonly Step[], run: number | undefined): string {
  return run === undefined ? changeSummary(steps) : `run ${run}: ${changeSummary(steps)}`
}

export function outcomeText(outcome: FixOutcome, output: OutputContext, options: ListOptions): string {
  const { plan, run, dryRun, call, left, listed } = outcome
  const [only, another] = plan.applied
  const what = only && !another ? `${only.issue.id}: ${only.title}` : plural(plan.applied.length, 'issue')
  // An option may have been on offer for a card that its user did not have in mind.
  const guessed = another ? plan.applied.filter(({ issue }) => !isSafe(issue)) : []
  const summary = printableText([
    only ? `${dryRun ? 'would fix' : 'fixed'} ${what} (${runSummary(plan.steps, run)})` : 'nothing was fixed',
    ...guessed.slice(0, MAX_NAMED).map(({ issue, title }) => `  ${issue.id}: ${title}`),
    guessed.length > MAX_NAMED && `  and ${guessed.length - MAX_NAMED} more options`,
    ...plan.refused.map((issue) => `held back ${issue.id}: its safe fix would add a live issue, or cannot be written`),
    plan.skipped.length > 0 && `skipped ${plural(plan.skipped.length, 'issue')} without that option`,
  ])
  if (dryRun && plan.steps.length > 0)
    return `${diffText(plan.steps, output)}${summary}${healthLine(left, output, 'health after')}apply: ${output.command(call)}\n`
  const listing = { ...options, refused: plan.refused }
  return summary + issuesText(listed, output, listing) + healthLine(left, output) + nextLine(left, output, listing)
}
