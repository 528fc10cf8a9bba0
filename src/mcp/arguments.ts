// A tool's schema, and what clients and models really send for it.

import { checkArguments, offeredTo, type Parameter, type ParameterTable } from '../app/parameters.js'
import { KNOWN_FIELDS } from '../card/known-fields.js'
import { invalidInput } from '../errors.js'
import { toolNameOf } from '../report/calls.js'
import { nearMiss, quoted, unknownName } from '../text/words.js'

/** What Gemini CLI, Cline and n8n add to every call, and names that are private by convention. */
const CLIENTS_OWN = /^(?:wait_for_previous|task_progress|toolCallId|_.*)$/
/** Names that are meant for us, though none of ours is near. To pass one over could write what was not wanted. */
const MEANT_FOR_US =
  /dry|preview|simulat|condition|expect|unless|descri|text|content|comment|message|query|search|filter|name|slug|task|root|path/i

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
  const offered = offeredTo('mcp', parameters)
  const properties = offered.map(([name, { type, hint }]) => [
    toolNameOf(name),
    { ...SCHEMAS[type], ...(hint && { description: hint }) },
  ])
  const required = offered.flatMap(([name, parameter]) => (parameter.required ? toolNameOf(name) : []))
  return { type: 'object', properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) }
}

/** The operation's arguments, and a warning for each that is passed over. `ours` are the names in all of the tools. */
export function argumentsFrom(
  parameters: ParameterTable,
  sent: Readonly<Record<string, unknown>>,
  ours: readonly string[],
): { args: object; warnings: string[] } {
  const offered = new Map(offeredTo('mcp', parameters).map((entry) => [toolNameOf(entry[0]), entry]))
  const args: Record<string, unknown> = {}
  const warnings: string[] = []
  for (const [sentName, value] of Object.entries(sent)) {
    const entry = offered.get(sentName)
    if (entry) {
      const [name, parameter] = entry
      // Checked here too, so that a refusal has the name that was sent.
      args[name] = checkArguments({ [sentName]: parameter }, { [sentName]: valueFrom(value, parameter) })[sentName]
    } else if (CLIENTS_OWN.test(sentName) || isLeftOut(value) || sentName === 'as') continue
    else if (isMeantForUs(toolNameOf(sentName), offered, ours))
      throw invalidInput(refusalOf(sentName, [...offered.keys()]))
    else warnings.push(`ignored the argument ${quoted(sentName)}`)
  }
  return { args, warnings }
}

/** `run_id` and `only_if` have the name of one of the tool's arguments in them. Many of a client's own end in `_id`. */
function isMeantForUs(name: string, offered: ReadonlyMap<string, unknown>, ours: readonly string[]): boolean {
  if (MEANT_FOR_US.test(name) || nearMiss(name, [...ours, ...KNOWN_FIELDS.keys()])) return true
  return name.split('_').some((word) => word !== 'id' && offered.has(word))
}

function refusalOf(name: string, known: readonly string[]): string {
  if (known.includes('fields') && KNOWN_FIELDS.has(name))
    return `unknown argument ${quoted(name)}; a field goes in fields, as "${name}=VALUE"`
  return known.length > 0 ? unknownName('argument', name, known) : `unknown argument ${quoted(name)}; it takes none`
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
