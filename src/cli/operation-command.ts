// The command of an operation.

import { executeWithNews } from '../app/news.js'
import type { Operation, Outcome } from '../app/operation.js'
import type { Parameter, ParameterTable } from '../app/parameters.js'
import { undoRootOf } from '../app/write.js'
import { isComparison } from '../card/keys.js'
import { invalidInput } from '../errors.js'
import { withNextCall } from '../report/failure.js'
import { isAssignment } from '../text/words.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot, SHARED_FLAGS, wordsOf } from './command.js'
import { readText, withProgress } from './stdio.js'
import { Terminal } from './terminal.js'

export function commandOf(operation: Operation): CommandSpec {
  const { name, aliases, summary, ignoresPreset } = operation
  const entries = Object.entries(operation.parameters)
  const heeded = entries.flatMap(([name]) => (name in SHARED_FLAGS ? (name as keyof Flags) : []))
  return {
    name,
    aliases,
    summary,
    parameters: Object.fromEntries(entries.filter(([name]) => !(name in SHARED_FLAGS))),
    shared: ['root', 'format', ...(ignoresPreset ? [] : (['preset'] as const)), ...writerFlags(operation), ...heeded],
    perform: async (flags, words) => printOutcome(operation, await argumentsOf(operation, flags, words), flags),
  }
}

export function printOutcome(operation: Operation, args: object, flags: Flags, root = onlyRoot(flags)): ExitCode {
  let outcome: Outcome
  try {
    const caller = { board: { root, preset: flags.preset }, as: flags.as, folder: process.cwd() }
    outcome = withProgress((progress) => executeWithNews(operation, args, { ...caller, progress }).sync())
  } catch (error) {
    throw withNextCall(error, () => new Terminal(flags, undoRootOf(root)))
  }
  const terminal = new Terminal(flags, outcome.root)
  terminal.print({
    text: () => outcome.text(terminal),
    json: () => outcome.json(terminal),
    findings: outcome.issues && { issues: outcome.issues },
    warnings: outcome.warnings,
  })
  return outcome.failed ? 1 : 0
}

/** The journal keeps who made each write. */
function writerFlags({ effect }: Operation): 'as'[] {
  return effect === 'reads' ? [] : ['as']
}

/** The words, by the name of the parameter that takes them. */
function positionalsOf(parameters: ParameterTable, words: readonly string[]): Record<string, string | string[]> {
  const namesOf = (kind: Parameter['positional']): string[] =>
    wordsOf(parameters).flatMap(({ name, parameter }) => (parameter.positional === kind ? name : []))
  const args: Record<string, string | string[]> = {}
  let left = [...words]
  for (const name of namesOf('word').slice(0, words.length)) args[name] = left.shift() as string
  for (const name of namesOf('assignments')) {
    const isField = (word: string): boolean => isAssignment(word) || isComparison(word)
    args[name] = left.filter(isField)
    left = left.filter((word) => !isField(word))
  }
  // Words with no quotes around them still name one card.
  if (left.length > 0)
    for (const name of namesOf('rest')) args[name] = parameters[name]?.type === 'string' ? left.join(' ') : left
  return args
}

async function argumentsOf({ parameters }: Operation, flags: Flags, words: readonly string[]): Promise<object> {
  const args: Record<string, unknown> = {
    ...Object.fromEntries(Object.entries(flags).filter(([name]) => name in parameters)),
    ...positionalsOf(parameters, words),
  }
  const texts = Object.entries(parameters).filter(([name, { reads }]) => reads && args[name] !== undefined)
  if (texts.flatMap(([name]) => args[name]).filter((value) => value === '-').length > 1)
    throw invalidInput('only one value can be "-", as stdin is read once')
  for (const [name, { reads }] of texts) {
    const read = (value: string): Promise<string> | string =>
      value === '-' || reads === 'file' ? readText(value) : value
    const given = args[name] as string | string[]
    args[name] = await (Array.isArray(given) ? Promise.all(given.map(read)) : read(given))
  }
  return args
}
