// Parameters for callers with no type checker: one table gives their JSON schema, their types, and the check of what
// a model or a script sends.

import { invalidInput } from '../errors.js'
import { shortened, unknownName } from '../text/words.js'

interface Types {
  string: string
  boolean: boolean
  integer: number
  strings: string[]
}

interface Parameter {
  readonly type: keyof Types
  readonly description?: string
  readonly required?: true
}

export type ParameterTable = Readonly<Record<string, Parameter>>

export type ArgumentsOf<Table extends ParameterTable> = {
  readonly [Name in keyof Table]:
    | Types[Table[Name]['type']]
    | (Table[Name]['required'] extends true ? never : undefined)
}

const EXPECTED: Record<keyof Types, string> = {
  string: 'a string',
  boolean: 'true or false',
  integer: 'a whole number',
  strings: 'a list of strings',
}

/** With no unions and no null, which some clients reject. */
export function schemaOf(parameters: ParameterTable): {
  type: 'object'
  properties: Record<string, Record<string, string | { type: string }>>
  required?: string[]
} {
  const entries = Object.entries(parameters)
  const properties = entries.map(([name, { type, description }]) => [
    name,
    {
      ...(type === 'strings' ? { type: 'array', items: { type: 'string' } } : { type }),
      ...(description && { description }),
    },
  ])
  const required = entries.flatMap(([name, parameter]) => (parameter.required ? name : []))
  return { type: 'object', properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) }
}

export function checkArguments<Table extends ParameterTable>(parameters: Table, input: unknown): ArgumentsOf<Table> {
  if (typeof input !== 'object' || input === null) throw invalidInput('expected an object of arguments')
  const given: Readonly<Record<string, unknown>> = { ...input }
  const names = Object.keys(parameters)
  const unknown = Object.keys(given).find((name) => !names.includes(name))
  if (unknown !== undefined)
    throw invalidInput(names.length > 0 ? unknownName('argument', unknown, names) : 'it takes no arguments')
  const entries = Object.entries(parameters).map(([name, { type, required }]) => {
    // Models send null for what they mean to leave out.
    const value = given[name] ?? undefined
    if (value === undefined && required) throw invalidInput(`${name} is missing; expected ${EXPECTED[type]}`)
    const converted = value === undefined ? undefined : convert(type, value)
    if (converted === undefined && value !== undefined)
      throw invalidInput(`${name} is ${shortened(JSON.stringify(value), 80)}; expected ${EXPECTED[type]}`)
    return [name, converted]
  })
  return Object.fromEntries(entries)
}

/** What has only one meaning is taken as meant: a string for a list of one, and a number for its digits. */
function convert(type: keyof Types, value: unknown): Types[keyof Types] | undefined {
  if (type === 'boolean') return typeof value === 'boolean' ? value : undefined
  const isScalar = typeof value === 'string' || typeof value === 'number'
  if (type === 'integer') return isScalar && /^\d+$/.test(String(value)) ? Number(value) : undefined
  if (type === 'string') return isScalar ? String(value) : undefined
  const items: unknown[] = [value].flat()
  return items.every((item) => typeof item === 'string') ? items : undefined
}
