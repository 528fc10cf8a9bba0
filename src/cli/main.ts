#!/usr/bin/env node
import { CommanderError } from 'commander'
import { logLine } from '../report/github/runner.js'
import { run } from './program.js'

// No stack is ever shown, and each issue is an Error: collecting them is a third of the time on a faulty board.
Error.stackTraceLimit = 0

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return
  const message = error instanceof Error ? error.message : String(error)
  const line = error instanceof CommanderError ? message.replace(/^error: /, '').replaceAll('\n', ' ') : message
  process.stderr.write(`ouro-task-lint: ${logLine(line)}\n`)
  process.exitCode = 2
}

// A reader that has seen enough, such as `head`, changes no verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error))

run(process.argv.slice(2)).then((exitCode) => {
  process.exitCode ??= exitCode
}, fail)
