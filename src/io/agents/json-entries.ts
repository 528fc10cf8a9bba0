// Our entries in a user's JSON file, with the objects and arrays that had to be made to hold them.

import { applySplices, replace } from '../../text/splice.js'
import { endOf, expectType, type JsonPath, nodeAt, valueIn, withMember, withoutMember } from './json-edit.js'
import { type JsonNode, jsonValueOf } from './json-tree.lazy.js'

export interface JsonEntry {
  /** Of the object or array that holds it. */
  readonly path: JsonPath
  /** In an object; none in an array. */
  readonly key?: string
  readonly value: unknown
  /** Whether a member is this entry, perhaps as the user has adjusted it. */
  matches(value: unknown): boolean
  /** The key of a list in it that holds our part. The user may have added to that list, and their items stay. */
  readonly sharedList?: string
}

/** The user's own containers that were empty before we put something in them: their text, by their path. */
export type EmptyContainers = Record<string, string>

const NEW_FILE = '{}\n'

/** Adds the entry unless it is there, and notes in `empty` a container that uninstalling must leave. */
export function withEntry(existing: string | undefined, entry: JsonEntry, empty: EmptyContainers): string {
  const isBlank = existing?.trim() === ''
  const text = isBlank ? '{}' : (existing ?? NEW_FILE)
  if (memberOf(text, entry)) return text
  let { key, value } = entry
  for (let depth = entry.path.length; ; depth--) {
    const path = entry.path.slice(0, depth)
    const container = nodeAt(text, path)
    if (container) {
      expectType(container, key === undefined ? 'array' : 'object', path)
      if (existing !== undefined && container.children?.length === 0)
        empty[path.join('.')] = isBlank ? existing : text.slice(container.offset, endOf(container))
      return withMember(text, container, key, value)
    }
    value = key === undefined ? [value] : { [key]: value }
    key = path.at(-1)
  }
}

/** Removes the entry, and each container that only held it. Nothing if that is the whole file. */
export function withoutEntry(existing: string, entry: JsonEntry, empty: EmptyContainers): string | undefined {
  let text = existing
  let node = memberOf(text, entry)
  if (!node || !entry.matches(jsonValueOf(node))) return text
  const items = (entry.sharedList && valueIn(node, entry.sharedList)?.children) || []
  const own = items.length > 1 ? items.find((item) => entry.matches(jsonValueOf(item))) : undefined
  if (own) return withoutMember(text, own)
  for (let depth = entry.path.length; depth >= 0; depth--) {
    text = withoutMember(text, node)
    const path = entry.path.slice(0, depth)
    const container = nodeAt(text, path) as JsonNode
    const span = { start: container.offset, end: endOf(container) }
    const original = empty[path.join('.')]
    if (original !== undefined && container.children?.length === 0) {
      delete empty[path.join('.')]
      return applySplices(text, [replace(span, original)])
    }
    if (text.slice(span.start + 1, span.end - 1).trim() !== '') return text
    node = container
  }
  return undefined
}

/** Whether the entry's key is taken by something that is not ours. */
export function isKeyTaken(text: string | undefined, entry: JsonEntry): boolean {
  const node = text === undefined ? undefined : memberOf(text, entry)
  return node !== undefined && !entry.matches(jsonValueOf(node))
}

function memberOf(text: string, { path, key, matches }: JsonEntry): JsonNode | undefined {
  if (text.trim() === '') return undefined
  if (key !== undefined) return nodeAt(text, [...path, key])
  const array = nodeAt(text, path)
  return array?.type === 'array' ? array.children?.find((item) => matches(jsonValueOf(item))) : undefined
}
