// Our table in a user's TOML file.

import { TaskLintError } from '../../errors.js'
import { lineBreakOf } from '../../text/lines.js'
import { applySplices, insert } from '../../text/splice.js'
import type { AgentFile } from './agent-file.js'
import { withLines, withoutLines } from './text-blocks.js'
import { parseToml, type Toml } from './toml-tree.lazy.js'

type Values = Readonly<Record<string, string | readonly string[]>>

export interface TomlTable {
  /** Its header is `[parent.key]`. */
  readonly parent: string
  readonly key: string
  readonly value: Values
  /** Added to a table that is there already, too. A string of the user's stays, and a list gains what it lacks. */
  readonly defaults: Values
  /** Whether a table is this one, perhaps as the user has adjusted it. */
  matches(value: unknown): boolean
}

export function tomlFile(path: string, table: TomlTable): AgentFile {
  const { parent, key, value, defaults, matches } = table
  const name = `${parent}.${key}`
  const ownValue = (toml: Toml): unknown => valuesIn(toml, table)
  return {
    path,
    install(text) {
      const present = ownValue(read(text ?? ''))
      if (text !== undefined && present !== undefined) {
        if (matches(present)) return withDefaults(text, table)
        throw new TaskLintError('refused', `${name} is there already, and is not ours`)
      }
      const lines = Object.entries({ ...value, ...defaults }).map(([field, one]) => `${field} = ${literalOf(one)}`)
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

/** The value of one key in our table. */
export function tomlValue(text: string, table: TomlTable, field: string): unknown {
  return valuesIn(read(text), table)?.[field]
}

function valuesIn(toml: Toml, { parent, key }: TomlTable): Readonly<Record<string, unknown>> | undefined {
  return (toml.value as Record<string, Record<string, Record<string, unknown>>>)[parent]?.[key]
}

function withDefaults(text: string, table: TomlTable): string {
  const { parent, key, defaults } = table
  const toml = read(text)
  const own = toml.tables.find(({ keys }) => keys.length === 2 && keys[0] === parent && keys[1] === key)
  const present = valuesIn(toml, table) ?? {}
  const lacking = (wanted: Values[string], held: unknown): string[] =>
    [wanted].flat().filter((item) => held === undefined || (Array.isArray(held) && !held.includes(item)))
  const missing = Object.entries(defaults).filter(([field, wanted]) => lacking(wanted, present[field]).length > 0)
  if (missing.length === 0) return text
  if (!own) throw new TaskLintError('refused', `${parent}.${key} is written as a value; expected a table`)
  // A comment stays on the line that it is about.
  const end = own.end + text.slice(own.end).search(/\r?\n|$/)
  const splices = missing.map(([field, wanted]) => {
    const [start, held] = [own.starts.get(field), present[field]]
    if (start === undefined) return insert(end, `${lineBreakOf(text)}${field} = ${literalOf(wanted)}`)
    const items = literalOf(lacking(wanted, held)).slice(1, -1)
    return insert(start + 1, Array.isArray(held) && held.length > 0 ? `${items}, ` : items)
  })
  return applySplices(text, splices)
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
