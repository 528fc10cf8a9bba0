// One member added to or removed from a JSON text. jsonc-parser's own edits reformat the lines beside theirs, and so
// cannot be taken back to the byte; these use its offsets, and each is the exact inverse of the other.

import { TaskLintError } from '../../errors.js'
import { lineBreakOf } from '../../text/lines.js'
import { applySplices, insert, replace } from '../../text/splice.js'
import { type JsonDialect, type JsonNode, parseJson } from './json-tree.lazy.js'

export type JsonPath = readonly string[]

export const JSONC: JsonDialect = { comments: true, trailingCommas: true }

/** After a member or an opening bracket: its comma, and a comment that ends its line. */
const END_OF_LINE_COMMENT = /^(,?)[ \t]*(?:\/\/(?:.*\S)?|\/\*(?:(?!\*\/).)*\*\/)(?=[ \t]*\r?\n)/

export const endOf = (node: JsonNode): number => node.offset + node.length

/** The node at a path of keys. Whatever is on the way must be an object. */
export function nodeAt(text: string, path: JsonPath): JsonNode | undefined {
  const parsed = parseJson(text, JSONC)
  if ('fault' in parsed)
    throw new TaskLintError('refused', `it is not valid JSON (${parsed.fault} on line ${lineOf(text, parsed.offset)})`)
  let node: JsonNode | undefined = parsed.tree
  for (const [depth, key] of path.entries()) {
    if (!node) break
    expectType(node, 'object', path.slice(0, depth))
    node = valueIn(node, key)
  }
  return node
}

/** An entry in a file that its product rejects would never run. */
export function expectDialect(text: string, dialect: JsonDialect): void {
  const parsed = parseJson(text, dialect)
  if ('tree' in parsed) return
  // Throws for a text that is no JSON of any dialect.
  nodeAt(text, [])
  const what = parsed.fault === 'InvalidCommentToken' ? 'comment on' : 'trailing comma by'
  throw new TaskLintError(
    'refused',
    `the agent rejects the whole file for the ${what} line ${lineOf(text, parsed.offset)}`,
  )
}

/** Of duplicate keys, `JSON.parse` keeps the last. */
export function valueIn(object: JsonNode, key: string): JsonNode | undefined {
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
}

export function expectType(node: JsonNode, type: 'object' | 'array', path: JsonPath): void {
  if (node.type !== type)
    throw new TaskLintError(
      'refused',
      `${path.join('.') || 'the file'} holds ${node.type === 'null' ? 'null' : `a value of type ${node.type}`}; expected an ${type}`,
    )
}

/** As the last member of an object, under `key`, or of an array. */
export function withMember(text: string, container: JsonNode, key: string | undefined, value: unknown): string {
  const last = container.children?.at(-1)
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const isInline = last && !text.slice(container.offset, last.offset).includes('\n')
  const member =
    (key === undefined ? '' : `${JSON.stringify(key)}: `) +
    JSON.stringify(value, undefined, isInline ? undefined : unit)
  const newLine = (indent: string): string => lineBreakOf(text) + indent
  const onOwnLines = (indent: string): string => `\n${member}`.replaceAll('\n', newLine(indent))
  const end = last ? endOf(last) : container.offset + 1
  if (isInline) return applySplices(text, [insert(end, `, ${member}`)])
  const rest = text.slice(end, endOf(container) - 1)
  // A comment stays on the line that it is about.
  const [comment = '', comma = ''] = END_OF_LINE_COMMENT.exec(rest) ?? []
  const outer = indentAt(text, container)
  const added = last
    ? `${comma ? '' : ','}${comment}${onOwnLines(indentAt(text, last))}${comma}`
    : `${comment}${onOwnLines(outer + unit)}${rest.includes('\n') ? '' : newLine(outer)}`
  return applySplices(text, [replace({ start: end, end: end + comment.length }, added)])
}

/** `node` is an array's item, or a property's value. */
export function withoutMember(text: string, node: JsonNode): string {
  const member = node.parent?.type === 'property' ? node.parent : node
  const siblings = member.parent?.children ?? []
  const index = siblings.indexOf(member)
  const [before, after] = [siblings[index - 1], siblings[index + 1]]
  // With the white space above it. Comments between members stay.
  const own = { start: text.slice(0, member.offset).trimEnd().length, end: endOf(member) }
  // The comma right after it goes first: left behind, that one could end up in the comment above.
  const comma =
    before && text[own.end] !== ','
      ? commaIn(text, endOf(before), member.offset)
      : commaIn(text, own.end, after?.offset ?? endOf(member.parent ?? member))
  const above = text.slice(before ? endOf(before) : member.parent?.offset, own.start)
  const keepsLineBreak = /\/\/.*$/.test(above) && !/^,?[ \t]*\r?\n/.test(text.slice(own.end))
  const span = keepsLineBreak ? { start: member.offset, end: own.end } : own
  return applySplices(text, [
    replace(span, ''),
    ...(comma === undefined ? [] : [replace({ start: comma, end: comma + 1 }, '')]),
  ])
}

function commaIn(text: string, start: number, end: number): number | undefined {
  const gap = text.slice(start, end).replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) => ' '.repeat(comment.length))
  return gap.includes(',') ? start + gap.indexOf(',') : undefined
}

function indentAt(text: string, node: JsonNode): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', node.offset) + 1))?.[0] ?? ''
}

function lineOf(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length
}
