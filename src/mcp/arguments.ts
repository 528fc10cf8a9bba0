// A tool's schema, and what clients and models really send for it.

import type { Operation } from '../app/operation.js'
import {
  type ArgumentsOf,
  checkArguments,
  offeredTo,
  type Parameter,
  type ParameterTable,
  SHARED,
} from '../app/parameters.js'
import { KNOWN_FIELDS } from '../card/known-fields.js'
import { invalidInput } from '../errors.js'
import { toolNameOf } from '../report/calls.js'
import { quoted, unknownName } from '../text/words.js'

/** What Gemini CLI, Cline and n8n add to every call, and the protocol's own. */
const CLIENTS_OWN = ['wait_for_previous', 'task_progress', 'toolCallId', '_meta']

/** What every tool takes, for the server itself. The instructions explain both once, as each tool would pay for it. */
const OF_SERVER = {
  cwd: { type: 'string', description: "the agent's folder" },
  as: SHARED.as,
} as const satisfies ParameterTable

const STRING = { type: 'string' }
/** With no unions, no null, and no array or object left open, each of which some client rejects. */
const SCHEMAS: Record<Parameter['type'], Record<string, string | typeof STRING>> = {
  string: STRING,
  texts: STRING,
  records: STRING,
  boolean: { type: 'boolean' },
  integer: { type: 'integer' },
  strings: { type: 'array', items: STRING },
}

export function schemaOf(parameters: ParameterTable): {
  type: 'object'
  properties: Record<string, (typeof SCHEMAS)['string']>
  required?: string[]
} {
  const offered = offeredTo('mcp', { ...parameters, ...OF_SERVER }).filter(([name]) => name !== 'as')
  const properties = offered.map(([name, { type, hint }]) => [
    toolNameOf(name),
    { ...SCHEMAS[type], ...(hint && { description: hint }) },
  ])
  const required = offered.flatMap(([name, parameter]) => (parameter.required ? toolNameOf(name) : []))
  return { type: 'object', properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) }
}

export interface Sent extends ArgumentsOf<typeof OF_SERVER> {
  /** The operation's arguments. */
  readonly args: object
  readonly warnings: readonly string[]
}

/** A read warns of an unknown argument. A write refuses it, as it may be meant to prevent the write. */
export function argumentsFrom({ parameters, effect }: Operation, sent: Readonly<Record<string, unknown>>): Sent {
  const offered = new Map(
    offeredTo('mcp', { ...parameters, ...OF_SERVER }).map((entry) => [toolNameOf(entry[0]), entry]),
  )
  const given: Record<string, unknown> = {}
  const warnings: string[] = []
  for (const [sentName, value] of Object.entries(sent)) {
    const entry = offered.get(sentName)
    if (entry) {
      const [name, parameter] = entry
      // Checked here too, so that a refusal has the name that was sent.
      given[name] = checkArguments({ [sentName]: parameter }, { [sentName]: valueFrom(value, parameter) })[sentName]
    } else if (!CLIENTS_OWN.includes(sentName)) {
      const unknown = unknownArgument(sentName, [...offered.keys()])
      if (effect !== 'reads') throw invalidInput(unknown)
      if (!isLeftOut(value)) warnings.push(`ignored the ${unknown}`)
    }
  }
  const { cwd, as, ...args } = given
  return { ...checkArguments(OF_SERVER, { cwd, as }), args, warnings }
}

function unknownArgument(name: string, known: readonly string[]): string {
  if (known.includes('fields') && KNOWN_FIELDS.has(name))
    return `unknown argument ${quoted(name)}; a field goes in fields, as "${name}=VALUE"`
  return unknownName('argument', name, known)
}

function isLeftOut(value: unknown): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.length === 0)
}

function valueFrom(value: unknown, { type }: Parameter): unknown {
  if (type === 'boolean' && /^(?:true|1|false|0)$/i.test(String(value))) return /^[t1]/i.test(String(value))
  const given = type === 'strings' && typeof value === 'string' ? (listIn(value) ?? value) : value
  const meant = type === 'strings' && Array.isArray(given) ? given.filter((item) => item !== '') : given
  return isLeftOut(meant) ? undefined : meant
}

/** As JSON, or as Python prints a list. */
function listIn(text: string): unknown[] | undefined {
  try {
    const value: unknown = JSON.parse(/^\['[^"]*$/.test(text) ? text.replaceAll("'", '"') : text)
    return Array.isArray(value) ? value : undefined
  } catch {
    return undefined
  }
}
