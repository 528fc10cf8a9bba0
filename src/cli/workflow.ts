// The formats for a GitHub workflow.

import { dirname } from 'node:path'
import { ciOutputContext } from '../app/ci-output.js'
import { builtInRules } from '../app/workspace.js'
import { checkoutOf, pathInside, realPath, relativePath } from '../io/paths.js'
import { addToSummary, filesUrlOf, printVerbatim } from '../io/workflow.js'
import { errorText } from '../report/failure.js'
import { annotationsText } from '../report/github/annotations.js'
import type { Findings } from '../report/github/findings.js'
import { summaryMarkdown } from '../report/github/review.js'
import { sarifText, sarifWarnings } from '../report/github/sarif.js'
import { shownIssues } from '../report/issues.js'
import type { Flags } from './command.js'
import { printError, warn } from './stdio.js'

/** In both, each board's `root` is its real path. */
export function printSarif(flags: Flags, boards: readonly Findings[]): void {
  const shown = boards.map((board) => onlyShown(flags, fromTop(board)))
  for (const warning of sarifWarnings(shown)) warn(warning)
  process.stdout.write(sarifText(shown, builtInRules()))
}

/** Annotations, the text report for the log, and the job summary. */
export function printGithub(
  flags: Flags & { readonly since?: string },
  boards: readonly Findings[],
  text: string,
): void {
  const reviews = boards.map(fromTop).map((findings) => ({
    ...findings,
    command: ciOutputContext(findings.root, flags.preset, findings.lostSince).command,
    failOn: flags.failOn,
    since: flags.since,
    rules: builtInRules(),
    filesUrl: filesUrlOf(process.env.GITHUB_SHA),
  }))
  process.stdout.write(annotationsText(reviews.map((review) => onlyShown(flags, review))))
  printVerbatim(text)
  try {
    addToSummary((maxBytes) => summaryMarkdown(reviews, maxBytes))
  } catch (error) {
    // It changes no verdict.
    printError(errorText(error))
  }
}

function onlyShown(flags: Flags, findings: Findings): Findings {
  return { ...findings, issues: shownIssues(findings.issues, flags) }
}

/** Outside a repository, the top is the current folder, or else the one that holds the root. */
function fromTop(findings: Findings): Findings {
  const { root } = findings
  return { ...findings, root: pathInside(checkoutOf(root) ?? realPath('.'), root) ?? relativePath(dirname(root), root) }
}
