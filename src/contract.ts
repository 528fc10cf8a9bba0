// The shapes that programs rely on, in JSON and from the library. A later release may add to them, and nothing else.

import type { CardType, Collection, Status, Value } from './card/format.js'

export const PRESET_NAMES = ['recommended', 'strict'] as const
export type PresetName = (typeof PRESET_NAMES)[number]

export const AGENT_NAMES = [
  'claude',
  'claude-mcp',
  'codex',
  'cursor',
  'vscode',
  'gemini',
  'opencode',
  'agents-md',
  'ouroboros',
] as const
export type AgentName = (typeof AGENT_NAMES)[number]

/** Live: the board is wrong now. Migration: clean-up. */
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
  readonly endLine: number
  readonly endColumn: number
  readonly category: Category
  readonly confidence: 'safe' | 'needs_review'
  readonly description: string
  /** The title of its first option. */
  readonly fix: string
  /** Best first. A safe fix is the only option. */
  readonly options: OptionJson[]
}

export interface OptionJson {
  /** Its rank, counted from 1. It may change with the board. */
  readonly number: number
  /** Says what it does, and never comes to mean something else. */
  readonly key: string
  readonly title: string
}

export interface PreviewJson extends IssueJson {
  readonly options: (OptionJson & {
    readonly diff: string
    /** The ids of the issues that this one was hiding, or that the option causes. */
    readonly uncovers: string[]
    /** Why it cannot be applied here. */
    readonly refusal?: string
  })[]
}

/** An issue of a changed board, beside its base. */
export interface BaselineStatus {
  readonly new: boolean
  readonly blocking: boolean
}

export interface LintJson {
  readonly health: Health
  /** Cards in the collections; markdown files beside them that are not cards; markdown files in the archive. */
  readonly files: { readonly cards: number; readonly ignored: number; readonly archived: number }
  /** Live issues first. */
  readonly issues: IssueJson[]
  /** Only where there are any: an unknown code in the configuration, or an interrupted run. */
  readonly warnings?: string[]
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
  /** The ids of a rule's issues that do not offer the key that was asked for. */
  readonly skipped: string[]
  /** In the order in which they are made. */
  readonly changes: FileChange[]
}

export interface UndoJson extends Pick<LintJson, 'warnings'> {
  readonly run: number
  readonly dryRun: boolean
  /** The command that the run came from. */
  readonly undone: string
  readonly changes: FileChange[]
  /** The paths that had changed since the run, and were left as they are. */
  readonly kept: string[]
  /** On a dry run. */
  readonly diff?: string
}

export interface RuleJson {
  readonly code: string
  readonly category: Category
  readonly preset: PresetName
  readonly summary: string
}

export interface RuleDocsJson extends RuleJson {
  readonly docs: string
  /** `diff` is that of the first option of each issue. */
  readonly example: { readonly name: string; readonly issues: IssueJson[]; readonly diff: string }
}

export interface FileJson {
  readonly path: string
  readonly card: boolean
  readonly onBoard: boolean
  readonly reason: string
  /** What the board reads, or null if it finds no frontmatter. */
  readonly fields: Record<string, Value> | null
  /** The keys on lines that it skips. */
  readonly skipped: string[]
}

/** A card as the board reads it. */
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

/** What a commit has left out of a change to the board. */
export interface Unstaged {
  /** What to give `git add`, from the task root. */
  readonly paths: readonly string[]
  /** The files that the commit deletes, though they have only moved. Any of these blocks it. */
  readonly moved: readonly { readonly from: string; readonly to: string }[]
}
