// A rule as a unified plugin. unified-lint-rule would turn a rule's crash into a warning, and overwrite its urgency.

import type { Processor, Transformer } from 'unified'
import type { VFile } from 'vfile'
import type { Level } from '../config/config.js'
import type { Category, Setting } from '../contract.js'
import type { Issue, Options } from './issue.js'
import {
  type Check,
  type Context,
  type Finding,
  type Reporter,
  type Rule,
  type RuleDefinition,
  scopeOf,
} from './rule.js'

export const SOURCE = 'ouro-task-lint'

type IssueMessage = VFile['messages'][number] & { issue?: Issue }

/** Each processor's checks. They share one transformer, as unified's step from one to the next costs more than most checks. */
const checksOf = new WeakMap<Processor, Check[]>()

export function defineRule(definition: RuleDefinition): Rule {
  const { check, scope = 'ok', ...info } = definition
  const run = check as Check['run']

  function checkWith(setting?: Setting): Check | undefined {
    const level = levelOf(info.code, setting)
    return level === 'off' ? undefined : { info, scope, level, run }
  }

  function attach(this: Processor, setting?: Setting): Transformer | undefined {
    const own = checkWith(setting)
    if (!own || checksOf.get(this)?.push(own)) return undefined
    const checks = [own]
    checksOf.set(this, checks)
    return (_tree, file) => runChecks(checks, file)
  }

  Object.defineProperty(attach, 'name', { value: `${SOURCE}:${info.code}` })
  return Object.assign(attach, info, { scope, checkWith })
}

/** Reports the findings of these checks as messages on a file. */
export function runChecks(checks: readonly Check[], file: VFile): void {
  const context = file.data.ouroTaskLint
  if (!context) return
  const scope = scopeOf(context)
  let check: Check
  const report: Reporter = (finding) => addFinding(file, context, check, finding)
  for (check of checks) if (check.scope === scope) check.run(context, report)
}

function addFinding(file: VFile, context: Context, { info, level: chosen }: Check, finding: Finding): void {
  const { config } = context.board
  const level = chosen ?? config.levels.get(info.code) ?? finding.category ?? info.category
  if (level === 'off' || ('card' in context && context.card.silences(info.code))) return
  const issue = toIssue(info.code, level, context, finding)
  if (!config.ignores(issue.target)) addMessage(file, issue)
}

export function issueOf(message: IssueMessage): Issue | undefined {
  return message.issue
}

/** Nothing for "on", which leaves the urgency to the configuration and the rule. */
function levelOf(code: string, setting: Setting): Level | undefined {
  const severity: unknown = Array.isArray(setting) ? setting[0] : setting
  if (severity === undefined || severity === null || severity === true || severity === 'on') return undefined
  if (severity === false || severity === 0 || severity === 'off') return 'off'
  if (severity === 1 || severity === 'warn' || severity === 'migration') return 'migration'
  if (severity === 2 || severity === 'error' || severity === 'live') return 'live'
  throw new Error(`${code}: unknown setting ${JSON.stringify(severity)}; use off, on, warn or error`)
}

function toIssue(code: string, category: Category, context: Context, finding: Finding): Issue {
  const card = 'card' in context ? context.card : undefined
  const target = finding.target ?? ('card' in context ? context.card.path : context.collection)
  const start = card?.document.pointAt(finding.at?.start ?? 0)
  const end = card?.document.pointAt(finding.at?.end ?? 0)
  let options: Options | undefined
  return {
    id: finding.subject === undefined ? `${code}:${target}` : `${code}:${target}#${finding.subject}`,
    code,
    target,
    subject: finding.subject,
    isFolder: !card,
    line: start?.line ?? 1,
    column: start?.column ?? 1,
    endLine: end?.line ?? 1,
    endColumn: end?.column ?? 1,
    category,
    confidence: 'fix' in finding ? 'safe' : 'needs_review',
    description: finding.description,
    links: finding.links,
    options() {
      options ??= 'fix' in finding ? [finding.fix] : finding.options()
      return options
    },
  }
}

function addMessage(file: VFile, issue: Issue): void {
  const place = {
    start: { line: issue.line, column: issue.column },
    end: { line: issue.endLine, column: issue.endColumn },
  }
  const message: IssueMessage = file.message(issue.description, { place, ruleId: issue.code, source: SOURCE })
  message.fatal = issue.category === 'live'
  message.issue = issue
}
