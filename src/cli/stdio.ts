import { invalidInput } from '../errors.js'
import { logLine } from '../report/github/runner.js'
import { JSON_VERSION } from '../report/json.js'
import { printableLines } from '../text/printable.js'

export async function readStdin(): Promise<string> {
  const bytes = await process.getBuiltinModule('node:stream/consumers').buffer(process.stdin)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw invalidInput('stdin is not UTF-8')
  }
}

export async function textOrStdin(text: string | undefined): Promise<string | undefined> {
  return text === '-' ? readStdin() : text
}

export function printJson(document: object): void {
  const json = JSON.stringify({ version: JSON_VERSION, ...document }, undefined, process.stdout.isTTY ? 2 : 0)
  process.stdout.write(`${printableLines(json)}\n`)
}

export function printError(message: string): void {
  process.stderr.write(`ouro-task-lint: ${logLine(message)}\n`)
}

export function warn(message: string): void {
  printError(`warning: ${message}`)
}

/** Fewer issues or steps than this are over before anyone could read a line about them. */
const LONG_RUN = 500

export interface Progress {
  planning(issues: number): void
  writing(done: number, total: number): void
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
      planning: (issues) => issues >= LONG_RUN && show(`planning for ${issues} issues`),
      writing: (done, total) => total >= LONG_RUN && done % 100 === 0 && show(`writing ${done} of ${total}`),
    })
  } finally {
    if (shown) show('')
  }
}
