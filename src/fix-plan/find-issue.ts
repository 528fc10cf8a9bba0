// From what a user typed to the issues and the rule that it names.

import type { Board } from '../board/board.js'
import { slugOf, stemOf } from '../board/names.js'
import type { Report } from '../engine/check-board.js'
import type { Issue } from '../engine/issue.js'
import type { Rule } from '../engine/rule.js'
import { isTaskLintError, TaskLintError } from '../errors.js'
import { findCard } from '../tasks/read/find-card.js'
import { append, type Group, unique } from '../text/collect.js'
import { nameOf } from '../text/paths.js'
import { printable } from '../text/printable.js'
import { didYouMean, quoted, truncatedList, unknownName } from '../text/words.js'

const MAX_LISTED = 10

/** As a terminal shows it, which is what gets pasted. */
const typed = (text: string): string => printable(text).normalize()

/** Finds issues by id, by a shorter name that only one has, or by their card's name as `set` takes it. */
export function issueFinder({ board, issues }: Report): (name: string) => Issue {
  const byId = new Map(issues.map((issue) => [issue.id, issue]))
  let byName: Map<string, Group<Issue>> | undefined
  return (name) => {
    const exact = byId.get(name)
    if (exact) return exact
    byName ??= indexByName(issues)
    const matches: readonly Issue[] = byName.get(typed(name)) ?? byName.get(typed(pathMeantBy(board, name))) ?? []
    const match = matches.length === 1 ? matches[0] : matches.find((issue) => typed(issue.id) === typed(name))
    if (match) return match
    if (matches.length > 0) {
      const ids = truncatedList(
        matches.map((issue) => issue.id),
        MAX_LISTED,
      )
      throw new TaskLintError('ambiguous', `${quoted(name)} names ${matches.length} issues: ${ids}`)
    }
    const hint = issues.length === 0 ? ': the board is clean' : didYouMean(name, byName.keys())
    throw new TaskLintError('not-found', `no issue is named ${name}${hint}`)
  }
}

/** Empty if it names no card. */
function pathMeantBy(board: Board, name: string): string {
  try {
    return findCard(board, name).path
  } catch (error) {
    if (isTaskLintError(error, 'not-found')) return ''
    throw error
  }
}

/** Its code; or its path, stem or slug, with or without the `code:` before it and the `#subject` after it. */
function indexByName(issues: readonly Issue[]): Map<string, Group<Issue>> {
  const index = new Map<string, Group<Issue>>()
  for (const issue of issues) {
    const stem = stemOf(nameOf(issue.target))
    const names = [issue.target, stem, slugOf(stem)]
      .flatMap((name) => [name, `${issue.code}:${name}`])
      .flatMap((name) => (issue.subject === undefined ? name : [name, `${name}#${issue.subject}`]))
    for (const name of unique([issue.code, ...names])) append(index, typed(name), issue)
  }
  return index
}

export function findRule(rules: readonly Rule[], code: string): Rule {
  const rule = rules.find((candidate) => candidate.code === code)
  if (rule) return rule
  const codes = rules.map((candidate) => candidate.code)
  throw new TaskLintError('not-found', unknownName('code', code, codes))
}
