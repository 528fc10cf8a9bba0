// The blocks of a markdown text, found in one pass over its lines. Every listed card needs them, and remark-parse takes
// time that grows with the square of the number of quotes and list items.

import { type Line, linesOf } from './lines.js'
import type { Span } from './splice.js'

/** `item` is the first line of a list item. `verbatim` is a line of code or of an HTML comment, fences included. */
export type LineKind = 'blank' | 'heading' | 'underline' | 'rule' | 'item' | 'quote' | 'verbatim' | 'text'

/** A fenced code block or an HTML comment. It starts with its first line, and ends before its last line break. */
export interface Verbatim extends Span {
  readonly closer: string
  readonly isClosed: boolean
  /** The column at which the content of the list item that holds it starts, or 0. */
  readonly margin: number
}

export interface OutlineLine extends Line {
  readonly kind: LineKind
  /** In columns. */
  readonly indent: number
  /** Without its indentation, and an item's without its bullet. */
  readonly content: string
  /** The first line of the list item that it is inside. */
  readonly parent: OutlineLine | undefined
  /** Of a heading, from 1. Otherwise 0. */
  readonly level: number
  /** The block that it opens or is a part of. An item can open one. */
  readonly verbatim: Verbatim | undefined
}

export interface OutlineOptions {
  /** As people type lists: an item holds whatever is indented further, and no indentation makes code. */
  readonly loose?: boolean
}

type Mutable<Shape> = { -readonly [Key in keyof Shape]: Shape[Key] }

const BULLET = /^(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)/
const HEADING = /^#{1,6}(?=[ \t]|$)/
const UNDERLINE = /^(?:=+|-{2,})[ \t]*$/
const RULE = /^([-*_])[ \t]*(?:\1[ \t]*){2,}$/
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/
const OPEN_COMMENT = /^<!--(?!.*-->)/
const COMMENT_END = '-->'
const CODE_INDENT = 4

export function outlineOf(text: string, from = 0, { loose = false }: OutlineOptions = {}): OutlineLine[] {
  const lines: Mutable<OutlineLine>[] = []
  /** The open list items, each with the column at which its content starts. */
  const items: { readonly line: OutlineLine; readonly margin: number }[] = []
  const margin = (): number => items.at(-1)?.margin ?? 0
  const codeIndent = loose ? Infinity : CODE_INDENT
  let open: Mutable<Verbatim> | undefined

  for (const { text: own, start, end, next } of linesOf(text, from)) {
    const columnOf = (rest: string): number => widthOf(own.slice(0, own.length - rest.length))
    const content = own.trimStart()
    const indent = columnOf(content)
    const above = lines.at(-1)
    if (open && content !== '' && indent < open.margin && !loose) open = undefined
    let kind = open ? 'verbatim' : kindOf(content)

    if (!open && kind !== 'blank') {
      const inParagraph = above?.kind === 'text' || (above?.kind === 'item' && !above.verbatim)
      // Text directly below a paragraph goes on with it, however it is indented.
      if (kind !== 'text' || !inParagraph) while (indent < margin()) items.pop()
      if (indent >= margin() + codeIndent) kind = inParagraph ? 'text' : 'verbatim'
      else if (above?.kind === 'text' && !above.parent && lines.at(-2)?.kind !== 'text' && UNDERLINE.test(content)) {
        kind = 'underline'
        above.kind = 'heading'
        above.level = content.startsWith('=') ? 1 : 2
      }
    }
    const line: Mutable<OutlineLine> = {
      text: own,
      start,
      end,
      next,
      kind,
      indent,
      content: kind === 'item' ? content.replace(BULLET, '') : content,
      parent: items.at(-1)?.line,
      level: kind === 'heading' ? (HEADING.exec(content)?.[0].length ?? 0) : 0,
      verbatim: open,
    }
    lines.push(line)
    if (kind === 'item') items.push({ line, margin: loose ? indent + 1 : Math.max(columnOf(line.content), indent + 2) })

    if (open) {
      open.end = end
      open.isClosed = closes(open.closer, content, indent < open.margin + codeIndent)
      if (open.isClosed) open = undefined
    } else if (kind === 'item' || (kind === 'verbatim' && indent < margin() + codeIndent)) {
      const closer = closerOf(line.content)
      if (closer) line.verbatim = open = { start, end, closer, isClosed: false, margin: margin() }
    }
  }
  return lines
}

function kindOf(content: string): LineKind {
  if (content === '') return 'blank'
  if (content.startsWith('>')) return 'quote'
  if (HEADING.test(content)) return 'heading'
  if (RULE.test(content)) return 'rule'
  if (BULLET.test(content)) return 'item'
  return closerOf(content) ? 'verbatim' : 'text'
}

function closerOf(content: string): string | undefined {
  return FENCE.exec(content)?.[0] ?? (OPEN_COMMENT.test(content) ? COMMENT_END : undefined)
}

function closes(closer: string, content: string, isAtMargin: boolean): boolean {
  if (closer === COMMENT_END) return content.includes(closer)
  return isAtMargin && content.startsWith(closer) && /^(?:`+|~+)\s*$/.test(content)
}

function widthOf(text: string): number {
  let column = 0
  for (const character of text) column += character === '\t' ? 4 - (column % 4) : 1
  return column
}

/** The fenced code blocks that are in no list or quote. No other code can hold a line that is not indented. */
export function fencesOf(text: string, from = 0): Span[] {
  return outlineOf(text, from).flatMap(({ start, verbatim }) =>
    verbatim?.start === start && verbatim.margin === 0 && verbatim.closer !== COMMENT_END ? verbatim : [],
  )
}

/** A table row, or a line that starts with a link. Thousands of them can be one paragraph to the parser. */
const INDEX_ROW = /^(?:\||\[[^[\]]*\]\()/
/** The HTML elements that go on past a blank line. */
const RAW_HTML_START = /^<(?:pre|script|style|textarea)(?:[\s>]|$)/i
const RAW_HTML_END = /<\/(?:pre|script|style|textarea)>/i

/** The text from `from`, in pieces of at least `length` characters that each parse the same without those above. */
export function sectionsOf(text: string, from: number, length: number): Span[] {
  const sections: Span[] = []
  let [start, afterBlank, inHtml] = [from, false, false]
  for (const line of outlineOf(text, from)) {
    const isInside = inHtml || line.indent > 0 || (line.verbatim && line.verbatim.start < line.start)
    const startsBlock = afterBlank || line.kind === 'item' || INDEX_ROW.test(line.text)
    if (!isInside && startsBlock && line.kind !== 'blank' && line.start - start >= length) {
      sections.push({ start, end: line.start })
      start = line.start
    }
    inHtml ||= line.kind === 'text' && !line.parent && RAW_HTML_START.test(line.content)
    inHtml &&= !RAW_HTML_END.test(line.text)
    afterBlank = line.kind === 'blank'
  }
  return [...sections, { start, end: text.length }]
}
