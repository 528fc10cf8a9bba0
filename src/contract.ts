// The shapes that programs rely on, in JSON and from the library. A later release may add to them, and nothing else.

import type { CardType, Collection, Status, Value } from './card/format.js'

/** Live: the agent's board is wrong now. Migration: clean-up. */
export type Category = 'live' | 'migration'

export interface Health {
  readonly live: number
  readonly migration: number
}

export interface IssueJson {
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
  /** Best first. A safe fix is the only option. */
  readonly options: { readonly number: number; readonly title: string }[]
}

export interface LintJson {
  readonly health: Health
  /** Cards in the collections; markdown files beside them that are not cards; markdown files in the archive. */
  readonly files: { readonly cards: number; readonly ignored: number; readonly archived: number }
  /** Live issues first. */
  readonly issues: IssueJson[]
}

export interface FileChange {
  readonly action: 'edit' | 'create' | 'remove' | 'move'
  readonly path: string
  /** Where a move starts. */
  readonly from?: string
}

export interface AppliedJson {
  readonly fixed: { readonly id: string; readonly title: string }[]
  /** The ids of safe fixes that were held back. */
  readonly refused: string[]
  /** In the order in which they are made. */
  readonly changes: FileChange[]
}

/** A card as the runtime reads it. */
export interface BoardCard {
  readonly stem: string
  readonly collection: Collection
  readonly type: CardType
  readonly status: Status
  readonly title: string
  readonly parent: string | null
  readonly dependsOn: string[]
  readonly children: string[]
  /** The names in its work directory, or null when it has none. */
  readonly workDir: string[] | null
  readonly fields: Record<string, Value>
}

export interface BoardJson {
  readonly counts: Record<Status, number>
  readonly health: Health
  readonly cards: BoardCard[]
}

type Severity = 'off' | 'on' | 'warn' | 'error' | 'live' | 'migration' | boolean | 0 | 1 | 2

/** What remark-lint's rules take, and our own levels. */
export type Setting = Severity | readonly [Severity, ...unknown[]] | null | undefined
