// Issues as the runner's annotations, which GitHub shows beside the lines of a diff.

import { type Issue, isLive } from '../../engine/issue.js'
import { plural, shortened } from '../../text/words.js'
import { placeOf } from '../issues.js'
import { joinLines } from '../output.js'
import { type Findings, fixSummary, groupByVerdict, pathOf } from './findings.js'
import { logLine, workflowCommand } from './runner.js'

/** The runner drops whatever a step gives beyond these. */
const MAX_OF_A_LEVEL = 10
const MAX_MESSAGE = 4096

/** What blocks comes first, on whichever board. `otherWarnings` is how many the step has already used. */
export function annotationsText(boards: readonly Findings[], otherWarnings = 0): string {
  const groups = boards.map((findings) => {
    const { blocking, added, rest } = groupByVerdict(findings)
    const isBacklog = (issue: Issue): boolean => findings.baseline !== undefined && !isLive(issue)
    const warning = [...added, ...rest.filter((issue) => !isBacklog(issue))]
    return { findings, error: blocking, warning, notice: rest.filter(isBacklog) }
  })
  const annotate = (level: 'error' | 'warning' | 'notice', used = 0): string[] =>
    groups
      .flatMap((group) => group[level].map((issue) => ({ findings: group.findings, issue })))
      .slice(0, Math.max(0, MAX_OF_A_LEVEL - used))
      .map(({ findings, issue }) => annotation(level, findings, issue))

  const lines = [...annotate('error'), ...annotate('warning', otherWarnings), ...annotate('notice')]
  const left = boards.flatMap(({ issues }) => issues).length - lines.length
  const more = left > 0 && `not annotated: ${plural(left, 'more issue')} (a step shows ${MAX_OF_A_LEVEL} of each level)`
  return lines.join('') + joinLines([more])
}

function annotation(level: string, findings: Findings, issue: Issue): string {
  const file = pathOf(findings, issue)
  // The log shows only the message, so the place is in it too.
  const message = [`${placeOf(issue, { path: () => file })}: ${issue.description}`, fixSummary(issue)]
  return workflowCommand(
    level,
    { ...locationOf(file, issue), title: `${issue.code} (${issue.category})` },
    shortened(message.map(logLine).join('\n'), MAX_MESSAGE - 1),
  )
}

function locationOf(file: string, issue: Issue): Record<string, string | number> {
  // The runner has no escape for such a name.
  if (logLine(file) !== file) return {}
  if (issue.isFolder) return { file }
  const { line, column, endLine, endColumn } = issue
  // It takes columns only within one line.
  return endLine === line ? { file, line, col: column, endColumn } : { file, line, endLine }
}
