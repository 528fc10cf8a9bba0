import { readFileSync } from 'node:fs'
import type { Progress } from '../app/operation.js'
import { invalidInput } from '../errors.js'
import { failure } from '../io/system-errors.js'
import { logLine } from '../report/github/runner.js'
import { JSON_VERSION } from '../report/json.js'
import { printableLines } from '../text/printable.js'

/** Fewer issues or steps than this are over before anyone could read a line about them. */
const LONG_RUN = 500
const PIECE_LENGTH = 1 << 14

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
  const whole = { version: JSON_VERSION, ...document }
  let pending = ''
  for (const piece of process.stdout.isTTY ? [JSON.stringify(whole, undefined, 2)] : piecesOf(whole)) {
    pending += piece
    if (pending.length < PIECE_LENGTH) continue
    process.stdout.write(printableLines(pending))
    pending = ''
  }
  process.stdout.write(`${printableLines(pending)}\n`)
}

/** Its JSON, with each list item by item and each text in parts: that of a large import is never in memory whole. */
function* piecesOf(document: object): Generator<string> {
  const entries = Object.entries(document).filter(([, value]) => value !== undefined)
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index === 0 ? '{' : ','}${JSON.stringify(key)}:`
    if (Array.isArray(value)) {
      yield '['
      for (const [at, item] of value.entries()) yield (at === 0 ? '' : ',') + JSON.stringify(item ?? null)
      yield ']'
    } else if (typeof value === 'string') {
      yield '"'
      // No character is split at a line's end.
      for (let start = 0, end = 0; start < value.length; start = end) {
        end = value.indexOf('\n', start + PIECE_LENGTH) + 1 || value.length
        yield JSON.stringify(value.slice(start, end)).slice(1, -1)
      }
      yield '"'
    } else yield JSON.stringify(value)
  }
  yield '}'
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
