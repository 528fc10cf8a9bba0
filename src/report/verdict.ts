import type { Baseline } from '../engine/compare.js'
import { type FailOn, isAtFault } from '../engine/fail-on.js'
import { healthOf, type Issue } from '../engine/issue.js'
import { healthLine, issuesText, type ListOptions, nextLine, shownIssues } from './issues.js'
import { healthText, joinLines, type OutputContext } from './output.js'

/** What blocks a change, then one line for the rest. */
export function verdictText(
  issues: readonly Issue[],
  baseline: Baseline,
  output: OutputContext,
  listing: ListOptions & { staged: boolean; failOn?: FailOn },
): string {
  const blocks = (issue: Issue): boolean => isAtFault(listing.failOn ?? 'live', issue, baseline)
  const blocking = issues.filter(blocks)
  const rest = shownIssues(issues, listing).filter((issue) => !blocks(issue))
  const added = rest.filter((issue) => baseline.get(issue)?.new).length
  const next = nextLine(blocking.length > 0 ? blocking : issues, output, listing)
  return [
    issuesText(blocking, output, listing),
    joinLines([rest.length > 0 && `not blocking: ${healthText(healthOf(rest))}${added > 0 ? ` (${added} new)` : ''}`]),
    listing.verbose ? issuesText(rest, output, listing) : '',
    healthLine(issues, output),
    next,
    joinLines([
      listing.staged && blocking.length > 0 && 'Then stage the fix and commit again: only what is staged is judged.',
    ]),
  ].join('')
}
