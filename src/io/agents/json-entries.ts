// Our entries in a user's JSON file, with the objects and arrays that had to be made to hold them.

import { TaskLintError } from '../../errors.js'
import { applySplices, replace } from '../../text/splice.js'
import type { AgentFile, Originals } from './agent-file.js'
import {
  endOf,
  expectDialect,
  expectType,
  type JsonPath,
  nodeAt,
  valueIn,
  withMember,
  withoutMember,
} from './json-edit.js'
import { type JsonDialect, type JsonNode, jsonValueOf } from './json-tree.lazy.js'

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
  /** Members that it gets unless the user has a value of their own for them, also if it is there already. */
  readonly defaults?: Readonly<Record<string, unknown>>
  /** Rewrites what an earlier release wrote, in the member's text. */
  upgrade?(text: string): string
}

export interface JsonFile {
  readonly path: string
  /** Plain JSON, unless given. */
  readonly dialect?: JsonDialect
  /** A key at the top that its product demands or would add, such as `version`. Any value of the user's stays. */
  readonly header?: Header
}

interface Header {
  readonly key: string
  readonly value: unknown
}

const NEW_FILE = '{}\n'

/**
 * The originals hold the text of the user's containers that were empty, by their path. Under the header's key they say
 * whose that key is, where the rule would be wrong that it is ours if it is all that is left.
 */
export function jsonFile({ path, dialect = {}, header }: JsonFile, entries: readonly JsonEntry[]): AgentFile {
  return {
    path,
    install(existing, originals) {
      if (existing?.trim()) expectDialect(existing, dialect)
      const start = header ? withHeader(existing, header, originals) : existing
      return entries.reduce((current, entry) => withEntry(current, entry, originals), start) ?? NEW_FILE
    },
    uninstall(existing, originals) {
      const text = entries.reduceRight<string | undefined>(
        (current, entry) => current && withoutEntry(current, entry, originals),
        existing,
      )
      return header && text && text !== existing ? withoutHeader(text, header, originals) : text
    },
  }
}

function withHeader(text: string | undefined, { key, value }: Header, originals: Originals): string {
  const members = text?.trim() ? nodeAt(text, [])?.children?.length : 0
  if (text && members && nodeAt(text, [key])) {
    if (members === 1) originals[key] = 'theirs'
    return text
  }
  if (members) originals[key] = 'ours'
  return withEntry(text, { path: [], key, value, matches: () => true }, originals)
}

function withoutHeader(text: string, { key, value }: Header, originals: Originals): string | undefined {
  // Another board's entries still need it.
  if (/"ouro-task-lint[ "]/.test(text)) return text
  const isOurs = originals[key] ? originals[key] === 'ours' : nodeAt(text, [])?.children?.length === 1
  delete originals[key]
  return isOurs ? withoutEntry(text, { path: [], key, value, matches: (one) => one === value }, originals) : text
}

/** Adds the entry unless it is there, and notes in `originals` a container that uninstalling must leave. */
function withEntry(existing: string | undefined, entry: JsonEntry, originals: Originals): string {
  const isBlank = existing?.trim() === ''
  const text = isBlank ? '{}' : (existing ?? NEW_FILE)
  const member = memberOf(text, entry)
  if (member && !entry.matches(jsonValueOf(member)))
    throw new TaskLintError('refused', `${[...entry.path, entry.key].join('.')} is there already, and is not ours`)
  if (member) {
    const span = { start: member.offset, end: endOf(member) }
    const own = text.slice(span.start, span.end)
    return withDefaults(applySplices(text, [replace(span, entry.upgrade?.(own) ?? own)]), entry)
  }
  let { key, value } = entry
  for (let depth = entry.path.length; ; depth--) {
    const path = entry.path.slice(0, depth)
    const container = nodeAt(text, path)
    if (container) {
      expectType(container, key === undefined ? 'array' : 'object', path)
      if (existing !== undefined && container.children?.length === 0)
        originals[path.join('.')] = isBlank ? existing : text.slice(container.offset, endOf(container))
      return withDefaults(withMember(text, container, key, value), entry)
    }
    value = key === undefined ? [value] : { [key]: value }
    key = path.at(-1)
  }
}

function withDefaults(text: string, entry: JsonEntry): string {
  return Object.entries(entry.defaults ?? {}).reduce((current, [key, value]) => {
    const member = memberOf(current, entry)
    return member?.type === 'object' && !valueIn(member, key) ? withMember(current, member, key, value) : current
  }, text)
}

/** Removes the entry, and each container that only held it. Nothing if that is the whole file. */
function withoutEntry(existing: string, entry: JsonEntry, originals: Originals): string | undefined {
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
    const original = originals[path.join('.')]
    if (original !== undefined && container.children?.length === 0) {
      delete originals[path.join('.')]
      return applySplices(text, [replace(span, original)])
    }
    if (text.slice(span.start + 1, span.end - 1).trim() !== '') return text
    node = container
  }
  return undefined
}

function memberOf(text: string, { path, key, matches }: JsonEntry): JsonNode | undefined {
  if (text.trim() === '') return undefined
  if (key !== undefined) return nodeAt(text, [...path, key])
  const array = nodeAt(text, path)
  return array?.type === 'array' ? array.children?.find((item) => matches(jsonValueOf(item))) : undefined
}
