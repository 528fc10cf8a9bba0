// A command as data, so that a report can suggest it in a shell's form or as a tool call.

import type { ParameterTable } from '../app/parameters.js'

type Argument = string | number | true | readonly string[] | undefined

/** The operation's name, and its arguments. */
export interface Call {
  readonly command: string
  readonly [argument: string]: Argument
}

/** These have values that may start with a hyphen. */
const JOINED = ['since', 'root', 'preset', 'fail-on']

/** `work-dir` for `workDir`. */
export function flagNameOf(name: string): string {
  return toolNameOf(name).replaceAll('_', '-')
}

/** `work_dir` for `workDir`. */
export function toolNameOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
}

/** `parameters` are those of the call's operation. */
export function commandLineOf({ command, ...args }: Call, parameters: ParameterTable): string[] {
  const { safe, ...others } = args
  const isOnlySafe = safe && !others.choices && !others.option
  const words = Object.entries(isOnlySafe ? others : args).flatMap(([name, value]) => {
    if (value === undefined) return []
    const flag = flagNameOf(name)
    const isPositional = parameters[name]?.positional !== undefined
    if (value === true) return isPositional ? [] : `--${flag}`
    const values = [value].flat().map(String)
    if (isPositional) return values
    return values.flatMap((one) => (JOINED.includes(flag) ? `--${flag}=${one}` : [`--${flag}`, one]))
  })
  return [...(isOnlySafe ? ['--fix=safe'] : command === 'lint' ? [] : [command]), ...words]
}

export function toolCallOf({ command, ...args }: Call): string {
  const json = JSON.stringify(
    Object.fromEntries(Object.entries(args).map(([name, value]) => [toolNameOf(name), value])),
  )
  return json === '{}' ? command : `${command} ${json}`
}
