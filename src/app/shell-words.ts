import { type Call, commandLineOf } from '../report/calls.js'
import { OPERATIONS } from './operations/index.js'

/** A call as the words after the program's name. A command outside the table is given only flags. */
export function shellWordsOf(call: Call): string[] {
  return commandLineOf(call, OPERATIONS.find(({ name }) => name === call.command)?.parameters ?? {})
}
