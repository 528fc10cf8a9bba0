import { explainFile as explain } from '../app/explain.js'
import { lintBoard, warningsOf } from '../app/workspace.js'
import type { FileJson, IssueJson, LintJson } from '../contract.js'
import { boardJson, compactBoard } from '../report/board.js'
import { issueJson, lintJson, warningsJson } from '../report/json.js'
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

/** Why the file at a path from the task root is or is not a card. */
export function explainFile(options: BoardOptions, path: string): { file: FileJson; issues: IssueJson[] } {
  const { file, issues } = explain(open(options), path)
  return { file, issues: issues.map((issue) => issueJson(issue)) }
}
