import type { Category, Health } from '../contract.js'
import type { Edit } from '../snapshot/edits.js'

/** An all-or-nothing change. Its edits are worked out only when it is previewed or applied. */
export interface Fix {
  /** Says what it does, such as `set-processing`, and never comes to mean something else. */
  readonly key: string
  readonly title: string
  edits(): readonly Edit[]
}

/** At least one, best first. */
export type Options = readonly [Fix, ...Fix[]] | readonly [...Fix[], Fix]

export interface Issue {
  /** `<code>:<target>`, and `#<subject>` where a rule can fire twice on a target. It holds no line number. */
  readonly id: string
  readonly code: string
  /** A file or folder, relative to the task root. */
  readonly target: string
  readonly subject: string | undefined
  readonly isFolder: boolean
  readonly line: number
  readonly column: number
  readonly endLine: number
  readonly endColumn: number
  readonly category: Category
  readonly confidence: 'safe' | 'needs_review'
  readonly description: string
  /** For an issue that is made of links between cards: their paths. */
  readonly links: readonly (readonly [from: string, to: string])[] | undefined
  /** A safe fix is the only option. */
  options(): Options
}

export function healthOf(issues: readonly Issue[]): Health {
  const live = issues.filter(isLive).length
  return { live, migration: issues.length - live }
}

export function isLive(issue: Issue): boolean {
  return issue.category === 'live'
}

export function isSafe(issue: Issue): boolean {
  return issue.confidence === 'safe'
}

export function bestFix(issue: Issue): Fix {
  return issue.options()[0] as Fix
}
