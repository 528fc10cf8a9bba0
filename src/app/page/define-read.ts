import picocolors from 'picocolors'
import type { OutputContext } from '../../report/output.js'
import type { Context, Operation } from '../operation.js'
import type { ArgumentsOf, ParameterTable } from '../parameters.js'

/** Stands for a command, which the page never shows. */
const COMMAND = '\0'

/** Paths are from the task root. */
export const PLAIN_OUTPUT: OutputContext = {
  colors: picocolors.createColors(false),
  path: (target) => target,
  command: () => COMMAND,
}

/** Without the clause that advises a command. Nothing is left of a warning that is only advice. */
export function withoutCommand(warning: string): string {
  const at = warning.indexOf(COMMAND)
  return at < 0 ? warning : warning.slice(0, Math.max(0, warning.lastIndexOf('; ', at)))
}

/** A read that only the page has. It is carried out like an operation of the table, and its result is its JSON. */
export function defineRead<const Table extends ParameterTable, Json extends object>(
  name: string,
  parameters: Table,
  read: (args: ArgumentsOf<Table>, context: Context) => Json,
): Operation<Table, Json, Json> {
  return {
    name,
    summary: name,
    parameters,
    effect: 'reads',
    perform: (args, context) => context.read(() => read(args, context)),
    json: (json) => json,
    text: (json) => JSON.stringify(json),
  }
}
