import * as app from '../app/explain.js'
import type { FileJson, IssueJson, RuleDocsJson, RuleJson } from '../contract.js'
import { issueJson } from '../report/json.js'
import { open } from './open.js'
import type { BoardOptions } from './types.js'

export const listRules: () => RuleJson[] = app.listRules

/** A built-in rule's manual, with an example. */
export const explainRule: (code: string) => RuleDocsJson = app.explainRule

/** Why the file at a path from the task root is or is not a card. */
export function explainFile(options: BoardOptions, path: string): { file: FileJson; issues: IssueJson[] } {
  const { file, issues } = app.explainFile(open(options), path)
  return { file, issues: issues.map((issue) => issueJson(issue)) }
}
