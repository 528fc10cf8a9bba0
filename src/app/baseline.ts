// Which of a changed board's issues its bases had too.

import { CONFIG_FILES } from '../config/config.js'
import type { Linter, Report, Selection } from '../engine/check-board.js'
import { type Baseline, cardsToCompare, compare } from '../engine/compare.js'
import type { Issue } from '../engine/issue.js'
import { isTaskLintError } from '../errors.js'
import { withHiddenIssues } from '../fix-plan/hidden-issues.js'
import type { Base, Change } from '../io/git/change.js'
import { RULES } from '../linter.js'
import { kindOf, snapshotOf } from '../snapshot/snapshot.js'

/** Unless `whole` is set, only as much of each base is linted as the status of `issues` needs, which may be nothing. */
export function compareWithBases(
  lint: Linter,
  head: Report,
  issues: readonly Issue[],
  { bases }: Change,
  whole: boolean,
): { baseline: Baseline; reports: Report[] } {
  if (!whole && areAllOld(lint, issues, head, bases))
    return { baseline: new Map(issues.map((issue) => [issue, { new: false, blocking: false }])), reports: [] }
  const lintBase = baseLinter(lint, head, whole ? undefined : cardsToCompare(head, issues))
  const reports = bases.map((base) => {
    base.preload?.()
    return lintBase(base.snapshot)
  })
  const plain = compare(head, reports)
  const hasNew = issues.some((issue) => plain.get(issue)?.new)
  const uncovered = hasNew ? reports.flatMap((base) => withHiddenIssues(lintBase, base, head)) : []
  const statuses = uncovered.length > 0 ? compare(head, reports, uncovered) : plain
  const wanted = new Set(issues)
  return { baseline: new Map([...statuses].filter(([issue]) => wanted.has(issue))), reports }
}

/**
 * The usual commit leaves the cards with issues alone. An issue on such a card is old if a base shows it with only the
 * changed files beside it: had another card prevented it there, that card would prevent it now. That holds for the
 * built-in rules, and spares linting the whole base. False means only that the whole base has to tell.
 */
function areAllOld(lint: Linter, issues: readonly Issue[], head: Report, bases: readonly Base[]): boolean {
  if (issues.length === 0) return true
  const codes = new Set(RULES.map((rule) => rule.code))
  if (issues.some(({ code, links, isFolder }) => links || isFolder || !codes.has(code))) return false
  const targets = new Set(issues.map((issue) => issue.target))
  const keyOf = ({ id, category }: Issue): string => `${category} ${id}`
  return bases.some(({ snapshot, changed }) => {
    if (!changed || changed.some((path) => targets.has(path))) return false
    const entries = [...targets, ...changed, ...CONFIG_FILES].flatMap((path) => {
      const kind = kindOf(snapshot, path)
      return kind && kind !== 'folder' ? [[path, kind] as const] : []
    })
    const old = new Set(baseLinter(lint, head)(snapshotOf(entries, snapshot.read)).issues.map(keyOf))
    return issues.every((issue) => old.has(keyOf(issue)))
  })
}

function baseLinter(lint: Linter, head: Report, only?: Selection): Linter {
  return (snapshot, config) => {
    try {
      return lint(snapshot, config, only)
    } catch (error) {
      // A base's configuration may be the very thing that the change fixes.
      if (isTaskLintError(error, 'invalid-config')) return lint(snapshot, head.board.config, only)
      throw error
    }
  }
}
