import { inspect } from 'node:util'
import { error as annotate } from '@actions/core'
import { addToSummary, printVerbatim } from '../io/workflow.js'
import { DEBUG_VARIABLE, errorText } from '../report/failure.js'
import { prose } from '../report/github/markdown.js'
import { logLine } from '../report/github/runner.js'
import { checkBoards } from './check.js'

const isDebugging = Boolean(process.env[DEBUG_VARIABLE])

// Each issue is an Error, and collecting their stacks is slow.
if (!isDebugging) Error.stackTraceLimit = 0

function fail(error: unknown): void {
  const message = errorText(error)
  if (isDebugging) printVerbatim(`${inspect(error)}\n`)
  process.exitCode = 2
  annotate(logLine(message), { title: 'ouro-task-lint' })
  try {
    addToSummary(() => `### ❌ Task board: not checked\n\nIt could not run: ${prose(message)}\n`)
  } catch {
    // The annotation has already said it.
  }
}

checkBoards().then((exitCode) => {
  process.exitCode = exitCode
}, fail)
