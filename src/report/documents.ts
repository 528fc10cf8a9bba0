// Every document that `--format json` prints. `npm run docs` makes schemas/output.schema.json from these types.

import type {
  AppliedJson,
  BaselineStatus,
  BoardJson,
  FileJson,
  Health,
  IssueJson,
  LintJson,
  PreviewJson,
  RuleDocsJson,
  RuleJson,
  UndoJson,
  Unstaged,
} from '../contract.js'
import type { ImportJson } from '../import/contract.js'
import type { LogJson } from '../log/contract.js'
import type { AbortJson, MergeJson } from '../merge/contract.js'
import type { SyncJson } from '../sync/contract.js'
import type {
  BriefJson,
  ClaimJson,
  CreateJson,
  InboxJson,
  ListJson,
  NewsItem,
  ReportJson,
  ShowJson,
  UpdateJson,
  WaitJson,
} from '../tasks/contract.js'
import type { FailureJson } from './failure.js'
import type { HooksJson } from './setup/hooks.js'
import type { AgentsJson, InitJson } from './setup/init.js'

interface Versioned {
  readonly version: 1
  readonly warnings?: string[]
}

interface OfBoard extends Versioned {
  /** The task root, from the current folder. */
  readonly root: string
  /** What others have done to the caller's cards. It is said once. */
  readonly news?: NewsItem[]
}

export interface LintReportJson extends Omit<LintJson, 'issues'> {
  /** With `--staged` or `--since`, each also says whether it is new and whether it blocks. */
  readonly issues: (IssueJson & Partial<BaselineStatus>)[]
  /** The paths of the cards that the change deletes. */
  readonly deleted?: string[]
  readonly unstaged?: Unstaged
  /** The files that were named and are not cards. */
  readonly notCards?: { readonly path: string; readonly reason: string }[]
}

/** The lint is of what is left. */
export interface FixedJson extends LintJson, AppliedJson {
  readonly dryRun: boolean
  readonly run: number | null
  /** On a dry run. */
  readonly diff?: string | undefined
}

/** By the name of its definition in the schema. */
export interface Documents {
  /** A lint, `--staged`, `--since`, or `fix` with nothing to apply. */
  lint: OfBoard & LintReportJson
  /** A lint of several boards. */
  boards: Versioned & { health: Health; boards: ({ root: string } & LintReportJson)[] }
  /** A fix that is applied, or its dry run. */
  applied: OfBoard & FixedJson
  /** `fix` with one id. */
  triage: OfBoard & { issue: PreviewJson }
  undo: OfBoard & UndoJson
  board: OfBoard & BoardJson
  brief: OfBoard & BriefJson
  list: OfBoard & ListJson
  show: OfBoard & ShowJson
  log: OfBoard & LogJson
  new: OfBoard & CreateJson
  claim: OfBoard & ClaimJson
  inbox: OfBoard & InboxJson
  report: OfBoard & ReportJson
  /** Also `submit`. */
  ask: OfBoard & WaitJson
  /** Also `reply`, `done` and `release`. */
  set: OfBoard & UpdateJson
  merge: OfBoard & MergeJson
  /** `merge --abort`. */
  abort: OfBoard & AbortJson
  sync: OfBoard & SyncJson
  import: OfBoard & ImportJson
  /** `explain`. */
  rules: Versioned & { rules: RuleJson[] }
  /** `explain` with a code. */
  rule: Versioned & { rule: RuleDocsJson }
  /** `explain` with a file. */
  file: OfBoard & { file: FileJson; issues: IssueJson[] }
  /** `install` and `uninstall`. */
  hooks: Versioned & HooksJson
  /** The same with `--agent`. */
  agents: Versioned & AgentsJson
  init: Versioned & InitJson
  /** Any command that exits 2. */
  error: Versioned & FailureJson
}
