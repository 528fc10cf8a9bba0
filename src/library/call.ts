// From a program's call to an operation.

import { ciOutputContext } from '../app/ci-output.js'
import { execute, type Operation } from '../app/operation.js'
import { checkNames, type ParameterTable } from '../app/parameters.js'
import { ruleBehind } from '../app/remark-plugins.js'
import type { WorkspaceOptions } from '../app/workspace.js'
import { mapWrite, type Write } from '../app/write.js'
import { invalidInput } from '../errors.js'
import { withNextCall } from '../report/failure.js'
import type { WriteOptions } from './types.js'

/** One object of options may serve every call, so each function knows them all. */
const OPTIONS = ['root', 'files', 'preset', 'rules', 'dryRun', 'as', 'here'] satisfies (keyof WriteOptions)[]

/** Unlike a command, a program is never given the board that happens to be nearest. */
export function boardOf(options: WriteOptions): WorkspaceOptions {
  checkNames('option', options, OPTIONS)
  const { root, files, preset, rules = [], dryRun } = options
  if (root === undefined && !files) throw invalidInput('give a root, files, or both')
  if (typeof (dryRun ?? false) !== 'boolean') throw invalidInput('dryRun is not true or false')
  return { root, files, preset, rules: rules.map(ruleBehind) }
}

/** Options in the wrong place, such as a `dryRun`, must not be passed over. */
export function refuseExtra(extra: readonly unknown[]): void {
  if (extra.some((one) => typeof one === 'object' && one !== null && !Array.isArray(one)))
    throw invalidInput('there is an argument too many; options go in the first')
}

/** Paths in a result are from the task root, and commands are as they are run in the board's own folder. */
export function call<Table extends ParameterTable, Result, Json extends object>(
  operation: Operation<Table, Result, Json>,
  options: WriteOptions,
  args: object = {},
  extra: readonly unknown[] = [],
): Write<Json & { warnings?: string[] }> {
  const board = boardOf(options)
  refuseExtra(extra)
  const { dryRun, here, as, preset } = options
  const output = ciOutputContext('', preset)
  const heeded = Object.entries({ dryRun, here }).filter(([name, value]) => value && name in operation.parameters)
  const input = heeded.length > 0 ? { ...args, ...Object.fromEntries(heeded) } : args
  const write = mapWrite(execute(operation, input, { board, as }), (outcome) => outcome.json(output))
  const fail = (error: unknown): never => {
    throw withNextCall(error, () => output)
  }
  return {
    sync() {
      try {
        return write.sync()
      } catch (error) {
        return fail(error)
      }
    },
    async: () => write.async().catch(fail),
  }
}

/** An operation that writes, as a function that blocks while it waits for the lock and one that does not. */
export function writer<Input extends object, Json extends object>(
  operation: Operation<ParameterTable, unknown, Json>,
): {
  sync: (options: WriteOptions, args: Input) => Json
  async: (options: WriteOptions, args: Input) => Promise<Json>
} {
  return {
    sync: (options, args, ...extra: unknown[]) => call(operation, options, args, extra).sync(),
    async: async (options, args, ...extra: unknown[]) => call(operation, options, args, extra).async(),
  }
}
