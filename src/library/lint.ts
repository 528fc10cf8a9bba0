// The functions that only read.

import { ciOutputContext } from '../app/ci-output.js'
import { lintSince } from '../app/lint-change.js'
import { execute } from '../app/operation.js'
import { board } from '../app/operations/board.js'
import { explain } from '../app/operations/explain.js'
import { lint as lintOperation } from '../app/operations/lint.js'
import { lintStaged, type StagedResult } from '../app/staged.js'
import { openWorkspace, warningsOf } from '../app/workspace.js'
import type { BaselineStatus, FileJson, IssueJson, LintJson, RuleDocsJson, RuleJson, Unstaged } from '../contract.js'
import { invalidInput } from '../errors.js'
import { lintJson, warningsJson } from '../report/json.js'
import { deletedJson, unstagedJson } from '../report/verdict.js'
import { boardOf, call } from './call.js'
import type { BoardOptions, BoardResult } from './types.js'

/** A board in a git repository, and what to compare: the index with HEAD, or the working tree with a merge base. */
export type ChangeOptions = Pick<BoardOptions, 'preset' | 'rules'> & {
  /** A task root, or a folder that holds `tasks/`. */
  readonly root: string
} & ({ readonly staged: true; readonly since?: undefined } | { readonly since: string; readonly staged?: false })

export interface ChangeIssue extends IssueJson, BaselineStatus {}

export interface ChangeLintResult extends LintJson {
  readonly issues: ChangeIssue[]
  /** Only where there are any: the paths of the cards that the change deletes. */
  readonly deleted?: string[]
  /** Only with `staged`, where staging more would mend the commit. */
  readonly unstaged?: Unstaged
}

const NO_BOARD = { files: {} }

export function lint(options: BoardOptions): LintJson {
  return call(lintOperation, options).sync()
}

/** The test that the hook and the Action apply: a change passes if no issue is `blocking` and nothing is `unstaged`. */
export async function lintChange(options: ChangeOptions): Promise<ChangeLintResult> {
  const { root, head, baseline, deleted, unstaged } = await compared(options)
  const json = lintJson(head.board, head.issues, head.issues, baseline) as ChangeLintResult
  return { ...json, ...deletedJson(deleted), ...unstagedJson(unstaged), ...warningsJson(warningsOf({ root }, head)) }
}

export function buildBoard(options: BoardOptions): BoardResult {
  const outcome = execute(board, { here: options.here }, { board: boardOf(options) }).sync()
  const output = ciOutputContext('', options.preset)
  return { ...outcome.json(output), text: outcome.text(output) }
}

export function listRules(): RuleJson[] {
  return (call(explain, NO_BOARD).sync() as { rules: RuleJson[] }).rules
}

/** A built-in rule's manual, with an example. */
export function explainRule(code: string): RuleDocsJson {
  return (call(explain, NO_BOARD, { code: String(code) }).sync() as { rule: RuleDocsJson }).rule
}

/** Why the file at a path from the task root is or is not a card. */
export function explainFile(options: BoardOptions, path: string): { file: FileJson; issues: IssueJson[] } {
  return call(explain, options, { file: String(path) }).sync() as { file: FileJson; issues: IssueJson[] }
}

async function compared({ staged, since, ...options }: ChangeOptions): Promise<Omit<StagedResult, 'warnings'>> {
  if (typeof options.root !== 'string' || (staged === true) === (since !== undefined))
    throw invalidInput('give a root, and either staged: true or since')
  const { root } = options
  const { preset, rules } = boardOf(options)
  if (since !== undefined) return lintSince(openWorkspace({ root, preset, rules }), since)
  const [result] = await lintStaged({ roots: [root], preset, rules })
  return result as StagedResult
}
