import { linesOf } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { LIST_KEYS } from './format.js'
import { MAX_FRONTMATTER_LENGTH, MAX_NESTING, nestingOf } from './limits.js'
import { readYamlValue } from './yaml.lazy.js'

export interface Entry {
  readonly text: string
  /** As written, where `text` leaves out a comment: a file's name can hold a `#`. */
  readonly literal?: string
  /** Where `text` stands, inside any quotes, if it can be replaced in place. */
  readonly span?: Span
  /** Its whole line, if it is a list item. */
  readonly line?: Span
}

/** What a field's author meant: no entry for no value, one for a scalar, several for a list. */
export interface Meaning {
  readonly entries: readonly Entry[]
  readonly comments: readonly string[]
  /** False when the entries are only a guess. */
  readonly clear: boolean
}

interface Written {
  readonly name: string
  readonly structured: boolean
  readonly inline: string
  readonly written: string
  readonly valueStart: number
}

const NO_VALUE = /^(?:~|null|Null|NULL|\[\s*\]|)$/
/** Alone after a list's key, where the runtime ignores them as their author would want. */
const WORD_FOR_NONE = /^(?:none|n\/?a|no|nothing|nil|false|[-–—])$/i
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|[“„«]([^“”»]*)[”“»]|[‘‚]([^‘’]*)[’‘])\s*(#.*)?$/s
const BULLET = /^(?:(?:-\s+){2,9}|-\s*|(?:[*+•–]|\d+[.)])\s+)/
const WIKILINK = /^\[\[[^[\]]+\]\]/

export function isBlockText(inline: string): boolean {
  return /^[|>][+\-\d]{0,2}(?:\s+#.*)?$/.test(inline)
}

export function meaningOf(field: Written): Meaning {
  return field.structured ? structuredMeaning(field) : proseMeaning(field)
}

/** In prose the runtime's reading is the meaning: `Review PR #12` has no comment. */
function proseMeaning({ inline, written }: Written): Meaning {
  const lines = written.split('\n').map((line) => line.trim())
  const text = lines
    .slice(isBlockText(inline) ? 1 : 0)
    .filter(Boolean)
    .join(' ')
  const bare = /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text
  return { entries: bare === '' || text === 'null' || text === '[]' ? [] : [{ text: bare }], comments: [], clear: true }
}

function structuredMeaning(field: Written): Meaning {
  const value = field.written.trim()
  const inQuotes = /^(["'])(\[.*\])\1$/.exec(value)?.[2]
  if (isBlockText(field.inline)) return yamlMeaning(field.written)
  if (isInlineCollection(inQuotes ?? value)) return yamlMeaning(inQuotes ?? value)

  const entries: Entry[] = []
  const comments: string[] = []
  for (const line of linesOf(field.written)) {
    const trimmed = line.text.trim()
    const bullet = line.start > 0 ? (BULLET.exec(trimmed)?.[0] ?? '') : ''
    const raw = trimmed.slice(bullet.length)
    const { text, offset, comment } = splitComment(raw)
    if (comment) comments.push(comment)
    if (NO_VALUE.test(text) || (line.start === 0 && LIST_KEYS.has(field.name) && WORD_FOR_NONE.test(text))) continue

    const parts = LIST_KEYS.has(field.name) ? text.split(',').map((part) => part.trim()) : []
    if (parts.length > 1 && parts.every((part) => !/\s/.test(part))) {
      for (const part of parts) if (part) entries.push({ text: splitComment(part).text })
      continue
    }
    const start = field.valueStart + line.start + line.text.indexOf(trimmed) + bullet.length + offset
    entries.push({
      text,
      literal: comment ? raw : undefined,
      span: { start, end: start + text.length },
      line: bullet ? { start: field.valueStart + line.start, end: field.valueStart + line.next } : undefined,
    })
  }
  return { entries, comments, clear: true }
}

function splitComment(raw: string): { text: string; offset: number; comment: string | undefined } {
  const quoted = QUOTED.exec(raw)
  if (quoted) {
    const inner = quoted[1] ?? quoted[2] ?? quoted[3] ?? quoted[4] ?? ''
    return { text: inner.trim(), offset: 1 + inner.length - inner.trimStart().length, comment: quoted[5] }
  }
  const hash = raw.search(/^#(?!\d)|(?<=\s)#/)
  return {
    text: hash < 0 ? raw : raw.slice(0, hash).trim(),
    offset: 0,
    comment: hash < 0 ? undefined : raw.slice(hash),
  }
}

/** `[a, b]` and `{a: b}`, closed or not; but not `[]`, `[[wikilink]]`, `[label](link)` or `[tag] words`. */
function isInlineCollection(value: string): boolean {
  if (value.startsWith('{')) return true
  if (!value.startsWith('[') || /^\[\s*\]/.test(value) || WIKILINK.test(value)) return false
  return !value.includes(']') || /\](?:\s*$|\s+#)/.test(value)
}

function yamlMeaning(written: string): Meaning {
  const withinLimits = written.length <= MAX_FRONTMATTER_LENGTH && nestingOf(written) <= MAX_NESTING
  const read = withinLimits ? readYamlValue(written.replace(/[“”]/g, '"').replaceAll('\u00A0', ' ')) : undefined
  const values: unknown[] = [read?.value].flat(MAX_NESTING)
  const clear = read !== undefined && values.every((value) => typeof value === 'string' && !/\n./.test(value))
  const texts = clear ? values.map((value) => String(value).trim()) : written.split(/[\s,[\]{}"'|>]+/)
  const entries = texts.filter((text) => !NO_VALUE.test(text)).map((text) => ({ text }))
  return { entries, comments: read?.comments ?? [], clear }
}
