// The JSON documents. `documents.ts` has their types, and their order of keys is fixed.

import type { Board } from '../board/board.js'
import type { AppliedJson, BaselineStatus, IssueJson, LintJson, PreviewJson } from '../contract.js'
import type { Baseline } from '../engine/compare.js'
import { bestFix, healthOf, type Issue } from '../engine/issue.js'
import type { Plan } from '../fix-plan/fix-plan.js'
import type { Preview } from '../fix-plan/preview.js'
import { changesOf, diffOf } from '../snapshot/diff.js'
import type { FixedJson } from './documents.js'
import type { FixOutcome } from './fixes.js'

export const JSON_VERSION = 1

export function issueJson(issue: Issue, baselineStatus?: BaselineStatus): IssueJson & Partial<BaselineStatus> {
  const { id, code, target, line, column, endLine, endColumn, category, confidence, description } = issue
  const options = issue.options().map(({ key, title }, index) => ({ number: index + 1, key, title }))
  return {
    id,
    code,
    target,
    line,
    column,
    endLine,
    endColumn,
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

export function previewJson(issue: Issue, previews: readonly Preview[], show: (path: string) => string): PreviewJson {
  const options = previews.map(({ number, key, title, steps, uncovers, refusal }) => {
    return { number, key, title, diff: diffOf(steps, show), uncovers: uncovers.map(({ id }) => id), refusal }
  })
  return { ...issueJson(issue), options }
}

/** To spread into a document, which has the property only where there are any. */
export function warningsJson(warnings: readonly string[] = []): Pick<LintJson, 'warnings'> {
  return warnings.length > 0 ? { warnings: [...warnings] } : {}
}

export function appliedJson({ applied, refused, skipped, steps }: Plan): AppliedJson {
  return {
    fixed: applied.map(({ issue, title }) => ({ id: issue.id, title })),
    refused: refused.map((issue) => issue.id),
    skipped: skipped.map((issue) => issue.id),
    changes: changesOf(steps),
  }
}

/** `shown` are those of the issues that are left to list. */
export function outcomeJson(
  { plan, run, dryRun, left }: FixOutcome,
  shown: readonly Issue[],
  show: (path: string) => string,
): FixedJson {
  return {
    ...lintJson(plan.after.board, left, shown),
    dryRun,
    run: run ?? null,
    ...appliedJson(plan),
    diff: dryRun ? diffOf(plan.steps, show) : undefined,
  }
}

export function planJson(plan: Plan): AppliedJson & { diff: string; after: LintJson } {
  const { board, issues } = plan.after
  return { ...appliedJson(plan), diff: diffOf(plan.steps, (path) => path), after: lintJson(board, issues) }
}
