import { lintBoard, warningsOf } from '../app/workspace.js'
import type { LintJson } from '../contract.js'
import { boardJson, compactBoard } from '../report/board.js'
import { lintJson, warningsJson } from '../report/json.js'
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
