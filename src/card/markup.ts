// What can be told of a markdown body without parsing it.

import { withoutLoneCr } from '../text/lines.js'
import { outlineOf } from '../text/markdown-blocks.js'
import { MAX_MARKUP } from './limits.js'

/** `](` or `]:` with something other than a URL or a fragment after it. */
const RELATIVE_LINK = /\][(:]\s{0,8}<?(?![a-z][a-z0-9+.-]{0,30}:|#)[^\s<]/i

/** No text this short can keep the parser for long. */
export const SHORT_TEXT = 2000

export function mayHaveRelativeLink(text: string): boolean {
  return RELATIVE_LINK.test(text)
}

/**
 * Whether remark-parse would need seconds, or hundreds of megabytes. Its cost grows with each line and each mark, and
 * with the square of both the marks in one paragraph and the depth of lists and quotes.
 */
export function isTooComplex(text: string): boolean {
  if (text.length <= SHORT_TEXT) return false
  let cost = 0
  let marksInParagraph = 0
  for (const { text: line, kind } of outlineOf(withoutLoneCr(text))) {
    // Also the lists and quotes that open on this very line.
    const prefix = /^[ \t>*+\-\d.)]*/.exec(line)?.[0] ?? ''
    const depth = prefix.match(/>|[*+\-.)][ \t]/g)?.length ?? 0
    const marks = kind === 'verbatim' ? 0 : (line.match(/[*_[\]`<&\\]/g)?.length ?? 0)
    if (/[*+\-.)][ \t]/.test(prefix) || line.trim() === '') marksInParagraph = 0
    cost += 1 + depth ** 2 + marks / 2 + (marks * marksInParagraph) / 1000 + marks ** 2 / 2000
    marksInParagraph += marks
    if (cost > MAX_MARKUP) return true
  }
  return false
}
