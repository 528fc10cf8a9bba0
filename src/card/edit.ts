// Field edits as splices. What they write reads the same on the board and in YAML.

import { insert, replace, type Splice } from '../text/splice.js'
import { unescapeScalar } from './escapes.js'
import { type Field, readValue } from './field.js'
import type { Frontmatter } from './frontmatter.js'
import { LIST_KEYS } from './known-fields.js'
import type { Entry } from './meaning.js'

export type NewValue = string | null | readonly string[]

const YAML_SYNTAX = /^[\s\-?:,[\]{}#&*!|>'"%@`]|[\s:]$|:\s|\s#|^$/
const YAML_NON_TEXT = /^(?:~|null|true|false|[+-]?\.(?:inf|nan)|0[xo]\w+|[+-]?\d*(?:\.\d*)?(?:e[+-]?\d+)?)$/i

/** The text in a spelling that both readers agree on, if there is one: the board has no escapes. */
export function quoteScalar(text: string): string | undefined {
  if (!YAML_SYNTAX.test(text) && (!YAML_NON_TEXT.test(text) || String(Number(text)) === text)) return text
  if (!/["\\]/.test(text)) return `"${text}"`
  return text.includes("'") ? undefined : `'${text}'`
}

/** The text on one line. Where no spelling serves both readers, it is written for the board. */
export function writeScalar(text: string): string {
  const line = text.replace(/[\r\n\u2028\u2029]+/g, ' ')
  const agreed = quoteScalar(line)
  if (agreed !== undefined) return agreed
  if (readValue(line.trim()) === line) return line
  // Quotes in which a backslash would not look like an escape.
  return unescapeScalar(`"${line}"`) === undefined ? `"${line}"` : `'${line}'`
}

/** A value from YAML in a form that the board can hold: whatever is nested becomes JSON text. */
export function toNewValue(value: unknown): NewValue {
  const asText = (item: unknown): string => (typeof item === 'string' ? item : JSON.stringify(item))
  return value === null ? null : Array.isArray(value) ? value.map(asText) : asText(value)
}

export function fieldLines(name: string, value: NewValue, indent = ''): string[] {
  if (value === null || typeof value === 'string') return [`${name}: ${value === null ? 'null' : writeScalar(value)}`]
  return value.length === 0 ? [`${name}: []`] : [`${name}:`, ...value.map((item) => `${indent}- ${writeScalar(item)}`)]
}

function render(frontmatter: Frontmatter, lines: readonly string[]): string {
  return lines.map((line) => frontmatter.block.margin + line + frontmatter.lineBreak).join('')
}

/** Replaces a field's lines. Its comments move to lines of their own above it. */
export function rewriteField(
  frontmatter: Frontmatter,
  field: Field,
  value: NewValue,
  { name = field.name, comments = field.meaning.comments }: { name?: string; comments?: readonly string[] } = {},
): Splice {
  const indent = /\n([ \t]*)-/.exec(field.written)?.[1]?.slice(frontmatter.block.margin.length) ?? ''
  return replace(field, render(frontmatter, [...comments, ...fieldLines(name, value, indent.replaceAll('\t', '  '))]))
}

/** Removes a field and keeps its comments. */
export function removeField(frontmatter: Frontmatter, field: Field): Splice {
  return replace(field, render(frontmatter, field.meaning.comments))
}

export function addField(
  frontmatter: Frontmatter,
  name: string,
  value: NewValue,
  place: 'first' | 'last' = 'last',
): Splice {
  const at = place === 'first' ? frontmatter.block.start : frontmatter.block.end
  const unended = /[\r\n]/.test(frontmatter.source.charAt(at - 1)) || place === 'first' ? '' : frontmatter.lineBreak
  return insert(at, unended + render(frontmatter, fieldLines(name, value)))
}

/** Gives a key this value with as small an edit as will do, and removes its empty duplicates. */
export function setField(frontmatter: Frontmatter, name: string, value: NewValue): Splice[] {
  const field = frontmatter.field(name)
  if (!field) return [addField(frontmatter, name, value)]
  const duplicates = frontmatter
    .named(name)
    .filter((duplicate) => duplicate !== field && duplicate.isEmpty && !field.visible)
  const inPlace = typeof value === 'string' && field.visible && field.boardValue === field.text
  const entry = inPlace ? field.meaning.entries[0] : undefined
  const edit = (inPlace && entry && replaceInPlace(entry, value)) || rewriteField(frontmatter, field, value)
  return [edit, ...duplicates.map((duplicate) => removeField(frontmatter, duplicate))]
}

function replaceInPlace(entry: Entry, text: string): Splice | undefined {
  return entry.span && quoteScalar(text) === text && !/["'\r\n\u2028\u2029]/.test(text)
    ? replace(entry.span, text)
    : undefined
}

/** Gives entries of a field new texts, or removes those mapped to null. */
export function changeEntries(
  frontmatter: Frontmatter,
  field: Field,
  changes: ReadonlyMap<Entry, string | null>,
): Splice[] {
  const leavesEntries =
    changes.size < field.meaning.entries.length || [...changes.values()].some((text) => text !== null)
  const splices = [...changes].flatMap(([entry, text]) => {
    if (text !== null) return replaceInPlace(entry, text) ?? []
    return entry.line && !entry.literal && leavesEntries ? replace(entry.line, '') : []
  })
  if (splices.length === changes.size) return splices
  // Only now is every entry looked at: a long list gets one call for each of its entries.
  const texts = field.meaning.entries
    .flatMap((entry) => (entry.parts?.some((part) => changes.has(part)) ? entry.parts : entry))
    .flatMap((entry) => (changes.has(entry) ? (changes.get(entry) ?? []) : entry.text))
  return [rewriteField(frontmatter, field, LIST_KEYS.has(field.name) || texts.length > 1 ? texts : (texts[0] ?? null))]
}

/** Adds text as the body's first paragraph, so that it cannot end up in an unclosed code block. */
export function prependToBody(frontmatter: Frontmatter, text: string): Splice {
  const { source, bodyStart, lineBreak } = frontmatter
  const before = /[\r\n]/.test(source.charAt(bodyStart - 1)) ? '\n' : '\n\n'
  const after = /[^\r\n]/.test(source.charAt(bodyStart)) ? '\n\n' : '\n'
  return insert(bodyStart, (before + text.replace(/^\s*\n/, '').trimEnd() + after).replace(/\r\n?|\n/g, lineBreak))
}
