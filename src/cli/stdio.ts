import { readFileSync } from 'node:fs'
import type { Progress } from '../app/operation.js'
import { invalidInput } from '../errors.js'
import { failure } from '../io/system-errors.js'
import { logLine } from '../report/github/runner.js'
import { JSON_VERSION } from '../report/json.js'
import { printableLines } from '../text/printable.js'

/** Fewer issues or steps than this are over before anyone could read a line about them. */
const LONG_RUN = 500
const PIECE_LENGTH = 1 << 20

export function readStdin(): Promise<string> {
  return readText('-')
}

/** A file's text, or for `-` that of stdin. */
export async function readText(path: string): Promise<string> {
  const name = path === '-' ? 'stdin' : path
  try {
    const { buffer } = process.getBuiltinModule('node:stream/consumers')
    return new TextDecoder('utf-8', { fatal: true }).decode(
      path === '-' ? await buffer(process.stdin) : readFileSync(path),
    )
  } catch (error) {
    throw error instanceof TypeError ? invalidInput(`${name} is not UTF-8`) : failure(`read ${name}`, error)
  }
}

export function printJson(document: object): void {
  const json = JSON.stringify({ version: JSON_VERSION, ...document }, undefined, process.stdout.isTTY ? 2 : 0)
  // In pieces, or the document of a large import would be in memory three times. No character is split at a comma.
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = json.indexOf(',', start + PIECE_LENGTH) + 1 || json.length
    process.stdout.write(printableLines(json.slice(start, end)) + (end === json.length ? '\n' : ''))
  }
}

export function printError(message: string): void {
  process.stderr.write(`ouro-task-lint: ${logLine(message)}\n`)
}

export function warn(message: string): void {
  printError(`warning: ${message}`)
}

/** Keeps one line on a terminal's stderr up to date, and clears it at the end. */
export function withProgress<Result>(work: (progress: Progress) => Result): Result {
  let shown = false
  const show = (line: string): void => {
    if (!process.stderr.isTTY) return
    process.stderr.cursorTo(0)
    process.stderr.write(line)
    process.stderr.clearLine(1)
    shown = true
  }
  try {
    return work({
      planning: (count, what = 'issues') => count >= LONG_RUN && show(`planning for ${count} ${what}`),
      writing: (done, total) => total >= LONG_RUN && done % 100 === 0 && show(`writing ${done} of ${total}`),
    })
  } finally {
    if (shown) show('')
  }
}
