// The notes and the checklist in a card's body, found in one pass over its lines: every listed card needs them, and
// remark-parse would take longer than all else together.
//
// A note is a block quote whose first line is its author and time. Nothing inside one can end it or start another.

import { type Line, linesOf } from '../text/lines.js'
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
  /** The offset of the character between its brackets. */
  readonly box: number
}

export interface Body {
  readonly notes: readonly PlacedNote[]
  readonly checklist: readonly ChecklistItem[]
  /** What ends the code block or comment that is still open at the end, if one is. */
  readonly closer: string | undefined
}

const NOTE_HEADER = /^> \*\*(.+)\*\*, (\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?):[ \t]*$/
const LIST_MARKER = /^(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)/
const BOX = /^\[([ xX])\][ \t]+(\S.*)$/
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/
const CODE_INDENT = 4

/** A code block or an HTML comment. `indent` is that of the list item that holds it. */
interface Verbatim {
  readonly closer: string
  readonly indent: number
}

export function readBody(text: string, start = 0): Body {
  const quotes: Line[][] = []
  const checklist: ChecklistItem[] = []
  /** Where the content of each open list item starts. */
  const items: number[] = []
  let verbatim: Verbatim | undefined

  for (const line of linesOf(text, start)) {
    let content = line.text.trimStart()
    if (content === '') continue
    const columnOf = (rest: string): number => widthOf(line.text.slice(0, line.text.length - rest.length))
    const indent = columnOf(content)
    if (verbatim && indent >= verbatim.indent) {
      if (closes(verbatim, content, indent)) verbatim = undefined
      continue
    }
    verbatim = undefined
    while (indent < (items.at(-1) ?? 0)) items.pop()
    if (indent >= (items.at(-1) ?? 0) + CODE_INDENT) continue

    const quote = quotes.at(-1)
    if (line.text.startsWith('>') && quote?.at(-1)?.next === line.start) quote.push(line)
    else if (line.text.startsWith('>')) quotes.push([line])

    const marker = LIST_MARKER.exec(content)?.[0]
    if (marker) {
      content = content.slice(marker.length)
      items.push(Math.max(columnOf(content), indent + 2))
      const [, mark, label] = BOX.exec(content) ?? []
      const box = line.end - content.length + 1
      if (label) checklist.push({ text: label.trim(), done: mark !== ' ', box, start: line.start, end: line.next })
    }
    const closer = FENCE.exec(content)?.[0] ?? (/^<!--(?!.*-->)/.test(content) ? '-->' : undefined)
    if (closer) verbatim = { closer, indent: items.at(-1) ?? 0 }
  }
  // One in a list item ends with that item.
  return { notes: quotes.flatMap(noteIn), checklist, closer: verbatim?.indent === 0 ? verbatim.closer : undefined }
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

function closes({ closer, indent: itemIndent }: Verbatim, content: string, indent: number): boolean {
  if (closer === '-->') return content.includes(closer)
  return indent < itemIndent + CODE_INDENT && content.startsWith(closer) && /^(?:`+|~+)\s*$/.test(content)
}

function widthOf(text: string): number {
  return [...text].reduce((column, character) => (character === '\t' ? column + 4 - (column % 4) : column + 1), 0)
}
