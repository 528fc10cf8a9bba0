#!/usr/bin/env node
import { CommanderError } from 'commander'
import { isTaskLintError } from '../errors.js'
import { DEBUG_VARIABLE, errorText } from '../report/failure.js'
import { run } from './program.js'
import { printError } from './stdio.js'

const isDebugging = Boolean(process.env[DEBUG_VARIABLE])

// Each issue is an Error, and collecting their stacks is a third of the time on a faulty board.
if (!isDebugging) Error.stackTraceLimit = 0

function messageOf(error: unknown): string {
  if (error instanceof CommanderError) return error.message.replace(/^error: /, '').replaceAll('\n', ' ')
  return errorText(error) + (isTaskLintError(error, 'changed-since-run') ? '; --keep-changed undoes the rest' : '')
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return
  printError(messageOf(error))
  if (isDebugging) console.error(error)
  process.exitCode = 2
}

// A reader that has seen enough, such as `head`, changes no verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error))

run(process.argv.slice(2)).then((exitCode) => {
  process.exitCode ??= exitCode
}, fail)
