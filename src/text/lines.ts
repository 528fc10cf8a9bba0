import type { Span } from './splice.js'

export interface Line extends Span {
  /** Without the line break, which is between `end` and `next`. */
  readonly text: string
  readonly next: number
}

/** The line that starts at `start`. Only LF and CRLF end a line. */
export function lineAt(text: string, start: number): Line {
  const feed = text.indexOf('\n', start)
  if (feed < 0) return { text: text.slice(start), start, end: text.length, next: text.length }
  const end = feed > start && text[feed - 1] === '\r' ? feed - 1 : feed
  return { text: text.slice(start, end), start, end, next: feed + 1 }
}

export function* linesOf(text: string, start = 0, end = text.length): Generator<Line, undefined> {
  for (let at = start; at < end; ) {
    const line = lineAt(text, at)
    yield line
    at = line.next
  }
}

/** The line break that new lines in this text should have. */
export function lineBreakOf(text: string): string {
  const [first] = /\r*\n|\r/.exec(text) ?? ['\n']
  return first.slice(-2)
}

/** Turns lone CRs into LFs, which moves no offset. */
export function withoutLoneCr(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n')
}

export function bomLength(text: string): number {
  return text.startsWith('\uFEFF') ? 1 : 0
}
