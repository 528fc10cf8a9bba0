// From what a user typed to the issues and the option that it names.

import { type Issue, isSafe } from '../engine/issue.js'
import type { Rule } from '../engine/rule.js'
import { printable } from '../text/printable.js'
import { nearest, plural, truncatedList, unknownName } from '../text/words.js'

/** The issues that an option is to be applied to: one by its id, or all of a rule's. */
export function issuesFor(issues: readonly Issue[], target: string | Rule, option: number): Issue[] {
  const chosen = typeof target === 'string' ? [findIssue(issues, target)] : issuesForBulkFix(issues, target)
  for (const issue of chosen) checkOption(issue, option)
  return chosen
}

/** By its id; by the id as a terminal showed it; or by `<code>:<target>`, the runtime's form, if that names one. */
export function findIssue(issues: readonly Issue[], id: string): Issue {
  const exact = issues.find((issue) => issue.id === id)
  if (exact) return exact
  const typed = (text: string): string => printable(text).normalize()
  const forms = [(issue: Issue) => issue.id, (issue: Issue) => `${issue.code}:${issue.target}`]
  const [matches = []] = forms
    .map((form) => issues.filter((issue) => typed(form(issue)) === typed(id)))
    .filter((found) => found.length > 0)
  const [match, another] = matches
  if (match && !another) return match
  if (another) throw new Error(`${id} names ${matches.length} issues: ${truncatedList(idsOf(matches), 5)}`)
  if (issues.length === 0) throw new Error(`no issue has the id ${id}: the board is clean`)
  throw new Error(`no issue has the id ${id}; the nearest: ${nearest(id, idsOf(issues), 3).join(', ')}`)
}

function idsOf(issues: readonly Issue[]): string[] {
  return issues.map((issue) => issue.id)
}

function checkOption(issue: Issue, option: number): void {
  const options = issue.options()
  if (options[option - 1]) return
  const list = options.map((fix, index) => `${index + 1} (${fix.title})`).join(', ')
  throw new Error(`${issue.id} has no option ${option}; it has ${list}`)
}

export function findRule(rules: readonly Rule[], code: string): Rule {
  const rule = rules.find((candidate) => candidate.code === code)
  if (rule) return rule
  const codes = rules.map((candidate) => candidate.code)
  throw new Error(unknownName('code', code, codes))
}

/** One rule's issues, if each option means the same for all of them. */
function issuesForBulkFix(issues: readonly Issue[], rule: Rule): Issue[] {
  const found = issues.filter((issue) => issue.code === rule.code)
  const guesses = rule.uniformOptions ? [] : found.filter((issue) => !isSafe(issue))
  if (guesses[0]) {
    const count = plural(guesses.length, 'issue')
    throw new Error(
      `the options of ${rule.code} are guesses that differ by card; review its ${count} by id, from ${guesses[0].id}`,
    )
  }
  return found
}
