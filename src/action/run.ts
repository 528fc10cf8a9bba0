import { setOutput, warning } from '@actions/core'
import { fails } from '../engine/fail-on.js'
import { healthOf } from '../engine/issue.js'
import { addToSummary, printVerbatim } from '../io/workflow.js'
import { annotationsText } from '../report/github/annotations.js'
import { ciOutputContext } from '../report/github/ci-output.js'
import { groupByVerdict } from '../report/github/findings.js'
import { type Review, reviewMarkdown } from '../report/github/review.js'
import { logLine } from '../report/github/runner.js'
import { sarifText } from '../report/github/sarif.js'
import { lintText } from '../report/issues.js'
import { healthText, type OutputContext } from '../report/output.js'
import { verdictText } from '../report/verdict.js'
import { publishComment } from './comment.js'
import { readEvent } from './event.js'
import { readInputs } from './inputs.js'
import { reviewBoard } from './review.js'
import { writeSarifFile } from './sarif-file.js'

/** Judges the workspace's board, reports on it, and gives the exit code. */
export async function run(): Promise<0 | 1> {
  // Only now: a version manager would have read the pull request's files to choose which Node starts.
  process.chdir(process.env.GITHUB_WORKSPACE ?? '.')
  const inputs = readInputs()
  const event = readEvent()
  const review = await reviewBoard(inputs, event)
  setOutputs(review)
  printVerbatim(logText(review, ciOutputContext(review.root, inputs.preset)))

  // A report that cannot be delivered changes no verdict.
  const warnings = review.caveat ? [review.caveat] : []
  const deliver = async (send: () => void | Promise<void>): Promise<void> => {
    try {
      await send()
    } catch (error) {
      warnings.push((error as Error).message)
    }
  }
  const { sarifFile, comment, token } = inputs
  const pull = event.payload.pull_request
  await deliver(() => addToSummary((maxBytes) => reviewMarkdown(review, maxBytes)))
  if (sarifFile) await deliver(() => writeSarifFile(sarifFile, sarifText(review, review.rules)))
  if (comment && pull) await deliver(() => publishComment(review, pull.number, token))

  process.stdout.write(annotationsText(review, warnings.length))
  for (const message of warnings) warning(logLine(message), { title: 'ouro-task-lint' })
  return fails(review.failOn, review.issues, review.baseline) ? 1 : 0
}

function setOutputs(review: Review): void {
  const health = healthOf(review.issues)
  const outputs = { ...health, blocking: groupByVerdict(review).blocking.length, health: healthText(health) }
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value)
}

function logText({ issues, baseline }: Review, output: OutputContext): string {
  return baseline ? verdictText(issues, baseline, output, { staged: false }) : lintText(issues, output, {})
}
