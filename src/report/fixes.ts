// Plans, previews and their results as text.

import { bestFix, type Issue, isSafe } from '../engine/issue.js'
import { changesOf, diffOf } from '../fix/diff.js'
import type { Plan } from '../fix/plan.js'
import type { Preview } from '../fix/preview.js'
import type { Step } from '../snapshot/edits.js'
import { groupBy } from '../text/collect.js'
import { printable, printableLines } from '../text/printable.js'
import { plural, truncatedList } from '../text/words.js'
import { healthLine, type ListOptions, nextLine, problemText, shownIssues } from './issues.js'
import { joinLines, type OutputContext, printableText } from './output.js'

const MAX_PLANNED_OF_A_CODE = 10
const MAX_PREVIEW_LINES = 24

export function diffText(steps: readonly Step[], { colors, path }: OutputContext, context?: number): string {
  return printableLines(diffOf(steps, path, context)).replace(/^(?:\+|-|@@|move ).*/gm, (line) => {
    if (/^(?:\+\+\+|---|move) /.test(line)) return colors.bold(line)
    return (line[0] === '+' ? colors.green : line[0] === '-' ? colors.red : colors.dim)(line)
  })
}

/** Safe fixes, then the issues to review, with their ids. */
export function planText(issues: readonly Issue[], output: OutputContext, listing: ListOptions): string {
  const section = (heading: string, some: readonly Issue[]): string => {
    const lines = [...groupBy(some, (issue) => issue.category + issue.code).values()].flatMap((run) => {
      const most = listing.verbose ? Infinity : isSafe(run[0]) ? 3 : MAX_PLANNED_OF_A_CODE
      const more = run.length > most && `  and ${run.length - most} more ${run[0].code} (--verbose lists them)`
      return [...run.slice(0, most).map((issue) => `  ${issue.id} (${issue.category}): ${bestFix(issue).title}`), more]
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

/** One option's diff, and what comes of it. `whole` is the command that shows all of a diff that is cut. */
export function previewText(preview: Preview, output: OutputContext, whole?: string): string {
  const lines = diffText(preview.steps, output, 1).split('\n').slice(0, -1)
  const cut = whole !== undefined && lines.length > MAX_PREVIEW_LINES
  return (
    joinLines(
      cut
        ? [...lines.slice(0, MAX_PREVIEW_LINES), `and ${lines.length - MAX_PREVIEW_LINES} more lines: ${whole}`]
        : lines,
    ) +
    printableText([
      preview.refusal && `cannot be applied: ${preview.refusal}`,
      preview.uncovers.length > 0 &&
        `uncovers: ${truncatedList(preview.uncovers.map((issue) => `${issue.id} (${issue.category})`))}`,
    ])
  )
}

export function optionsText(
  issue: Issue,
  previews: readonly Preview[],
  output: OutputContext,
  { verbose }: ListOptions,
): string {
  const options = previews.map((preview) => {
    const apply = ['fix', issue.id, '--option', String(preview.number)]
    return [
      output.colors.bold(`\n${isSafe(issue) ? 'safe fix' : `option ${preview.number}`}: ${printable(preview.title)}\n`),
      previewText(preview, output, verbose ? undefined : output.command(...apply, '--dry-run')),
      joinLines([!preview.refusal && `apply: ${output.colors.cyan(output.command(...apply))}`]),
    ].join('')
  })
  return problemText(issue, output) + options.join('')
}

export function changeSummary(steps: readonly Step[]): string {
  const byAction = groupBy(changesOf(steps), (change) => change.action)
  const past = { edit: 'edited', create: 'created', remove: 'removed', move: 'moved' }
  return (
    Array.from(byAction, ([action, changes]) => `${changes.length} ${past[action]}`).join(', ') || 'nothing changed'
  )
}

/** What a plan did, or with `dryRun` would do. */
export function appliedText(plan: Plan, output: OutputContext, dryRun: boolean): string {
  const [only, another] = plan.applied
  const what = only && !another ? `${only.issue.id}: ${only.title}` : plural(plan.applied.length, 'issue')
  const outcome = dryRun
    ? `would fix ${what} (${changeSummary(plan.steps)})`
    : `fixed ${what} (${changeSummary(plan.steps)}; "undo" takes it back)`
  return (
    (dryRun ? diffText(plan.steps, output) : '') +
    printableText([
      only ? outcome : 'nothing was fixed',
      ...plan.refused.map((issue) => `held back ${issue.id}: its safe fix would do harm here`),
    ])
  )
}
