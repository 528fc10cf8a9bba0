// One item added to a list or removed from it, as splices that leave every other item's bytes alone.

import { linesOf } from '../text/lines.js'
import { insert, replace, type Span, type Splice } from '../text/splice.js'
import { writeScalar } from './edit.js'
import { type Field, readValue } from './field.js'
import type { Frontmatter } from './frontmatter.js'
import { knownField } from './known-fields.js'

/** Its span is its lines in a block, and otherwise its own characters. */
export interface ListItem extends Span {
  /** As the board reads it. */
  readonly text: string
  /** Without a trailing comment. */
  readonly bare: string
}

/** `- a` lines; `[a, b]`; `a, b`, which only names may be; or a lone `a`. */
export interface WrittenList {
  readonly form: 'block' | 'flow' | 'commas' | 'scalar'
  readonly items: readonly ListItem[]
}

const BULLET = /^[ \t]*-(?:[ \t]+|$)/
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`
const FLOW_ITEM = String.raw`${QUOTED}|[^\s,[\]{}"'](?:[^,[\]{}\n]*[^\s,[\]{}])?`
const FLOW = new RegExp(String.raw`^\[\s*(?:(?:${FLOW_ITEM})\s*(?:,\s*|(?=\])))*\](?=\s*$|\s+#)`)
const COMMA_ITEM = String.raw`${QUOTED}|[^\s,](?:[^,]*[^\s,])?`
/** `PR #12` has none. */
const COMMENT = /\s+#(?:\s.*)?$/

/** Nothing for a value that is no list: block text, a map, or lists within a list. */
export function readList(field: Field): WrittenList | undefined {
  const { inline, written, below, name } = field
  if (inline === '' || /^#(?:\s|$)/.test(inline)) return blockOf(field)
  const flow = FLOW.exec(written)?.[0]
  if (flow) return { form: 'flow', items: itemsIn(field, flow, FLOW_ITEM) }
  if (below !== 'nothing' || /^(?:\[.*\]$|[{|>])/.test(inline)) return undefined
  if (inline === 'null' || inline === '~') return { form: 'scalar', items: [] }
  if (knownField(name)?.kind === 'names' && inline.includes(','))
    return { form: 'commas', items: itemsIn(field, inline.replace(COMMENT, ''), COMMA_ITEM) }
  return { form: 'scalar', items: [itemOf(inline, field.inlineSpan)] }
}

export function addItem(
  { source, lineBreak, block }: Frontmatter,
  field: Field,
  list: WrittenList,
  text: string,
): Splice[] {
  const last = list.items.at(-1)
  const dash = `${lineBreak}${block.margin}-`
  if (list.form === 'block') {
    const bullet = last ? /^[ \t]*-/.exec(source.slice(last.start))?.[0] : `${block.margin}-`
    return [insert(field.end, `${bullet} ${writeScalar(text)}${lineBreak}`)]
  }
  const afterColon = source.slice(0, field.valueStart).trimEnd().length
  if (!last && (list.form === 'scalar' || field.inline === '[]'))
    return [replace({ start: afterColon, end: field.valueEnd }, `${dash} ${writeScalar(text)}`)]
  if (list.form === 'scalar')
    return [
      replace({ start: afterColon, end: field.valueStart }, `${dash} `),
      insert(field.valueEnd, `${dash} ${writeScalar(text)}`),
    ]
  return [last ? insert(last.end, `, ${flowScalar(text)}`) : insert(field.valueStart + 1, flowScalar(text))]
}

/** For a list that has another item. */
export function removeItem({ form, items }: WrittenList, item: ListItem): Splice {
  if (form === 'block') return replace(item, '')
  const at = items.indexOf(item)
  const next = items[at + 1]
  return replace(
    next ? { start: item.start, end: next.start } : { start: items[at - 1]?.end ?? item.start, end: item.end },
    '',
  )
}

function blockOf({ source, valueEnd, end }: Field): WrittenList | undefined {
  const items: ListItem[] = []
  let indent: number | undefined
  for (const line of [...linesOf(source, valueEnd, end)].slice(1)) {
    const content = line.text.trim()
    if (content === '' || content.startsWith('#')) continue
    const depth = line.text.search(/\S/)
    const last = items.at(-1)
    indent ??= depth
    // The board takes a dash at any depth for an item. Any other line belongs to the item above it.
    if (BULLET.test(line.text)) items.push(itemOf(line.text.replace(BULLET, '').trim(), { ...line, end: line.next }))
    else if (last && depth > indent) items[items.length - 1] = { ...last, end: line.next }
    else return undefined
  }
  return { form: 'block', items }
}

function itemsIn({ valueStart }: Field, text: string, pattern: string): ListItem[] {
  return Array.from(text.matchAll(new RegExp(pattern, 'g')), ({ 0: written, index }) =>
    itemOf(written, { start: valueStart + index, end: valueStart + index + written.length }),
  )
}

function itemOf(written: string, { start, end }: Span): ListItem {
  const textOf = (raw: string): string => {
    const value = readValue(raw)
    return typeof value === 'string' ? value : raw
  }
  const text = textOf(written)
  return { text, bare: text === written ? textOf(written.replace(COMMENT, '')) : text, start, end }
}

function flowScalar(text: string): string {
  const written = writeScalar(text)
  if (written !== text || !/[,[\]{}]/.test(text)) return written
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`
}
