// A command's arguments and flags, from a table of parameters.

import { InvalidArgumentError, Option } from 'commander'
import { offeredTo, type Parameter, type ParameterTable, SHARED } from '../app/parameters.js'
import { PRESET_NAMES, type PresetName } from '../contract.js'
import type { FailOn } from '../engine/fail-on.js'
import { invalidInput } from '../errors.js'
import { flagNameOf } from '../report/calls.js'

export const FORMATS = ['text', 'json', 'github', 'sarif'] as const

/** 2, for a command that could not do its job, is a thrown error. */
export type ExitCode = 0 | 1

/** The flags that every command accepts. */
export interface Flags {
  readonly format: (typeof FORMATS)[number]
  readonly failOn: FailOn
  /** Each `--root`, in order. */
  readonly root?: readonly string[]
  readonly preset?: PresetName
  readonly as?: string
  readonly dryRun?: true
  readonly quiet?: true
  readonly verbose?: true
}

export interface CommandSpec<Own extends Flags = Flags> {
  readonly name: string
  readonly aliases?: readonly string[] | undefined
  readonly summary: string
  /** Left out of the help and the manual, as only programs call it. */
  readonly hidden?: true
  /** Its own words and flags. */
  readonly parameters: ParameterTable
  /** The shared flags that it heeds. The others are accepted with a warning, and left out of its help. */
  readonly shared: readonly (keyof Flags)[]
  /** For each of its flags, those that cannot go with it. */
  readonly conflicts?: Readonly<Record<string, readonly string[]>>
  /** `words` are the arguments that are no flags, in order. */
  perform(flags: Own, words: string[]): ExitCode | Promise<ExitCode>
}

export const SHARED_FLAGS = {
  root: { type: 'strings', value: 'dir', description: 'the task root (default: the nearest one)' },
  dryRun: SHARED.dryRun,
  as: SHARED.as,
  format: { type: 'string', choices: FORMATS, description: 'how to report (default: text)' },
  preset: { type: 'string', value: 'name', choices: PRESET_NAMES, description: 'the rules to run' },
  failOn: SHARED.failOn,
  quiet: SHARED.quiet,
  verbose: SHARED.verbose,
} as const satisfies Record<keyof Flags, Parameter>

const isRepeated = ({ type }: Parameter): boolean => type === 'strings' || type === 'texts'

/** Each with its place in a usage line: `<card...>`. */
export function wordsOf(parameters: ParameterTable): { name: string; usage: string; parameter: Parameter }[] {
  return offeredTo('cli', parameters)
    .filter(([, { positional }]) => positional)
    .map(([name, parameter]) => {
      const value = (parameter.value ?? name) + (isRepeated(parameter) ? '...' : '')
      return { name, usage: parameter.required ? `<${value}>` : `[${value}]`, parameter }
    })
}

export function optionsOf(parameters: ParameterTable): Option[] {
  return offeredTo('cli', parameters)
    .filter(([, { positional }]) => !positional)
    .flatMap(([name, parameter]) => {
      const option = optionOf(name, parameter)
      if (!parameter.alias) return option
      return [option, new Option(`--${parameter.alias}`, `the same as ${option.long}`).implies({ [name]: true })]
    })
}

function optionOf(name: string, parameter: Parameter): Option {
  const { type, value = name, description, choices, reads } = parameter
  const flag = `--${flagNameOf(name)}`
  if (type === 'boolean') return new Option(flag, description)
  const option = new Option(`${flag} <${value}>`, description + (reads ? '; "-" reads stdin' : ''))
  return (choices ? option.choices(choices) : option).argParser((text: string, earlier: unknown) => {
    if (choices && !choices.includes(text)) throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`)
    if (type === 'integer' && !/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
    if (isRepeated(parameter)) return [earlier ?? [], text].flat()
    const given = type === 'integer' ? Number(text) : text
    // A choice may override the one in an alias or a script. Any other value would be lost.
    if (!choices && earlier !== undefined && earlier !== given) throw new InvalidArgumentError('It is given twice.')
    return given
  })
}

/** For a command that works on one board. */
export function onlyRoot({ root = [] }: Flags): string | undefined {
  if (new Set(root).size > 1) throw invalidInput('this command takes one --root')
  return root[0]
}
