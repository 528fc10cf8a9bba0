import { error as annotate } from '@actions/core'
import { addToSummary } from '../io/workflow.js'
import { prose } from '../report/github/markdown.js'
import { logLine } from '../report/github/runner.js'
import { run } from './run.js'

// No stack is ever shown, and each issue is an Error.
Error.stackTraceLimit = 0

function fail({ message }: Error): void {
  process.exitCode = 2
  annotate(logLine(message), { title: 'ouro-task-lint' })
  try {
    addToSummary(() => `### ❌ Task board: not checked\n\nIt could not run: ${prose(message)}\n`)
  } catch {
    // The annotation has already said it.
  }
}

run().then((exitCode) => {
  process.exitCode = exitCode
}, fail)
