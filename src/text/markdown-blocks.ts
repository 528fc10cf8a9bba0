// The top-level structure of a markdown text, in one pass over its lines. remark-parse takes time that grows with the
// square of the number of quotes and list items, so it is given short sections, or is not needed at all.

import { linesOf } from './lines.js'
import type { Span } from './splice.js'

export interface Outline {
  /** The fenced code blocks that are in no list or quote. No other code can hold a line that is not indented. */
  readonly fences: readonly Span[]
  /** The offsets of the lines from which the text parses the same without what is above them. */
  readonly breaks: readonly number[]
}

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d{1,9}[.)])(?: {1,4}(?! )|[ \t]|$)/
const RULE = /^ {0,3}([-*])[ \t]*(?:\1[ \t]*){2,}$/
/** A table row, or a line that starts with a link. Thousands of them can be one paragraph to the parser. */
const INDEX_ROW = /^(?:\||\[[^[\]]*\]\()/
/** The HTML blocks that go on past a blank line. */
const RAW_HTML = /^ {0,3}<(?:(!--)|(?:pre|script|style|textarea)(?:[\s>]|$))/i

export function outlineOf(text: string, start: number): Outline {
  const fences: Span[] = []
  const breaks: number[] = []
  let open: { readonly start: number; readonly isFence: boolean; readonly end: RegExp } | undefined
  let itemIndent = 0
  let afterBlank = false

  for (const line of linesOf(text, start)) {
    if (open) {
      if (!open.end.test(line.text)) continue
      if (open.isFence) fences.push({ start: open.start, end: line.end })
      open = undefined
      continue
    }
    const indent = line.text.replace(/^ {0,3}\t/, '    ').search(/\S/)
    if (indent >= 0 && (itemIndent === 0 || indent < itemIndent)) {
      const item = RULE.test(line.text) ? undefined : LIST_ITEM.exec(line.text)?.[0]
      const fence = FENCE.exec(line.text)?.[1]
      const html = RAW_HTML.exec(line.text)
      if (indent === 0 && (afterBlank || item || INDEX_ROW.test(line.text))) breaks.push(line.start)
      // Any other line directly below an item continues its paragraph.
      if (item || fence || html || afterBlank || /^ {0,3}[#>]/.test(line.text)) itemIndent = item?.length ?? 0
      if (fence) open = { start: line.start, isFence: true, end: new RegExp(`^ {0,3}${fence}+[ \t]*$`) }
      else if (html) {
        const end = html[1] ? /-->/ : /<\/(?:pre|script|style|textarea)>/i
        if (!end.test(line.text)) open = { start: line.start, isFence: false, end }
      }
    }
    afterBlank = indent < 0
  }
  if (open?.isFence) fences.push({ start: open.start, end: text.length })
  return { fences, breaks }
}

/** The text from `start`, cut at the first break after every `length` characters. */
export function sectionsOf(text: string, start: number, length: number): Span[] {
  const sections: Span[] = []
  let from = start
  for (const end of outlineOf(text, start).breaks) {
    if (end - from < length) continue
    sections.push({ start: from, end })
    from = end
  }
  return [...sections, { start: from, end: text.length }]
}
