import type { FileJson, RuleDocsJson, RuleJson } from '../contract.js'
import type { Issue } from '../engine/issue.js'
import type { Rule, RuleInfo } from '../engine/rule.js'
import { TaskLintError } from '../errors.js'
import { exampleLinter, presetOf, RULES } from '../linter.js'
import { findRule } from '../planning/find-issue.js'
import { fileJson } from '../report/file.js'
import { issueJson } from '../report/json.js'
import { demonstrate } from '../report/rules.js'
import { listedKindOf } from '../snapshot/snapshot.js'

import { lintBoard, type Workspace } from './workspace.js'

export function builtInRules(): readonly RuleInfo[] {
  return RULES
}

export function listRules(): RuleJson[] {
  return RULES.map(ruleJson)
}

export function explainRule(code: string): RuleDocsJson {
  const rule = findRule(RULES, code)
  const shown = demonstrate(rule, exampleLinter(rule))
  return {
    ...ruleJson(rule),
    docs: rule.docs,
    example: { ...shown, issues: shown.issues.map((issue) => issueJson(issue)) },
  }
}

/** Why the file at a path from the task root is or is not a card. */
export function explainFile(workspace: Workspace, path: string): { file: FileJson; issues: Issue[] } {
  const { board, issues } = lintBoard(workspace)
  if (!listedKindOf(board.snapshot, path))
    throw new TaskLintError('not-found', `there is no file ${path} in the task root`)
  return { file: fileJson(board, path), issues: issues.filter((issue) => issue.target === path) }
}

function ruleJson(rule: Rule): RuleJson {
  return { code: rule.code, category: rule.category, preset: presetOf(rule), summary: rule.summary }
}
