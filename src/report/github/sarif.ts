// Issues as SARIF 2.1.0, with all that GitHub's code scanning demands beyond the schema.

import manifest from '../../../package.json' with { type: 'json' }
import type { Category } from '../../contract.js'
import type { Issue } from '../../engine/issue.js'
import type { RuleInfo } from '../../engine/rule.js'
import { printable, printableLines } from '../../text/printable.js'
import { encodePath, type Findings, fixSummary, pathOf } from './findings.js'
import { withoutCommands } from './runner.js'

const LEVELS: Readonly<Record<Category, string>> = { live: 'error', migration: 'warning' }

export function sarifText(findings: Findings, rules: readonly RuleInfo[]): string {
  const run = {
    tool: { driver: { name: manifest.name, version: manifest.version, rules: rules.map(descriptorOf) } },
    // Code scanning keeps one analysis for each id, so two boards need two.
    automationDetails: { id: `${manifest.name}/${findings.root || '.'}/` },
    columnKind: 'utf16CodeUnits',
    results: findings.issues.map((issue) => resultOf(findings, issue)),
  }
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
  return `${withoutCommands(printableLines(JSON.stringify(log, undefined, 2)))}\n`
}

function descriptorOf({ code, category, summary, docs }: RuleInfo): object {
  const help = `${summary}\n\n${docs}`
  return {
    id: code,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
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
    // In a message, square brackets make a link.
    message: { text: printable(`${issue.description} ${fixSummary(issue)}`).replace(/[\\[\]]/g, '\\$&') },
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
