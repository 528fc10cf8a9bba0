import picocolors from 'picocolors'
import type { OutputContext } from '../../report/output.js'
import type { Context, Operation } from '../operation.js'
import type { ArgumentsOf, ParameterTable } from '../parameters.js'
import { shellWordsOf } from '../shell-words.js'

/** Paths are from the task root. */
export const PLAIN_OUTPUT: OutputContext = {
  colors: picocolors.createColors(false),
  path: (target) => target,
  command: (call) => shellWordsOf(call).join(' '),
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
