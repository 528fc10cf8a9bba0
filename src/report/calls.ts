// A command as data, so that a report can suggest it in a shell's form or as a tool call.

type Argument = string | number | true | readonly string[] | undefined

/** The command's name, and its arguments by the names that the MCP tools give them. */
export interface Call {
  readonly command: string
  readonly [argument: string]: Argument
}

const POSITIONAL = ['id', 'card', 'cards', 'title', 'fields', 'words', 'paths']
/** These have values that may start with a hyphen. */
const JOINED = ['since', 'root', 'preset', 'fail_on']

export function shellWordsOf({ command, safe, ...rest }: Call): string[] {
  const words = Object.entries(rest).flatMap(([name, value]) => {
    if (value === undefined) return []
    const flag = `--${name.replaceAll('_', '-')}`
    if (value === true) return flag
    const values = [value].flat().map(String)
    if (POSITIONAL.includes(name)) return values
    return values.flatMap((one) => (JOINED.includes(name) ? `${flag}=${one}` : [flag, one]))
  })
  return [...(safe ? ['--fix=safe'] : command === 'lint' ? [] : [command]), ...words]
}

export function toolCallOf({ command, ...rest }: Call): string {
  const json = JSON.stringify(rest)
  return json === '{}' ? command : `${command} ${json}`
}
