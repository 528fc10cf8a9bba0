// One chosen option, for some issues or for all of a rule's. Nothing is planned unless the choice has one meaning.

import type { Linter, Report } from '../engine/check-board.js'
import { type Issue, isSafe } from '../engine/issue.js'
import type { Rule } from '../engine/rule.js'
import { TaskLintError } from '../errors.js'
import { unique } from '../text/collect.js'
import { plural, truncatedList } from '../text/words.js'
import { type OptionChoice, optionOf, type Plan, planOption } from './fix-plan.js'

const MAX_LISTED = 10

/** All of these issues get the option, or none does. */
export function planForIssues(lint: Linter, report: Report, issues: readonly Issue[], option: OptionChoice): Plan {
  const [key = '', ...otherKeys] = unique(issues.map((issue) => keyOn(issue, option)))
  if (otherKeys.length > 0) {
    const keys = truncatedList([key, ...otherKeys], MAX_LISTED)
    throw new TaskLintError('ambiguous', `option ${option} differs between these issues (${keys}); give a key`)
  }
  const plan = planOption(lint, report, issues, key)
  // An earlier fix of this run may have taken the key off a later issue's options.
  for (const issue of leftOver(plan, issues)) keyOn(issue, key)
  return plan
}

/** A key is applied wherever it is on offer. A number is refused unless it means the same for every issue. */
export function planForRule(lint: Linter, report: Report, rule: Rule, option: OptionChoice): Plan {
  const issues = report.issues.filter((issue) => issue.code === rule.code)
  const keys = (): string =>
    truncatedList(unique(issues.flatMap((issue) => issue.options().map(({ key }) => key))), MAX_LISTED)
  if (typeof option === 'number') {
    if (!rule.uniformOptions && !issues.every(isSafe))
      throw new TaskLintError(
        'ambiguous',
        `the options of ${rule.code} are guesses that differ by card; give one of the keys ${keys()}`,
      )
    for (const issue of issues) keyOn(issue, option)
  } else if (issues.length > 0 && !issues.some((issue) => optionOf(issue, option))) {
    const count = plural(issues.length, 'issue')
    throw new TaskLintError(
      'not-found',
      `no issue of ${rule.code} has the option ${option}; its ${count} offer ${keys()}`,
    )
  }
  const plan = planOption(lint, report, issues, option)
  return { ...plan, skipped: leftOver(plan, issues) }
}

function keyOn(issue: Issue, option: OptionChoice): string {
  const fix = optionOf(issue, option)
  if (fix) return fix.key
  const list = issue.options().map(({ key, title }) => `${key} (${title})`)
  throw new TaskLintError('not-found', `${issue.id} has no option ${option}; it has ${list.join(', ')}`)
}

/** Those of the issues that the plan left alone, as they are after it. */
function leftOver({ applied, after }: Plan, issues: readonly Issue[]): Issue[] {
  const ids = new Set(issues.map((issue) => issue.id))
  for (const { issue } of applied) ids.delete(issue.id)
  return after.issues.filter((issue) => ids.has(issue.id))
}
