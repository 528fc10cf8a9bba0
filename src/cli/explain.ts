import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Rule } from '../engine/rule.js'
import { findRule } from '../fix/select.js'
import { requireRoot } from '../io/root.js'
import { exampleLinter, presetOf, RULES } from '../linter.js'
import { fileJson, fileText } from '../report/file.js'
import { issuesText } from '../report/issues.js'
import { issueJson } from '../report/json.js'
import { demonstrate, rulesText, ruleText } from '../report/rules.js'
import type { ExitCode, Flags } from './flags.js'
import { printJson, Session } from './session.js'
import { resolveTargets } from './targets.js'

export function explainCommand(flags: Flags, subject: string | undefined): ExitCode {
  const isCode = RULES.some((rule) => rule.code === subject)
  if (subject === undefined) listRules(flags)
  else if (!isCode && (existsSync(subject) || /[./\\]/.test(subject))) explainFile(flags, subject)
  else explainRule(flags, findRule(RULES, subject))
  return 0
}

function ruleJson(rule: Rule): object {
  return { code: rule.code, category: rule.category, preset: presetOf(rule), summary: rule.summary }
}

function listRules(flags: Flags): void {
  if (flags.format === 'json') printJson({ rules: RULES.map(ruleJson) })
  else process.stdout.write(rulesText(RULES, (rule) => presetOf(rule) === 'strict'))
}

function explainRule(flags: Flags, rule: Rule): void {
  const shown = demonstrate(rule, exampleLinter(rule))
  const example = { ...shown, issues: shown.issues.map((issue) => issueJson(issue)) }
  if (flags.format === 'json') printJson({ rule: { ...ruleJson(rule), docs: rule.docs, example } })
  else process.stdout.write(ruleText(rule, presetOf(rule), shown))
}

/** The path is from the current folder or, like an issue's target, from the task root. */
function explainFile(flags: Flags, given: string): void {
  const inRoot = existsSync(given) ? given : join(requireRoot(flags.root), given)
  const { root, paths } = resolveTargets([existsSync(inRoot) ? inRoot : given], flags.root)
  const session = new Session(flags, root)
  const report = session.lint()
  const file = fileJson(report.board, paths[0] ?? '')
  const issues = report.issues.filter((issue) => issue.target === file.path)
  session.print({
    text: () => fileText(file, session) + issuesText(issues, session, { verbose: true }),
    json: () => ({ file, issues: issues.map((issue) => issueJson(issue)) }),
  })
}
