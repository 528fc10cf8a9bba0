import type { OwnRule } from '../app/own-rule-types.js'
import type { AppliedJson, BoardJson, LintJson, PresetName } from '../contract.js'
import type { Input } from './inputs.js'

/** A board: on disk, in memory, or on disk with some files replaced or added in memory. */
export interface BoardOptions {
  /** A task root, or a folder that holds `tasks/`. */
  readonly root?: string
  /** Contents by path from the task root, such as `one-shots/2026-03-30-0800-fix-login.md`. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>
  /** Overrides the one in the board's configuration. */
  readonly preset?: PresetName
  /** Rules from `defineRule`, run after the preset's. */
  readonly rules?: readonly OwnRule[]
  /** Who acts. */
  readonly as?: string
  /** For a read: this checkout alone, without what other worktrees and branches have changed. */
  readonly here?: boolean
}

export interface WriteOptions extends BoardOptions {
  /** Work out the result and its `diff`, and write nothing. */
  readonly dryRun?: boolean
}

export interface BoardResult extends BoardJson, Pick<LintJson, 'warnings'> {
  /** The compact board, for a prompt. */
  readonly text: string
}

/** One option, by its key or its number, of some issues or of every issue of one code. */
export type FixChoice = { readonly option: number | string; readonly since?: string } & (
  | { readonly id: string }
  | { readonly ids: readonly string[] }
  | { readonly rule: string }
)

export interface FixPlan extends AppliedJson, Pick<LintJson, 'warnings'> {
  readonly diff: string
  /** What is left once it is applied. */
  readonly after: LintJson
  /** A file's text once it is applied; nothing for a path that is not a file in the task root. */
  read(path: string): string | undefined
}

export interface ApplyResult extends Pick<LintJson, 'warnings'> {
  /** Its number in the journal, for `undo`; null if the plan changes nothing. */
  readonly run: number | null
}

export type UndoOptions = Omit<BoardOptions, 'files'> & { readonly root: string } & Input<'undo'>
