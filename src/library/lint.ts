import { type ChangeResult, lintSince } from '../app/lint-change.js'
import { ruleBehind } from '../app/remark-plugins.js'
import { lintStaged } from '../app/staged.js'
import { lintBoard, openWorkspace, warningsOf } from '../app/workspace.js'
import type { BaselineStatus, IssueJson, LintJson } from '../contract.js'
import { TaskLintError } from '../errors.js'
import { boardJson, compactBoard } from '../report/board.js'
import { lintJson, warningsJson } from '../report/json.js'
import { deletedJson } from '../report/verdict.js'
import { open } from './open.js'
import type { BoardOptions, BoardResult } from './types.js'

/** Reads, and never writes. */
export function lint(options: BoardOptions): LintJson {
  const workspace = open(options)
  const report = lintBoard(workspace)
  return { ...lintJson(report.board, report.issues), ...warningsJson(warningsOf(workspace, report)) }
}

export function buildBoard(options: BoardOptions): BoardResult {
  const report = lintBoard(open(options))
  return { ...boardJson(report), text: compactBoard(report) }
}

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
}

/** The test that the hook and the Action apply: a change passes if no issue is `blocking`. It only reads. */
export async function lintChange(options: ChangeOptions): Promise<ChangeLintResult> {
  const { root, head, baseline, deleted } = await compared(options)
  const json = lintJson(head.board, head.issues, head.issues, baseline) as ChangeLintResult
  return { ...json, ...deletedJson(deleted), ...warningsJson(warningsOf({ root }, head)) }
}

async function compared({ root, staged, since, preset, rules: own = [] }: ChangeOptions): Promise<ChangeResult> {
  if (typeof root !== 'string' || (staged === true) === (since !== undefined))
    throw new TaskLintError('invalid-input', 'give a root, and either staged: true or since')
  const rules = own.map(ruleBehind)
  if (since !== undefined) return lintSince(openWorkspace({ root, preset, rules }), since)
  const [result] = await lintStaged({ roots: [root], preset, rules })
  return result as ChangeResult
}
