// The formats for a GitHub workflow.

import { dirname } from 'node:path'
import { builtInRules } from '../app/explain.js'
import { checkoutOf, pathInside, realPath, relativePath } from '../io/paths.js'
import { addToSummary, filesUrlOf, printVerbatim } from '../io/workflow.js'
import { annotationsText } from '../report/github/annotations.js'
import { ciOutputContext } from '../report/github/ci-output.js'
import type { Findings } from '../report/github/findings.js'
import { reviewMarkdown } from '../report/github/review.js'
import { logLine } from '../report/github/runner.js'
import { sarifText } from '../report/github/sarif.js'
import { shownIssues } from '../report/issues.js'
import type { Flags } from './command.js'

interface Target {
  readonly flags: Flags & { readonly since?: string }
  readonly root: string
}

export function printSarif({ flags, root }: Target, { issues, baseline }: Omit<Findings, 'root'>): void {
  process.stdout.write(sarifText({ root: fromTop(root), issues: shownIssues(issues, flags), baseline }, builtInRules()))
}

/** Annotations, the text report for the log, and the job summary. */
export function printGithub({ flags, root }: Target, found: Omit<Findings, 'root'>, text: string): void {
  const findings = { ...found, root: fromTop(root) }
  process.stdout.write(annotationsText({ ...findings, issues: shownIssues(findings.issues, flags) }))
  printVerbatim(text)
  const { command } = ciOutputContext(findings.root, flags.preset)
  const { failOn, since } = flags
  const review = {
    ...findings,
    command,
    failOn,
    since,
    rules: builtInRules(),
    filesUrl: filesUrlOf(process.env.GITHUB_SHA),
  }
  try {
    addToSummary((maxBytes) => reviewMarkdown(review, maxBytes))
  } catch (error) {
    // It changes no verdict.
    process.stderr.write(`ouro-task-lint: ${logLine((error as Error).message)}\n`)
  }
}

/** Outside a repository, the current folder stands for the top, or else the one that holds the root. */
function fromTop(root: string): string {
  return pathInside(checkoutOf(root) ?? realPath('.'), root) ?? relativePath(dirname(root), root)
}
