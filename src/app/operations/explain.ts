import type { FileJson, IssueJson, RuleDocsJson, RuleJson } from '../../contract.js'
import type { Issue } from '../../engine/issue.js'
import type { Rule } from '../../engine/rule.js'
import { TaskLintError } from '../../errors.js'
import { findRule } from '../../fix-plan/find-issue.js'
import { exampleLinter, presetOf, RULES } from '../../linter.js'
import { fileJson, fileText } from '../../report/file.js'
import { issuesText } from '../../report/issues.js'
import { issueJson } from '../../report/json.js'
import { demonstrate, rulesText, ruleText } from '../../report/rules.js'
import { listedKindOf } from '../../snapshot/snapshot.js'
import { lintWithFiles } from '../lint-change.js'
import { defineOperation } from '../operation.js'
import type { Workspace } from '../workspace.js'

type Explanation<OneIssue> = { rules: RuleJson[] } | { rule: RuleDocsJson } | { file: FileJson; issues: OneIssue[] }

export const explain = defineOperation({
  name: 'explain',
  summary: 'list the rules; show one; or say why a file is or is not a card',
  parameters: {
    code: { type: 'string', positional: 'word', value: 'code|file', description: "a rule's code, or a file" },
    file: { type: 'string', description: 'a path from the task root', hiddenFrom: ['cli'] },
  },
  effect: 'reads',
  perform({ code, file }, context): Explanation<Issue> {
    if (file !== undefined) return explainFile(context.workspace(), file)
    return code === undefined ? { rules: RULES.map(ruleJson) } : { rule: explainRule(findRule(RULES, code)) }
  },
  text(found, output) {
    if ('file' in found) return fileText(found.file, output) + issuesText(found.issues, output, { verbose: true })
    return 'rule' in found ? ruleText(found.rule) : rulesText(found.rules)
  },
  json: (found): Explanation<IssueJson> =>
    'file' in found ? { ...found, issues: found.issues.map((issue) => issueJson(issue)) } : found,
})

function explainRule(rule: Rule): RuleDocsJson {
  const shown = demonstrate(rule, exampleLinter(rule))
  return {
    ...ruleJson(rule),
    docs: rule.docs,
    example: { ...shown, issues: shown.issues.map((issue) => issueJson(issue)) },
  }
}

function explainFile(workspace: Workspace, path: string): Explanation<Issue> {
  const { board, issues } = lintWithFiles(workspace, [path])
  if (!listedKindOf(board.snapshot, path))
    throw new TaskLintError('not-found', `there is no file ${path} in the task root`)
  return { file: fileJson(board, path), issues: issues.filter((issue) => issue.target === path) }
}

function ruleJson(rule: Rule): RuleJson {
  return { code: rule.code, category: rule.category, preset: presetOf(rule), summary: rule.summary }
}
