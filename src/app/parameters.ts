// An operation declares its parameters once. Its flags, its tool's schema, its types in the library, its table in the
// manual and the check of what a caller sends all come from that.

import { FAIL_ON } from '../engine/fail-on.js'
import { invalidInput } from '../errors.js'
import { shortened, unknownName } from '../text/words.js'

interface Types {
  string: string
  boolean: boolean
  integer: number
  /** A list of names. */
  strings: readonly string[]
  /** Text that is usually given once, and may be repeated. */
  texts: readonly string[]
  /** A list of objects, or that list as JSON or YAML. */
  records: string | readonly object[]
}

export interface Parameter {
  readonly type: keyof Types
  /**
   * On the command line it is given as words, and not by a flag: the next `word`, the `assignments` (words such as
   * `field=value`), or the `rest`, which a string joins with spaces.
   */
  readonly positional?: 'word' | 'assignments' | 'rest'
  /** For the help and the manual. */
  readonly description: string
  /** For the tool's schema, where the name does not say it all. An agent pays for each word. */
  readonly hint?: string
  /** What the help calls its value. */
  readonly value?: string
  readonly required?: true
  readonly choices?: readonly string[]
  /** For long text. On the command line `-` reads stdin, and with `file` any other value is a path. */
  readonly reads?: 'stdin' | 'file'
  /** A second name for its flag. */
  readonly alias?: string
  readonly hiddenFrom?: readonly ('cli' | 'mcp')[]
}

/** By their names in the library. `workDir` is the flag `--work-dir` and the tool argument `work_dir`. */
export type ParameterTable = Readonly<Record<string, Parameter>>

type ValueOf<One extends Parameter> = One extends { type: 'string'; choices: readonly (infer Choice)[] }
  ? Choice
  : Types[One['type']]

type RequiredIn<Table extends ParameterTable> = {
  [Name in keyof Table]: Table[Name] extends { required: true } ? Name : never
}[keyof Table]

/** As an operation gets them. */
export type ArgumentsOf<Table extends ParameterTable> = {
  readonly [Name in keyof Table]: ValueOf<Table[Name]> | (Name extends RequiredIn<Table> ? never : undefined)
}

type Given<One extends Parameter> = ValueOf<One> | (One['type'] extends 'texts' ? string : never)

/** As a program gives them. */
export type InputOf<Table extends ParameterTable> = { readonly [Name in RequiredIn<Table>]: Given<Table[Name]> } & {
  readonly [Name in Exclude<keyof Table, RequiredIn<Table>>]?: Given<Table[Name]> | undefined
}

/** The parameters that several operations have. */
export const SHARED = {
  dryRun: { type: 'boolean', description: 'print the diff and write nothing' },
  as: { type: 'string', value: 'name', description: 'who acts' },
  here: { type: 'boolean', description: 'read this checkout alone', hiddenFrom: ['mcp'] },
  wait: {
    type: 'string',
    value: 'duration',
    description: 'wait this long for the reply, such as 10m; exits 1 with none',
    hint: '50s, 10m',
  },
  failOn: {
    type: 'string',
    value: 'level',
    choices: FAIL_ON,
    description: 'what makes it exit 1 (default: live)',
    hiddenFrom: ['mcp'],
  },
  quiet: { type: 'boolean', description: 'list live issues only', hiddenFrom: ['mcp'] },
  verbose: { type: 'boolean', description: 'list everything, without summing up', hiddenFrom: ['mcp'] },
} as const satisfies ParameterTable

const EXPECTED: Record<keyof Types, string> = {
  string: 'a string',
  boolean: 'true or false',
  integer: 'a whole number',
  strings: 'a list of strings',
  texts: 'a string',
  records: 'a list of objects',
}

export function offeredTo(frontEnd: 'cli' | 'mcp', parameters: ParameterTable): [string, Parameter][] {
  return Object.entries(parameters).filter(([, { hiddenFrom }]) => !hiddenFrom?.includes(frontEnd))
}

/** An unknown name is refused: a misspelled `dryRun` would otherwise write. */
export function checkNames(what: string, given: unknown, known: readonly string[]): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw invalidInput(`expected an object of ${what}s`)
  const unknown = Object.keys(given).find((name) => !known.includes(name))
  if (unknown !== undefined)
    throw invalidInput(known.length > 0 ? unknownName(what, unknown, known) : `it takes no ${what}s`)
}

export function checkArguments<Table extends ParameterTable>(parameters: Table, input: unknown): ArgumentsOf<Table> {
  checkNames('argument', input, Object.keys(parameters))
  const entries = Object.entries(parameters).map(([name, { type, required, choices }]) => {
    const value = (input as Readonly<Record<string, unknown>>)[name] ?? undefined
    const expected = choices ? `one of ${choices.join(', ')}` : EXPECTED[type]
    if (value === undefined && required) throw invalidInput(`${name} is missing; expected ${expected}`)
    if (value === undefined) return [name, undefined]
    const converted = convert(type, value)
    if (converted === undefined || (choices && [converted].flat().some((one) => !choices.includes(String(one)))))
      throw invalidInput(`${name} is ${shortened(String(JSON.stringify(value)), 80)}; expected ${expected}`)
    return [name, converted]
  })
  return Object.fromEntries(entries)
}

/** What has only one meaning is taken as meant: a string for a list of one, and a number for its digits. */
function convert(type: keyof Types, value: unknown): Types[keyof Types] | undefined {
  const isScalar = (one: unknown): boolean => typeof one === 'string' || typeof one === 'number'
  if (type === 'boolean') return typeof value === 'boolean' ? value : undefined
  if (type === 'integer') return isScalar(value) && /^\d+$/.test(String(value)) ? Number(value) : undefined
  if (type === 'string') return isScalar(value) ? String(value) : undefined
  if (type === 'records') return typeof value === 'string' || Array.isArray(value) ? value : undefined
  const items: unknown[] = [value].flat()
  return items.every(isScalar) ? items.map(String) : undefined
}
