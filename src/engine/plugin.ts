// A rule as a unified plugin. unified-lint-rule would turn a rule's crash into a warning, and overwrite its category.

import type { Plugin, Processor, Transformer } from 'unified'
import type { VFile } from 'vfile'
import type { Level } from '../config/config.js'
import type { Category, Setting } from '../contract.js'
import { TaskLintError } from '../errors.js'
import type { Issue, Options } from './issue.js'
import { withUniqueKeys } from './option-keys.js'
import {
  type Context,
  type Finding,
  type Reporter,
  type Rule,
  type RuleCheck,
  type RuleDefinition,
  scopeOf,
} from './rule.js'

export const SOURCE = 'ouro-task-lint'

export type IssueMessage = VFile['messages'][number] & { issue?: Issue }

/** A rule with the level that its setting gives, if that overrides the configuration and the rule. */
export interface AttachedRule extends Pick<RuleCheck, 'code' | 'category' | 'scope' | 'check'> {
  readonly level: Level | undefined
}

/** The program that runs the plugins: our own engine, or remark. */
export interface Host {
  /** What the rules are to check in a file, if anything. `fileSet` is remark's, and spans one of its runs. */
  contextOf(file: VFile, fileSet: object | undefined): Context | undefined
  /** Rules to run beside those that are attached. */
  moreRules?(context: Context, processor: Processor): readonly AttachedRule[]
  /** Finishes a message for the host's own reporter. */
  decorate?(message: IssueMessage, issue: Issue): void
}

const ENGINE: Host = { contextOf: (file) => file.data.ouroTaskLint }

/** A processor's rules share one transformer, as unified's step from one to the next costs more than most checks. */
const attachedTo = new WeakMap<Processor, AttachedRule[]>()

export function defineRule({ scope = 'ok', ...definition }: RuleDefinition): Rule {
  const rule = { ...definition, scope } as RuleCheck
  return Object.assign(toPlugin(rule, ENGINE), rule)
}

export function toPlugin(rule: RuleCheck, host: Host): Plugin<[Setting?]> {
  function attach(this: Processor, setting?: Setting, fileSet?: object): Transformer | undefined {
    const own = attachedRule(rule, levelOf(rule.code, setting))
    if (attachedTo.get(this)?.push(own)) return undefined
    const attached = [own]
    attachedTo.set(this, attached)
    return (_tree, file) => {
      const context = host.contextOf(file, fileSet)
      if (!context) return
      check(attached, context, file, host)
      if (host.moreRules) check(host.moreRules(context, this), context, file, host)
    }
  }
  return Object.defineProperty(attach, 'name', { value: `${SOURCE}:${rule.code}` })
}

/** All have one shape, unlike the rules, which keeps the loop over them quick. */
export function attachedRule({ code, category, scope, check }: RuleCheck, level?: Level): AttachedRule {
  return { code, category, scope, check, level }
}

function check(attached: readonly AttachedRule[], context: Context, file: VFile, host: Host): void {
  const scope = scopeOf(context)
  let current: AttachedRule
  const report: Reporter = (finding) => {
    const issue = issueFor(current, context, finding)
    if (issue) addMessage(file, issue, host)
  }
  for (current of attached) if (current.scope === scope && current.level !== 'off') current.check(context, report)
}

/** Nothing for a finding that the configuration or the card has silenced. */
function issueFor(rule: AttachedRule, context: Context, finding: Finding): Issue | undefined {
  const { config } = context.board
  const level = rule.level ?? config.levels.get(rule.code) ?? finding.category ?? rule.category
  if (level === 'off' || ('card' in context && context.card.silences(rule.code))) return undefined
  const issue = toIssue(rule.code, level, context, finding)
  return config.ignores(issue.target) ? undefined : issue
}

export function issueOf(message: IssueMessage): Issue | undefined {
  return message.issue
}

/** Nothing for "on", which leaves the category to the configuration and the rule. */
function levelOf(code: string, setting: Setting): Level | undefined {
  const severity: unknown = Array.isArray(setting) ? setting[0] : setting
  if (severity === undefined || severity === null || severity === true || severity === 'on') return undefined
  if (severity === false || severity === 0 || severity === 'off') return 'off'
  if (severity === 1 || severity === 'warn' || severity === 'migration') return 'migration'
  if (severity === 2 || severity === 'error' || severity === 'live') return 'live'
  throw new TaskLintError(
    'invalid-config',
    `${code}: unknown setting ${JSON.stringify(severity)}; use off, on, warn or error`,
  )
}

function toIssue(code: string, category: Category, context: Context, finding: Finding): Issue {
  const card = 'card' in context ? context.card : undefined
  const target = finding.target ?? targetOf(context)
  const start = card?.document.pointAt(finding.at?.start ?? 0)
  const end = card?.document.pointAt(finding.at?.end ?? 0)
  let options: Options | undefined
  return {
    id: finding.subject === undefined ? `${code}:${target}` : `${code}:${target}#${finding.subject}`,
    code,
    target,
    subject: finding.subject,
    isFolder: 'collection' in context,
    line: start?.line ?? 1,
    column: start?.column ?? 1,
    endLine: end?.line ?? 1,
    endColumn: end?.column ?? 1,
    category,
    confidence: 'fix' in finding ? 'safe' : 'needs_review',
    description: finding.description,
    links: finding.links,
    options() {
      options ??= 'fix' in finding ? [finding.fix] : withUniqueKeys(finding.options())
      return options
    },
  }
}

function targetOf(context: Context): string {
  return 'card' in context ? context.card.path : 'lost' in context ? context.lost.path : context.collection
}

function addMessage(file: VFile, issue: Issue, host: Host): void {
  const place = {
    start: { line: issue.line, column: issue.column },
    end: { line: issue.endLine, column: issue.endColumn },
  }
  const message: IssueMessage = file.message(issue.description, { place, ruleId: issue.code, source: SOURCE })
  message.fatal = issue.category === 'live'
  message.issue = issue
  host.decorate?.(message, issue)
}
