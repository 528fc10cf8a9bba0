// The JSON documents. schemas/output.schema.json describes them, and their order of keys is fixed.

import type { Board } from '../board/board.js'
import type { Standing, Standings } from '../engine/compare.js'
import { bestFix, type Category, type Health, healthOf, type Issue } from '../engine/issue.js'
import { changesOf, type FileChange } from '../fix/diff.js'
import type { Plan } from '../fix/plan.js'

export const JSON_VERSION = 1

export interface IssueJson extends Partial<Standing> {
  /** `<code>:<target>`, and `#<subject>` where a rule can fire twice on a target. */
  readonly id: string
  readonly code: string
  /** A file or folder, relative to the task root. */
  readonly target: string
  readonly line: number
  readonly column: number
  readonly category: Category
  readonly confidence: 'safe' | 'needs_review'
  readonly description: string
  /** The title of its first option. */
  readonly fix: string
  readonly options: { readonly number: number; readonly title: string }[]
}

export interface LintJson {
  readonly health: Health
  readonly files: { readonly cards: number; readonly ignored: number; readonly archived: number }
  readonly issues: IssueJson[]
}

export interface AppliedJson {
  readonly fixed: { readonly id: string; readonly title: string }[]
  /** The ids of safe fixes that were held back. */
  readonly refused: string[]
  readonly changes: FileChange[]
}

export function issueJson(issue: Issue, standing?: Standing): IssueJson {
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
    ...standing,
  }
}

/** The health counts `issues`; the list has `shown`. */
export function lintJson(board: Board, issues: readonly Issue[], shown = issues, standings?: Standings): LintJson {
  return {
    health: healthOf(issues),
    files: { cards: board.cards.length, ignored: board.supportDocs.length, archived: board.archivedStems().length },
    issues: shown.map((issue) => issueJson(issue, standings?.get(issue))),
  }
}

export function appliedJson({ applied, refused, steps }: Plan): AppliedJson {
  return {
    fixed: applied.map(({ issue, title }) => ({ id: issue.id, title })),
    refused: refused.map((issue) => issue.id),
    changes: changesOf(steps),
  }
}
