// The notes and the checklist in a card's body.
//
// A note is a block quote whose first line is its author and time. Nothing inside one can end it or start another.

import type { Line } from '../text/lines.js'
import { type OutlineLine, outlineOf } from '../text/markdown-blocks.js'
import type { Span } from '../text/splice.js'

export interface Note {
  /** An ISO date or timestamp. */
  readonly at: string
  readonly by: string
  readonly text: string
}

/** Its span covers whole lines. */
export type PlacedNote = Note & Span

/** Its span is its first line, with the line break. */
export interface ChecklistItem extends Span {
  readonly text: string
  readonly done: boolean
  /** What is between its brackets, and the offset of that. */
  readonly mark: string
  readonly box: number
}

export interface Body {
  readonly notes: readonly PlacedNote[]
  readonly checklist: readonly ChecklistItem[]
  /** What ends the code block or comment that is still open at the end, if one is. */
  readonly closer: string | undefined
}

const NOTE_HEADER = /^> \*\*(.+)\*\*, (\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?):[ \t]*$/
/** Any sign makes a box, as in `[~]` and `[/]`. `[…]` is an omission. */
const BOX = /^\[( ?(?:[^\s[\]…]\uFE0F?)? ?)\][ \t]+(\S.*)$/u
const TICK = /[xX✓✔✅☑√]/

export function readBody(text: string, start = 0): Body {
  return bodyIn(outlineOf(text, start))
}

export function bodyIn(outline: readonly OutlineLine[]): Body {
  const quotes: Line[][] = []
  const checklist: ChecklistItem[] = []
  for (const line of outline) {
    if (line.kind === 'quote' && line.indent === 0) {
      const quote = quotes.at(-1)
      if (quote?.at(-1)?.next === line.start) quote.push(line)
      else quotes.push([line])
    } else if (line.kind === 'item') {
      const [, mark = '', label] = BOX.exec(line.content) ?? []
      const box = line.end - line.content.length + 1
      if (label && !isCitation(mark))
        checklist.push({ text: label.trim(), done: TICK.test(mark), mark, box, start: line.start, end: line.next })
    }
  }
  const last = outline.at(-1)?.verbatim
  // One in a list item ends with that item.
  const closer = last && !last.isClosed && last.margin === 0 ? last.closer : undefined
  return { notes: quotes.flatMap(noteIn), checklist, closer }
}

/** A letter or a digit. Compiling their pattern takes longer than reading a card, so the usual marks are spared it. */
function isCitation(mark: string): boolean {
  return !/^[ xX]*$/.test(mark) && /[\p{L}\p{N}]/u.test(mark)
}

/** With LFs, and none at its end. It needs a blank line above it and below. */
export function noteText({ at, by, text }: Note): string {
  const lines = text.replace(/^\s*\n|\s+$/g, '').split(/\r\n?|\n/)
  const author = by.replace(/\s+/g, ' ').trim() || 'unknown'
  return [`> **${author}**, ${at}:`, ...lines.map((line) => (line === '' ? '>' : `> ${line}`))].join('\n')
}

/**
 * Anyone's text as a part of a body, with LFs and none at its end. It reads as no note and no unfinished merge, and
 * leaves no code block open for what follows.
 */
export function asBodyText(given: string): string {
  const text = given.replaceAll('\r\n', '\n').replace(/\n+$/, '')
  if (/^(?:<{7}|>{7})/m.test(text)) {
    let fence = '```'
    while (text.includes(fence)) fence += '`'
    return `${fence}\n${text}\n${fence}`
  }
  const { notes, closer } = readBody(text)
  // Indented by a space it is the same quote to markdown.
  const indented = notes.reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + rest.slice(start, end).replace(/^>/gm, ' >') + rest.slice(end),
    text,
  )
  return closer ? `${indented}\n${closer}` : indented
}

function noteIn([header, ...lines]: readonly Line[]): PlacedNote[] {
  const [, by, at] = NOTE_HEADER.exec(header?.text ?? '') ?? []
  if (!header || !by || !at) return []
  const text = lines.map((line) => line.text.replace(/^> ?/, '')).join('\n')
  return [{ at, by, text, start: header.start, end: (lines.at(-1) ?? header).next }]
}
