// Issues as text, for people and agents alike.

import { type Fix, healthOf, type Issue, isLive, isSafe } from '../engine/issue.js'
import { groupBy } from '../text/collect.js'
import { printable } from '../text/printable.js'

import { healthText, joinLines, type OutputContext } from './output.js'

const MAX_LIVE_OF_A_CODE = 25
const MAX_MIGRATION_OF_A_CODE = 3
/** Of more options than this, only the first has its title. */
const MAX_EXPLAINED = 3

export interface ListOptions {
  /** Live issues only. The health line still counts all. */
  readonly quiet?: boolean | undefined
  /** Every issue, with no summing up. */
  readonly verbose?: boolean | undefined
  /** What `--fix=safe` needs after it to fix these issues and no others. */
  readonly paths?: readonly string[]
  /** Issues whose safe fix was held back, so that suggesting it again would loop. */
  readonly refused?: readonly Issue[]
}

export function shownIssues(issues: readonly Issue[], { quiet }: ListOptions): readonly Issue[] {
  return quiet ? issues.filter(isLive) : issues
}

export function placeOf(issue: Issue, output: Pick<OutputContext, 'path'>): string {
  return printable(
    issue.isFolder ? output.path(issue.target) : `${output.path(issue.target)}:${issue.line}:${issue.column}`,
  )
}

export function problemText(issue: Issue, output: OutputContext): string {
  const { bold, dim, red, yellow } = output.colors
  const category = isLive(issue) ? red(issue.category) : yellow(issue.category)
  return joinLines([
    output.usesTools
      ? `${category} ${printable(issue.id)}`
      : `${bold(placeOf(issue, output))} ${category} ${dim(issue.code)}`,
    `  ${printable(issue.description)}`,
  ])
}

function issueText(issue: Issue, output: OutputContext): string {
  const [best, ...others] = issue.options() as readonly [Fix, ...Fix[]]
  if (isSafe(issue))
    return `${problemText(issue, output)}  ${output.colors.green('safe fix:')} ${printable(best.title)}\n`
  const isExplained = (index: number): boolean => index === 0 || others.length < MAX_EXPLAINED
  const options = [best, ...others].map(({ key, title }, index) =>
    isExplained(index) ? `${key} (${printable(title)})` : key,
  )
  // A tool's caller has the id in the first line.
  const review = !output.usesTools && `  review: ${output.command({ command: 'fix', id: issue.id })}`
  return problemText(issue, output) + joinLines([`  options: ${options.join(', ')}`, review])
}

/** The line that stands for the issues of a code that are not listed. */
export function moreLine(count: number, code: string, output: OutputContext): string {
  const all = output.usesTools ? output.command({ command: 'fix', rule: code }) : '--verbose'
  return `  and ${count} more ${code} (${all} lists them)`
}

/** Live issues first. A long run of one code is cut, with a count. */
export function issuesText(issues: readonly Issue[], output: OutputContext, listing: ListOptions): string {
  const runs = groupBy(shownIssues(issues, listing), (issue) => `${issue.category} ${issue.code}`)
  return Array.from(runs.values(), (run) => {
    const [first] = run
    const most = isLive(first) ? MAX_LIVE_OF_A_CODE : run.length > MAX_MIGRATION_OF_A_CODE ? 1 : run.length
    const shown = listing.verbose ? run : run.slice(0, most)
    const rest = run.length - shown.length
    const more = rest > 0 && output.colors.dim(moreLine(rest, first.code, output))
    return shown.map((issue) => issueText(issue, output)).join('') + joinLines([more])
  }).join('')
}

export function healthLine(issues: readonly Issue[], { colors }: OutputContext, label = 'health'): string {
  const health = healthOf(issues)
  const paint = health.live > 0 ? colors.red : health.migration > 0 ? colors.yellow : colors.green
  return `${label}: ${paint(healthText(health))}\n`
}

/** Agents run what is suggested, so it is a safe fix or a preview, and never a guess. */
export function nextLine(issues: readonly Issue[], output: OutputContext, listing: ListOptions): string {
  const shown = shownIssues(issues, listing)
  const refused = new Set(listing.refused?.map((issue) => issue.id))
  const canFix = shown.some((issue) => isSafe(issue) && !refused.has(issue.id))
  const next = canFix
    ? output.command({ command: 'fix', safe: true, paths: listing.paths })
    : shown[0] && output.command({ command: 'fix', id: shown[0].id })
  return joinLines([next && `next: ${output.colors.cyan(next)}`])
}

export function lintText(issues: readonly Issue[], output: OutputContext, listing: ListOptions): string {
  return issuesText(issues, output, listing) + healthLine(issues, output) + nextLine(issues, output, listing)
}
