// Issues as SARIF 2.1.0, with all that GitHub's code scanning demands beyond the schema.

import manifest from '../../../package.json' with { type: 'json' }
import type { Category } from '../../contract.js'
import { type Issue, isLive } from '../../engine/issue.js'
import type { RuleInfo } from '../../engine/rule.js'
import { printable, printableLines } from '../../text/printable.js'
import { encodePath, type Findings, fixSummary, pathOf } from './findings.js'
import { withoutCommands } from './runner.js'

const LEVELS: Readonly<Record<Category, string>> = { live: 'error', migration: 'warning' }

/** Code scanning refuses a run that has more. */
const MAX_RESULTS = 25_000

/** One run for each board. */
export function sarifText(boards: readonly Findings[], rules: readonly RuleInfo[]): string {
  const runs = boards.map((findings) => runOf(findings, rules))
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs }
  return `${withoutCommands(printableLines(JSON.stringify(log, undefined, 2)))}\n`
}

export function sarifWarnings(boards: readonly Findings[]): string[] {
  return boards
    .filter(({ issues }) => issues.length > MAX_RESULTS)
    .map(
      ({ root, issues }) =>
        `the SARIF report of ${root || '.'} has ${MAX_RESULTS} of its ${issues.length} issues, live ones first; code scanning takes no more`,
    )
}

function runOf(findings: Findings, rules: readonly RuleInfo[]): object {
  const { root, issues } = findings
  const notifications = sarifWarnings([findings]).map((text) => ({ level: 'warning', message: messageOf(text) }))
  const kept = [...issues.filter(isLive), ...issues.filter((issue) => !isLive(issue))].slice(0, MAX_RESULTS)
  return {
    tool: { driver: { name: manifest.name, version: manifest.version, rules: rules.map(descriptorOf) } },
    // Code scanning keeps one analysis for each id, so two boards need two.
    automationDetails: { id: `${manifest.name}/${root || '.'}/` },
    columnKind: 'utf16CodeUnits',
    ...(notifications.length > 0 && {
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    }),
    results: kept.map((issue) => resultOf(findings, issue)),
  }
}

/** In a message, square brackets make a link, and braces a placeholder. */
function messageOf(text: string): { text: string } {
  return { text: withoutPlaceholders(printable(text).replace(/[\\[\]]/g, '\\$&')) }
}

function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, '$&$&')
}

function descriptorOf({ code, category, summary, docs }: RuleInfo): object {
  const text = withoutPlaceholders(summary)
  const help = `${text}\n\n${withoutPlaceholders(docs)}`
  return {
    id: code,
    shortDescription: { text },
    fullDescription: { text },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[category] },
  }
}

function resultOf(findings: Findings, issue: Issue): object {
  const baselineStatus = findings.baseline?.get(issue)
  const { line, column, endLine, endColumn } = issue
  return {
    ruleId: issue.code,
    level: LEVELS[issue.category],
    message: messageOf(`${issue.description} ${fixSummary(issue)}`),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: encodePath(pathOf(findings, issue)) },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
    // An id holds no line number, so an alert outlives edits above it.
    partialFingerprints: { 'ouroTaskLintId/v1': issue.id },
    baselineState: baselineStatus && (baselineStatus.new ? 'new' : 'unchanged'),
    properties: { category: issue.category, confidence: issue.confidence, blocking: baselineStatus?.blocking },
  }
}
