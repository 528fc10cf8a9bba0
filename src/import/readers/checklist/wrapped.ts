// An item that its writer broke into lines, to keep them short.

import type { OutlineLine } from '../../../text/markdown-blocks.js'
import { attributesIn } from '../attributes.js'

/** A shorter line was ended on purpose. */
const MIN_WRAPPED = 60
const MAX_TITLE = 200
const SENTENCE_END = /(?<=[^\s.]{3}[.!?]) (?=[A-Z(])/

/** The lines after `lines[at]` that go on with its sentence. */
export function continuationOf(lines: readonly OutlineLine[], at: number): OutlineLine[] {
  let end = at + 1
  while (goesOn(lines[end - 1] as OutlineLine, lines[end])) end++
  return lines.slice(at + 1, end)
}

function goesOn({ text, verbatim }: OutlineLine, next: OutlineLine | undefined): boolean {
  if (verbatim || next?.kind !== 'text' || text.length < MIN_WRAPPED || /(?:[.:!?\\]| {2})$/.test(text)) return false
  // A capital may as well start a remark, unless the line above cannot end there.
  const isUnfinished = /(?:[,(&+]| (?:a|an|and|by|for|from|in|of|on|or|the|to|with))$/.test(text)
  return attributesIn(next.content).attributes.length === 0 && (isUnfinished || !/^[A-Z*_|<]/.test(next.content))
}

/** Its first sentence is the title, or as many words of that as fit. */
export function titleAndRest(text: string): [title: string, ...rest: string[]] {
  const sentence = text.search(SENTENCE_END)
  const length = sentence < 0 ? text.length : sentence
  const end = length > MAX_TITLE ? text.lastIndexOf(' ', MAX_TITLE) : sentence
  return end < 0 ? [text] : [text.slice(0, end), text.slice(end + 1)]
}
