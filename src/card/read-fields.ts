import { type Line, lineAt, linesOf } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import type { Block } from './block.js'
import { Field, readValue } from './field.js'
import type { Value } from './format.js'
import { type Key, readKey } from './keys.js'
import { BOARD_KEYS, LIST_KEYS } from './known-fields.js'
import { hasOpenQuote, isBlockText } from './meaning.js'

export interface Fields {
  readonly fields: readonly Field[]
  /** Runs of lines that belong to no field, and are more than comments. */
  readonly orphanLines: readonly Span[]
}

const ITEM = /^\s*-\s/
const OBJECT_ITEM = /\n[ \t]*- +[\w-]+:\s/
const CONFLICT_MARKER = /^(?:<{7,}|\|{7,}|={7,}|>{7,})(?:\s|$)/
const LINE_SEPARATOR = /[\u2028\u2029]/

/** Splits a block into fields. Every line that the board takes for a field starts one. */
export function readFields(text: string, block: Pick<Block, 'start' | 'end' | 'margin'>): Fields {
  const fields: Field[] = []
  const orphanLines: { start: number; end: number }[] = []
  let field: Field | undefined
  let previousEnd = block.start
  let inOrphanLines = false
  let unindentedKeys: Set<string | undefined> | undefined
  const hasUnindented = (name: string): boolean => {
    unindentedKeys ??= new Set(
      Array.from(
        linesOf(text, block.start, block.end),
        (line) => readKey(line.text.slice(block.margin.length))?.boardKey,
      ),
    )
    return unindentedKeys.has(name)
  }

  for (let at = block.start; at < block.end; ) {
    const line = lineAt(text, at)
    at = line.next
    const content = block.margin ? line.text.slice(block.margin.length) : line.text
    const key = readKey(content)
    if (
      key &&
      (key.boardKey || !/^\s/.test(content) || (isIndentedByMistake(key, content, field) && !hasUnindented(key.name)))
    ) {
      field = startField(text, line, key, line.text.length - content.length)
      fields.push(field)
      inOrphanLines = false
    } else if (field && !inOrphanLines && isBoardItem(field, line)) {
      const item = content.replace(ITEM, '').trim()
      if (field.below === 'nothing') field.boardValue = []
      ;(field.boardValue as Value[]).push(item ? readValue(item) : '')
      field.below = 'list'
      field.end = line.next
    } else if (isFiller(content, field)) {
      continue
    } else if (field && !inOrphanLines && continues(field, content, line.start === field.end)) {
      field.below = 'unread'
      field.end = line.next
    } else {
      const run = inOrphanLines ? orphanLines.at(-1) : undefined
      if (run) run.end = line.next
      else orphanLines.push({ start: previousEnd, end: line.next })
      inOrphanLines = true
    }
    previousEnd = line.next
  }
  return { fields, orphanLines }
}

function startField(text: string, line: Line, key: Key, margin: number): Field {
  const rest = line.text.slice(margin + key.after).trimStart()
  const valueStart = line.end - rest.length
  // The board skips a line that has a Unicode line separator in its value.
  const head = LINE_SEPARATOR.test(rest) ? { ...key, boardKey: undefined } : key
  return new Field(text, head, line.start, line.next, valueStart, valueStart + rest.trimEnd().length)
}

function isBoardItem(field: Field, line: Line): boolean {
  return field.inline === '' && field.below !== 'unread' && line.start === field.end && ITEM.test(line.text)
}

function isFiller(content: string, field: Field | undefined): boolean {
  const trimmed = content.trim()
  if (!trimmed.startsWith('#')) return trimmed === ''
  return !(field && (isBlockText(field.inline) || hasOpenQuote(field.inline)) && /^\s/.test(content))
}

/** An indented `status:` is a mistake, unless it is part of the value above. */
function isIndentedByMistake(key: Key, content: string, above: Field | undefined): boolean {
  if (!above) return true
  if (!BOARD_KEYS.includes(key.name) || isBlockText(above.inline) || above.below === 'unread') return false
  if (above.structured) return !OBJECT_ITEM.test(above.written)
  const isOpen = /^(?:$|[#&!{]|"[^"]*$|'[^']*$)/.test(above.inline)
  // A wrapped title goes on in words.
  return !isOpen && !/^\p{L}+\s+[^\s#]/u.test(content.slice(key.after).trim())
}

function continues(field: Field, content: string, adjacent: boolean): boolean {
  if (CONFLICT_MARKER.test(content)) return false
  const { inline } = field
  const indented = /^\s/.test(content)
  const item = /^\s*(?:-|(?:[*+•–]|\d+[.)])\s)/.test(content)
  if (!field.structured) return indented || adjacent || (item && inline === '')
  if (inline.startsWith('[') && !inline.includes(']')) return indented || adjacent
  // YAML libraries wrap a long value at a space, or anywhere inside quotes.
  const isWrapped = hasOpenQuote(inline) || (field.name === 'parent_task' && /^[^#]+ [^#]+$/.test(inline))
  if (isWrapped && indented && adjacent) return true
  const awaitsValue = inline === '' || inline.startsWith('#') || isBlockText(inline)
  if (!awaitsValue) return item && adjacent && LIST_KEYS.has(field.name)
  return indented || item || (adjacent && /^\w\S*\s*$/.test(content))
}
