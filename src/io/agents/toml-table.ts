// Our table in a user's TOML file.

import { TaskLintError } from '../../errors.js'
import type { AgentFile } from './agent-file.js'
import { withLines, withoutLines } from './text-blocks.js'
import { parseToml, type Toml } from './toml-tree.lazy.js'

export interface TomlTable {
  /** Its header is `[parent.key]`. */
  readonly parent: string
  readonly key: string
  readonly value: Readonly<Record<string, string | readonly string[]>>
  /** Whether a table is this one, perhaps as the user has adjusted it. */
  matches(value: unknown): boolean
}

export function tomlFile(path: string, { parent, key, value, matches }: TomlTable): AgentFile {
  const name = `${parent}.${key}`
  const ownValue = (toml: Toml): unknown => (toml.value as Record<string, Record<string, unknown>>)[parent]?.[key]
  return {
    path,
    install(text) {
      const present = ownValue(read(text ?? ''))
      if (text !== undefined && present !== undefined) {
        if (matches(present)) return text
        throw new TaskLintError('refused', `${name} is there already, and is not ours`)
      }
      const lines = Object.entries(value).map(([field, one]) => `${field} = ${literalOf(one)}`)
      const result = withLines(text, [`[${name}]`, ...lines])
      const parsed = parseToml(result)
      if ('fault' in parsed || ownValue(parsed) === undefined)
        throw new TaskLintError('refused', `${parent} is written as a value; expected tables such as [${parent}.NAME]`)
      return result
    },
    uninstall(text) {
      const toml = read(text)
      const present = ownValue(toml)
      if (present === undefined || !matches(present)) return text
      // With the tables below it, such as its `env`: without a command they would not load.
      const tables = toml.tables.filter(({ keys }) => keys[0] === parent && keys[1] === key)
      if (!tables.some(({ keys }) => keys.length === 2))
        throw new TaskLintError('refused', `${name} is written as a value; expected the table [${name}]`)
      return tables.reduceRight<string | undefined>((rest, table) => rest && withoutLines(rest, table), text)
    },
  }
}

function read(text: string): Toml {
  const parsed = parseToml(text)
  if ('fault' in parsed)
    throw new TaskLintError('refused', `it is not valid TOML (${parsed.fault} on line ${parsed.line})`)
  return parsed
}

/** A JSON string is a TOML string. */
function literalOf(value: string | readonly string[]): string {
  return typeof value === 'string' ? JSON.stringify(value) : `[${value.map(literalOf).join(', ')}]`
}
