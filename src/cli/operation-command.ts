// The command of an operation.

import { execute, type Operation, type Outcome } from '../app/operation.js'
import { undoRootOf } from '../app/write.js'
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
    const board = { root, preset: flags.preset }
    outcome = withProgress((progress) => execute(operation, args, { board, as: flags.as, progress }).sync())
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

/** `fields` takes the words with `=`, and another parameter the rest. A title may have one too, so it is the first word. */
async function argumentsOf({ parameters }: Operation, flags: Flags, words: readonly string[]): Promise<object> {
  const args: Record<string, unknown> = Object.fromEntries(Object.entries(flags).filter(([name]) => name in parameters))
  let rest = [...words]
  if ('title' in parameters) args.title = rest.shift()
  if ('fields' in parameters) {
    const isField = (word: string): boolean => 'title' in parameters || isAssignment(word)
    args.fields = rest.filter(isField)
    rest = rest.filter((word) => !isField(word))
  }
  const taker = wordsOf(parameters).find(({ name }) => name !== 'title' && name !== 'fields')
  // Words with no quotes around them still name one card.
  if (taker && rest.length > 0) args[taker.name] = taker.parameter.type === 'string' ? rest.join(' ') : rest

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
