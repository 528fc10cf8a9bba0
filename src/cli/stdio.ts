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

/** A generator among its values stands for the text that it yields. */
export function printJson(document: object): void {
  // Into a full pipe, Node would keep all the rest in memory.
  const { _handle: pipe } = process.stdout as { _handle?: { setBlocking?(blocks: boolean): void } }
  pipe?.setBlocking?.(true)
  let pending = ''
  for (const piece of piecesOf({ version: JSON_VERSION, ...document }, process.stdout.isTTY)) {
    pending += piece
    if (pending.length < PIECE_LENGTH) continue
    process.stdout.write(printableLines(pending))
    pending = ''
  }
  process.stdout.write(`${printableLines(pending)}\n`)
}

/** Its JSON, with each list item by item, so that the document of a large import is never in memory whole. */
function* piecesOf(document: object, isIndented: boolean): Generator<string> {
  const lineAt = (depth: number): string => (isIndented ? `\n${'  '.repeat(depth)}` : '')
  const json = (value: unknown, depth: number): string =>
    JSON.stringify(value ?? null, undefined, isIndented ? 2 : 0).replaceAll('\n', lineAt(depth))
  const entries = Object.entries(document).filter(([, value]) => value !== undefined)
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index === 0 ? '{' : ','}${lineAt(1)}${JSON.stringify(key)}:${isIndented ? ' ' : ''}`
    if (Array.isArray(value) && value.length > 0) {
      for (const [at, item] of value.entries()) yield (at === 0 ? '[' : ',') + lineAt(2) + json(item, 2)
      yield `${lineAt(1)}]`
    } else if (value?.[Symbol.toStringTag] === 'Generator') {
      yield '"'
      for (const text of value) yield JSON.stringify(text).slice(1, -1)
      yield '"'
    } else yield json(value, 1)
  }
  yield `${lineAt(0)}}`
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
      waiting: show,
      writing: (done, total) => total >= LONG_RUN && done % 100 === 0 && show(`writing ${done} of ${total}`),
    })
  } finally {
    if (shown) show('')
  }
}
