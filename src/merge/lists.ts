// A list field, merged by item. Each item keeps its own spelling and comments.

import { type Field, readValue } from '../card/field.js'
import { isListField, knownField } from '../card/known-fields.js'
import { linesOf } from '../text/lines.js'
import type { Lead } from './order.js'
import { changedValue, keyed, mapThree, mergedOrder, type Three } from './three-way.js'

interface Item {
  /** As written, without its dash. */
  readonly value: string
  /** Its whole lines with the comments above them, less the list's indentation. None in a list on one line. */
  readonly lines?: string
}

interface List {
  readonly items: ReadonlyMap<string, Item>
  /** How it is written, if it has an item: the key's line and the indentation, or what stands around the items. */
  readonly block?: { readonly head: string; readonly indent: string }
  readonly inline?: { readonly open: string; readonly close: string }
}

const EMPTY: List = { items: new Map() }
const INLINE_ITEM = /(?:"[^"]*"|'[^']*'|[^,\s])(?:[^,]*[^,\s])?/g

/** The items that either side has added, without those that either has removed. Nothing if a version is no list. */
export function mergeList(
  fields: Three<Field | undefined>,
  lineBreak: string,
  leadOf: (item: string) => Lead = () => undefined,
): string | undefined {
  const { base, ours, theirs } = mapThree(fields, (field) => (field ? listIn(field) : EMPTY))
  const field = fields.ours ?? fields.theirs
  if (!base || !ours || !theirs || !field) return undefined
  const maps = mapThree({ base, ours, theirs }, (list) => list.items)
  const items = mergedOrder(maps).flatMap((key): Item | [] => {
    const versions = mapThree(maps, (map) => map.get(key))
    if (!versions.ours || !versions.theirs) {
      const lead = leadOf(key)
      // Where one side has added it again while the other removed it, to keep it loses nothing.
      const isKept = lead ? lead === 'neither' || versions[lead] : !versions.base
      return (isKept && (versions.ours ?? versions.theirs)) || []
    }
    return { value: versions.ours.value, lines: changedValue(mapThree(versions, (item) => item?.lines)) }
  })

  if (items.length === 0) return fields.ours && fields.theirs ? `${field.key}: []${lineBreak}` : ''
  const block = ours.block ?? theirs.block
  const inline = ours.inline ?? theirs.inline
  if (inline && !block) return inline.open + items.map(({ value }) => value).join(', ') + inline.close
  const lines = items.map((item) => item.lines ?? `- ${item.value}${lineBreak}`).join('')
  return (block?.head ?? `${field.key}:${lineBreak}`) + lines.replace(/(?<=^|\n)(?=[^\r\n])/g, block?.indent ?? '')
}

function listIn(field: Field): List | undefined {
  if (field.below !== 'nothing') return /^(?:#|$)/.test(field.inline) ? blockList(field) : undefined
  if (field.isEmpty) return EMPTY
  const { source, start, end, valueStart, valueEnd, inline } = field
  const [, bracket = '', content = inline] = /^(\[)([^[\]{}]*)\](?:\s+#.*)?$/.exec(inline) ?? []
  if (!bracket && knownField(field.name)?.kind !== 'names')
    return isListField(field.name) ? { items: byValue(field, [{ value: inline }]) } : undefined
  const items = (content.match(INLINE_ITEM) ?? []).map((value) => ({ value }))
  const open = source.slice(start, valueStart) + bracket
  const close = source.slice(bracket ? valueStart + 1 + content.length : valueEnd, end)
  return { items: byValue(field, items), inline: { open, close } }
}

function blockList(field: Field): List | undefined {
  const { source } = field
  const [head, ...below] = linesOf(source, field.start, field.end)
  const indent = /^([ \t]*)-(?:\s|$)/.exec(below.find(({ text }) => /^\s*[^\s#]/.test(text))?.text ?? '')?.[1]
  if (!head || indent === undefined) return undefined
  const items: { value: string; lines: string }[] = []
  let above = ''
  for (const { text, start, next } of below) {
    above += source.slice(start + (text.startsWith(indent) ? indent.length : 0), next)
    if (/^\s*(?:#|$)/.test(text)) continue
    const last = items.at(-1)
    if (!last || text.startsWith(`${indent}-`)) items.push({ value: text.trim().slice(1).trim(), lines: above })
    else Object.assign(last, { value: `${last.value}\n${text.trim()}`, lines: last.lines + above })
    above = ''
  }
  const last = items.at(-1)
  if (last) last.lines += above
  return { items: byValue(field, items), block: { head: source.slice(head.start, head.next), indent } }
}

function byValue({ structured }: Field, items: readonly Item[]): Map<string, Item> {
  return keyed(items, ({ value }) => String(readValue(structured ? value.replace(/\s+#.*/, '') : value)))
}
