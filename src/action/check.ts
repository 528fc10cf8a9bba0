import { setOutput, warning } from '@actions/core'
import { ciOutputContext } from '../app/ci-output.js'
import { reviewBoards } from '../app/review-boards.js'
import { fails } from '../engine/fail-on.js'
import { healthOf } from '../engine/issue.js'
import { addToSummary, printVerbatim } from '../io/workflow.js'
import { errorText } from '../report/failure.js'
import { annotationsText } from '../report/github/annotations.js'
import { groupByVerdict } from '../report/github/findings.js'
import { type Review, summaryMarkdown } from '../report/github/review.js'
import { logLine } from '../report/github/runner.js'
import { sarifText, sarifWarnings } from '../report/github/sarif.js'
import { lintText } from '../report/issues.js'
import { healthText } from '../report/output.js'
import { verdictText } from '../report/verdict.js'
import { unique } from '../text/collect.js'
import { join } from '../text/paths.js'
import { printable } from '../text/printable.js'
import { publishComment } from './comment.js'
import { type Inputs, readEvent, readInputs } from './inputs.js'
import { writeSarifFile } from './sarif-file.js'
import { publishSuggestions } from './suggest.js'

/** Checks the workspace's boards, reports on them, and gives the exit code. */
export async function checkBoards(): Promise<0 | 1> {
  // Only now: a version manager would have read the pull request's files to choose which Node starts.
  process.chdir(process.env.GITHUB_WORKSPACE ?? '.')
  const inputs = readInputs()
  const event = readEvent()
  const reviews = await reviewBoards({ ...inputs, folder: '.' }, event)
  setOutputs(reviews)
  const heading = ({ root }: Review): string => (reviews.length > 1 ? `${printable(root || '.')}:\n` : '')
  printVerbatim(reviews.map((review) => heading(review) + logText(review, inputs)).join('\n'))

  const warnings = [
    ...unique(reviews.flatMap(({ caveat }) => caveat ?? [])),
    ...reviews.flatMap(({ root, warnings = [] }) => warnings.map((message) => join(root, message))),
  ]
  // A report that cannot be delivered changes no verdict.
  const orWarn = async (send: () => void | Promise<void>): Promise<void> => {
    try {
      await send()
    } catch (error) {
      warnings.push(errorText(error))
    }
  }
  const { sarifFile, comment, suggest, token } = inputs
  const pull = event.payload.pull_request
  await orWarn(() => addToSummary((maxBytes) => summaryMarkdown(reviews, maxBytes)))
  if (sarifFile) {
    warnings.push(...sarifWarnings(reviews))
    await orWarn(() => writeSarifFile(sarifFile, sarifText(reviews, reviews[0]?.rules ?? [])))
  }
  if (comment && pull) for (const review of reviews) await orWarn(() => publishComment(review, pull.number, token))
  if (suggest && pull) await orWarn(() => publishSuggestions(reviews, pull, token))

  const messages = unique(warnings)
  process.stdout.write(annotationsText(reviews, messages.length))
  for (const message of messages) warning(logLine(message), { title: 'ouro-task-lint' })
  return reviews.some(({ failOn, issues, baseline }) => fails(failOn, issues, baseline)) ? 1 : 0
}

function setOutputs(reviews: readonly Review[]): void {
  const health = healthOf(reviews.flatMap((review) => review.issues))
  const blocking = reviews.flatMap((review) => groupByVerdict(review).blocking).length
  for (const [name, value] of Object.entries({ ...health, blocking, health: healthText(health) }))
    setOutput(name, value)
}

function logText({ root, issues, baseline, deleted, lostSince, failOn }: Review, { preset }: Inputs): string {
  const output = ciOutputContext(root, preset, lostSince)
  return baseline
    ? verdictText(issues, baseline, output, { staged: false, deleted, failOn })
    : lintText(issues, output, {})
}
