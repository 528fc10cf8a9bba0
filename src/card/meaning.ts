import { type Line, linesOf } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { unescapeScalar } from './escapes.js'
import { knownField, LIST_KEYS } from './known-fields.js'
import { isWithinLimits, MAX_NESTING } from './limits.js'
import { readYamlValue } from './yaml.lazy.js'

export interface Entry {
  readonly text: string
  /** As written, where `text` leaves out a comment or decodes an escape: a file's name can have either. */
  readonly literal?: string
  /** Where `text` is, inside any quotes, if it can be replaced in place. */
  readonly span?: Span
  /** Its whole line, if it is a list item. */
  readonly line?: Span
  /** The names that commas separate in `text`. Only the board can tell them from one stem with a comma. */
  readonly parts?: readonly Entry[]
}

/** What a field's author meant: no entry for no value, one for a scalar, several for a list. */
export interface Meaning {
  readonly entries: readonly Entry[]
  readonly comments: readonly string[]
  /** False when the entries are only a guess. */
  readonly clear: boolean
}

interface Written {
  readonly source: string
  readonly name: string
  readonly structured: boolean
  readonly inline: string
  readonly written: string
  readonly valueStart: number
}

const NO_VALUE = /^(?:~|null|Null|NULL|\\?\[\s*\\?\]|)$/
/** Alone after a list's key, where the board ignores them as their author would want. */
const WORD_FOR_NONE = /^(?:none|n\/?a|no|nothing|nil|false|[-–—])$/i
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|[“„«]([^“”»]*)[”“»]|[‘‚]([^‘’]*)[’‘])\s*(#.*)?$/s
const BULLET = /^(?:(?:-\s+){2,9}|-\s*|(?:[*+•–]|\d+[.)])\s+)/
const ANCHOR_OR_TAG = /^(?:&[\w-]+|!!\w+)(?:\s+|$)/
const ALIAS = /^\*([A-Za-z_][\w-]*)$/
/** The keys under which other tools put the target of a link that is an object. */
const TARGET_KEY = /^(?:u?id|stem|slug|task|card|target|ref|link|path|file|name|depends_on)(?:_?id)?$/i
const NESTED_OBJECT = /^\r?\n(?: *-\r?\n)? +[\w-]+:\s/
const STAMPED = /\d{4}-\d\d-\d\d-\d{4}-/
const WIKILINK = /^\[\[[^[\]]+\]\]/

export function isBlockText(inline: string): boolean {
  return /^[|>][+\-\d]{0,2}(?:\s+#.*)?$/.test(inline)
}

/** Whether a value starts with a quote that it does not close. */
export function hasOpenQuote(written: string): boolean {
  const quote = written.charAt(0)
  const escapes = quote === '"' ? /\\./gs : /''/g
  return (quote === '"' || quote === "'") && !written.slice(1).replace(escapes, '').includes(quote)
}

export function meaningOf(field: Written): Meaning {
  return field.structured || isValueWithComment(field) ? structuredMeaning(field) : proseMeaning(field)
}

/** A priority or a deadline may be in the user's own words, but `high # why` is still `high`. */
function isValueWithComment({ name, inline }: Written): boolean {
  const kind = knownField(name)?.kind
  return (kind === 'priority' || kind === 'time') && /\s#\s/.test(inline)
}

/** A field that is not `depends_on`, read as if it were. */
export function meaningAsList({ source, inline, written, valueStart }: Written): Meaning {
  return structuredMeaning({ name: 'depends_on', structured: true, source, inline, written, valueStart })
}

/** In prose the board's reading is the meaning: `Review PR #12` has no comment. */
function proseMeaning({ inline, written }: Written): Meaning {
  const lines = written.split(/[\n\u2028\u2029]/).map((line) => line.trim())
  const text = lines
    .slice(isBlockText(inline) ? 1 : 0)
    .filter(Boolean)
    .join(' ')
  if (isBlockText(inline)) return { entries: text ? [{ text }] : [], comments: [], clear: true }
  const bare = /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text
  return { entries: bare === '' || text === 'null' || text === '[]' ? [] : [{ text: bare }], comments: [], clear: true }
}

function structuredMeaning(field: Written): Meaning {
  const value = field.written.trim().replace(ANCHOR_OR_TAG, '')
  const inQuotes = /^(["'])(\[.*\])\1$/.exec(value)?.[2]
  const isLinkObject =
    (field.name === 'depends_on' || field.name === 'parent_task') && NESTED_OBJECT.test(field.written)
  if (isBlockText(field.inline) || isLinkObject) return yamlMeaning(field.written)
  if (isInlineCollection(inQuotes ?? value)) return yamlMeaning(inQuotes ?? value)
  const alias = ALIAS.exec(value)?.[1]
  const aliased = alias && anchoredValue(field.source, alias)
  if (aliased) return yamlMeaning(aliased)

  if (!LIST_KEYS.has(field.name) && isWrappedText(value)) return multilineItemMeaning(value)

  const meanings = itemsIn(field.written).map(([first, ...below]) =>
    below.length === 0
      ? lineMeaning(field, first)
      : multilineItemMeaning(field.written.slice(first.start, below.at(-1)?.end)),
  )
  return {
    entries: meanings.flatMap(({ entries }) => entries),
    comments: meanings.flatMap(({ comments }) => comments),
    clear: meanings.every(({ clear }) => clear),
  }
}

/** Several lines that are in one pair of quotes, or that start with several words and have no bullet or comment. */
function isWrappedText(value: string): boolean {
  const lines = value.split('\n').map((line) => line.trim())
  const isPlain = lines.every((line) => !BULLET.test(line) && !/(?:^|\s)#/.test(line))
  const [first = ''] = lines
  return lines.length > 1 && (hasOpenQuote(first) || (isPlain && /\s/.test(first)))
}

/** What follows `&name` in the file: YAML libraries write an anchor when two keys share one list or date. */
function anchoredValue(source: string, name: string): string | undefined {
  return new RegExp(String.raw`^[\w-]+: &${name}(?![\w-])(.*(?:\r?\n *- .*)*)`, 'm').exec(source)?.[1]
}

/** The lines of a value, with those that are indented under a `- item` grouped with it. */
function itemsIn(written: string): [Line, ...Line[]][] {
  const items: [Line, ...Line[]][] = []
  let itemIndent = Infinity
  let isQuoted = false
  for (const line of linesOf(written)) {
    const indent = line.text.search(/\S/)
    const content = line.text.trim()
    if (indent > itemIndent && (isQuoted || !(BULLET.test(content) || content.startsWith('#'))))
      items.at(-1)?.push(line)
    else {
      isQuoted = hasOpenQuote(content.replace(BULLET, ''))
      items.push([line])
      itemIndent = line.start > 0 && /^-\s/.test(content) ? indent : Infinity
    }
  }
  return items
}

function lineMeaning(field: Written, line: Line): Meaning {
  const trimmed = line.text.trim()
  const bullet = line.start > 0 ? (BULLET.exec(trimmed)?.[0] ?? '') : ''
  const prefix = bullet + (ANCHOR_OR_TAG.exec(trimmed.slice(bullet.length))?.[0] ?? '')
  const raw = trimmed.slice(prefix.length)
  const { text, offset, comment } = splitComment(raw)
  const comments = comment ? [comment] : []
  const isList = LIST_KEYS.has(field.name)
  if (NO_VALUE.test(text) || (line.start === 0 && isList && WORD_FOR_NONE.test(text)))
    return { entries: [], comments, clear: true }

  const wholeLine = bullet ? { start: field.valueStart + line.start, end: field.valueStart + line.next } : undefined
  const unescaped = unescapeScalar(raw)
  if (unescaped && !/\p{Cc}/u.test(unescaped))
    return { entries: [{ text: unescaped, literal: raw.slice(1, -1), line: wholeLine }], comments: [], clear: true }

  // A markdown formatter escapes the asterisks of a cron expression.
  if (field.name === 'cadence' && text.includes('\\*'))
    return { entries: [{ text: text.replaceAll('\\*', '*') }], comments, clear: true }

  const start = field.valueStart + line.start + line.text.indexOf(trimmed) + prefix.length + offset
  const entry = {
    text,
    literal: comment ? raw : undefined,
    span: { start, end: start + text.length },
    line: wholeLine,
    parts: isList ? partsOf(text) : undefined,
  }
  return { entries: [entry], comments, clear: !isBlockText(raw) && !ALIAS.test(raw) }
}

function partsOf(text: string): Entry[] | undefined {
  const parts = text.split(',').map((part) => part.trim())
  if (parts.length === 1 || parts.some((part) => /\s/.test(part))) return undefined
  return parts.filter(Boolean).map((part) => ({ text: splitComment(part).text }))
}

/** A folded or quoted item has one meaning. Plain lines may be one name, several, or a name and a remark. */
function multilineItemMeaning(written: string): Meaning {
  const [first = '', ...below] = written.split('\n').map((line) => line.trim())
  const item = first.replace(BULLET, '')
  const isYamlSyntax = isBlockText(item) || /^(?:["'[{]|[^\s:]+:(?:\s|$))/.test(item)
  if (isYamlSyntax) return yamlMeaning(`\n${written}`)
  const names = [item, ...below].map(splitComment)
  const comments = names.flatMap(({ comment }) => comment ?? [])
  const texts = names.map(({ text }) => text)
  const isSeveral = texts.every((text) => STAMPED.test(text) && !/\s/.test(text))
  return { entries: (isSeveral ? texts : [texts.join(' ')]).map((text) => ({ text })), comments, clear: isSeveral }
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
  const source = written.replace(/[“”]/g, '"').replaceAll('\u00A0', ' ')
  const read = isWithinLimits(written) ? readYamlValue(source) : undefined
  const values: unknown[] = [read?.value].flat(MAX_NESTING)
  const objects = values.filter(isObject)
  const named = values.map((value) => (isObject(value) ? targetIn(value) : value))
  const isText = named.every((value) => typeof value === 'string' && !/\n./.test(value))
  const texts = isText ? named.map((value) => String(value).trim()) : wordsIn(written)
  // The board has no place for an object's other fields.
  const remarks = isText ? objects.map((object) => `# ${JSON.stringify(object)}`) : []
  return {
    entries: texts.filter((text) => !NO_VALUE.test(text)).map((text) => ({ text })),
    comments: [...(read?.comments ?? []), ...remarks],
    clear: isText && objects.length === 0,
  }
}

function wordsIn(written: string): string[] {
  return written.split(/[\s,[\]{}"'|>]+/).filter((word) => !/^[-+]$/.test(word))
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}

/** The part of an object that most likely names a card. */
function targetIn(object: object): string | undefined {
  const pairs = Object.entries(object)
  const texts = pairs.filter((pair): pair is [string, string] => typeof pair[1] === 'string' && pair[1] !== '')
  const stamped = [...texts.map(([, value]) => value), ...Object.keys(object)].find((text) => STAMPED.test(text))
  return stamped ?? (texts.find(([key]) => TARGET_KEY.test(key)) ?? texts[0])?.[1]
}
