// The JSON documents. schemas/output.schema.json describes them, and their order of keys is fixed.

import type { Board } from '../board/board.js'
import type { AppliedJson, IssueJson, LintJson } from '../contract.js'
import type { Baseline, BaselineStatus } from '../engine/compare.js'
import { bestFix, healthOf, type Issue } from '../engine/issue.js'
import { changesOf } from '../fix/diff.js'
import type { Plan } from '../fix/plan.js'

export const JSON_VERSION = 1

export function issueJson(issue: Issue, baselineStatus?: BaselineStatus): IssueJson & Partial<BaselineStatus> {
  const { id, code, target, line, column, category, confidence, description } = issue
  const options = issue.options().map(({ title }, index) => ({ number: index + 1, title }))
  return {
    id,
    code,
    target,
    line,
    column,
    category,
    confidence,
    description,
    fix: bestFix(issue).title,
    options,
    ...baselineStatus,
  }
}

/** The health counts `issues`; the list has `shown`. */
export function lintJson(board: Board, issues: readonly Issue[], shown = issues, baseline?: Baseline): LintJson {
  return {
    health: healthOf(issues),
    files: { cards: board.cards.length, ignored: board.supportDocs.length, archived: board.archivedStems().length },
    issues: shown.map((issue) => issueJson(issue, baseline?.get(issue))),
  }
}

export function appliedJson({ applied, refused, steps }: Plan): AppliedJson {
  return {
    fixed: applied.map(({ issue, title }) => ({ id: issue.id, title })),
    refused: refused.map((issue) => issue.id),
    changes: changesOf(steps),
  }
}
