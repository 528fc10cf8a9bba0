import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { explainFile, explainRule, listRules } from '../app/explain.js'
import { resolveTargets } from '../app/targets.js'
import { fileText } from '../report/file.js'
import { issuesText } from '../report/issues.js'
import { issueJson } from '../report/json.js'
import { rulesText, ruleText } from '../report/rules.js'
import { type CommandSpec, type Flags, onlyRoot } from './command.js'
import { printJson } from './stdio.js'
import { open } from './terminal.js'

export const explain: CommandSpec = {
  usage: 'explain [code|file]',
  summary: 'list the rules; show one; or say why a file is or is not a card',
  shared: ['root', 'format', 'preset'],
  run(flags, [subject]) {
    const rules = listRules()
    const isCode = rules.some((rule) => rule.code === subject)
    if (subject === undefined) print(flags, { rules }, rulesText(rules))
    else if (!isCode && (existsSync(subject) || /[./\\]/.test(subject))) printFile(flags, subject)
    else {
      const rule = explainRule(subject)
      print(flags, { rule }, ruleText(rule))
    }
    return 0
  },
}

function print({ format }: Flags, json: object, text: string): void {
  if (format === 'json') printJson(json)
  else process.stdout.write(text)
}

/** The path is from the current folder or, like an issue's target, from the task root. */
function printFile(flags: Flags, given: string): void {
  const inRoot = existsSync(given) ? given : join(open(flags).workspace.root, given)
  const { root, paths } = resolveTargets([existsSync(inRoot) ? inRoot : given], onlyRoot(flags))
  const { workspace, terminal } = open(flags, root)
  const { file, issues } = explainFile(workspace, paths[0] ?? '')
  terminal.print({
    text: () => fileText(file, terminal) + issuesText(issues, terminal, { verbose: true }),
    json: () => ({ file, issues: issues.map((issue) => issueJson(issue)) }),
  })
}
