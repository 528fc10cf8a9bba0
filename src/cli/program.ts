// From a command line to the command that it names, and from an error to exit code 2.

import { existsSync } from 'node:fs'
import { Command, CommanderError, type Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { fieldMeantBy } from '../card/keys.js'
import { KNOWN_FIELDS } from '../card/known-fields.js'
import { invalidInput } from '../errors.js'
import { DEBUG_VARIABLE, errorText, failureJson } from '../report/failure.js'
import { nearMiss } from '../text/words.js'
import { type CommandSpec, type Flags, optionsOf, SHARED_FLAGS, wordsOf } from './command.js'
import { lint } from './commands/lint.js'
import { printError, printJson, warn } from './stdio.js'

const HELP_WORDS = ['help', '--help', '-h']

/** What other trackers call our commands. */
const OTHER_COMMANDS = {
  new: ['add', 'create'],
  set: ['edit', 'update', 'note', 'comment', 'assign', 'move', 'reopen', 'block', 'pause', 'cancel', 'tick'],
  done: ['close', 'finish', 'complete', 'accept', 'approve'],
  ask: ['question'],
  submit: ['review'],
  reply: ['answer', 'reject'],
  release: ['unclaim'],
  claim: ['start', 'take'],
  'claim --next': ['next'],
  list: ['ls', 'find'],
  'list --ready': ['ready'],
  show: ['view', 'get'],
  brief: ['status'],
  log: ['history'],
  serve: ['browser', 'web'],
}

const EXIT_CODES = `
Exit codes: 0 nothing at or above --fail-on remains; 1 something does; 2 it could not run, or refused to write.`

const namesOf = ({ name, aliases = [] }: CommandSpec): string[] => [name, ...aliases]

/** Carries out the process's command line. With no command's name it lints. */
export function main(commands: readonly CommandSpec[]): void {
  const args = process.argv.slice(2)
  const isDebugging = Boolean(process.env[DEBUG_VARIABLE])
  // Each issue is an Error, and collecting their stacks is a third of the time on a faulty board.
  if (!isDebugging) Error.stackTraceLimit = 0

  const fail = (thrown: unknown): void => {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return
    const error = thrown instanceof CommanderError ? invalidInput(usageMessage(thrown, args, commands)) : thrown
    printError(errorText(error))
    if (isDebugging) console.error(error)
    if (asksForJson(args) && !process.stdout.destroyed) printJson(failureJson(error))
    process.exitCode = 2
  }
  // A reader that has seen enough, such as `head`, changes no verdict.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error))
  parse(args, commands).catch(fail)
}

async function parse(given: readonly string[], commands: readonly CommandSpec[]): Promise<void> {
  // The tool of this name is the command with none.
  const at = given[0] === 'help' ? 1 : 0
  const args = withFixValue(given[at] === 'lint' && !existsSync('lint') ? given.toSpliced(at, 1) : given, commands)
  const program = new Command('ouro-task-lint')
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .enablePositionalOptions()
    .version(manifest.version)
    .helpCommand(true)
    .addHelpText('after', EXIT_CODES)
  // Defining every command would add to the start of each, and only the help needs them all.
  const isWanted = (spec: CommandSpec): boolean => args.some((arg) => [...namesOf(spec), ...HELP_WORDS].includes(arg))
  for (const spec of [lint, ...commands.filter(isWanted)] as const) {
    const { name, aliases = [], hidden = false } = spec
    const command = define(spec === lint ? program : program.command(name, { hidden }).aliases(aliases), spec)
    command.action(async () => {
      if (spec === lint) rejectMistypedCommand(command.args[0], commands)
      rejectMissingValue(args, command)
      const exitCode = await spec.perform(flagsOf(command, spec), command.args)
      process.exitCode ??= exitCode
    })
  }
  await program.parseAsync(args, { from: 'user' })
}

function define(command: Command, spec: CommandSpec): Command {
  command.description(spec.summary)
  const words = wordsOf(spec.parameters)
  // commander lets only the last argument repeat. It only counts them here, and each command sorts its own words.
  for (const [index, { usage, parameter }] of words.entries()) {
    const isLast = index === words.length - 1
    command.argument(isLast ? usage : usage.replace('...', ''), parameter.description)
    if (parameter.positional === 'rest') command.allowExcessArguments()
  }
  for (const option of optionsOf(spec.parameters))
    command.addOption(option.conflicts([...(spec.conflicts?.[option.attributeName()] ?? [])]))
  const format = spec === lint ? SHARED_FLAGS.format : { ...SHARED_FLAGS.format, choices: ['text', 'json'] }
  for (const option of optionsOf({ ...SHARED_FLAGS, format })) command.addOption(option.hideHelp(!heeds(spec, option)))
  return command
}

function heeds({ shared }: CommandSpec, option: Option): boolean {
  return shared.some((name) => name === option.attributeName())
}

/** A shared flag may come before the command's name too. */
function flagsOf(command: Command, spec: CommandSpec): Flags {
  const before: Partial<Flags> = command.parent?.opts() ?? {}
  const after: Partial<Flags> = command.opts()
  const roots = [...(before.root ?? []), ...(after.root ?? [])]
  const given = { ...before, ...after, ...(roots.length > 0 && { root: roots }) }
  const isGiven = (option: Option): boolean => option.attributeName() in given
  const takes = (option: Option): boolean => command.options.some(({ long }) => long === option.long)
  const foreign = command.parent?.options.find((option) => isGiven(option) && !takes(option))
  if (foreign) throw invalidInput(`${foreign.long} does not go with "${command.name()}"`)
  if (spec !== lint && given.format && given.format !== 'text' && given.format !== 'json')
    throw invalidInput(`"${command.name()}" has the formats text and json`)
  for (const option of command.options)
    if (option.attributeName() in SHARED_FLAGS && isGiven(option) && !heeds(spec, option))
      warn(`"${command.name()}" ignores ${option.long}`)
  return { format: 'text', failOn: 'live', ...given }
}

/** An empty shell variable leaves `--note --dry-run`, whose second flag would become the note. */
function rejectMissingValue(args: readonly string[], { options, registeredArguments }: Command): void {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
  const takesFields = registeredArguments.some((argument) => argument.name() === 'field=value')
  for (const [index, flag] of flags.entries()) {
    const option = options.find(({ long, required }) => required && long === flag)
    const value = args[index + 1] ?? ''
    const isField =
      takesFields && !option?.flags.includes('=') && KNOWN_FIELDS.has(/^(\w+)[+-]?=\S*$/.exec(value)?.[1] ?? '')
    if (option && (isField || /^(?:--(?:[a-z][a-z-]*(?:=\S*)?)?|-h)$/.test(value)))
      throw invalidInput(`${flag} has no value, as ${value} follows it; if that is its value, write ${flag}=${value}`)
  }
}

function rejectMistypedCommand(word: string | undefined, commands: readonly CommandSpec[]): void {
  const message = mistypedCommand(word, commands)
  if (message) throw invalidInput(message)
}

function mistypedCommand(word: string | undefined, commands: readonly CommandSpec[]): string | undefined {
  const names = commands.flatMap(namesOf)
  if (word === undefined || word.startsWith('-') || names.includes(word) || existsSync(word)) return undefined
  const name = Object.entries(OTHER_COMMANDS).find(([, others]) => others.includes(word))?.[0] ?? nearMiss(word, names)
  if (name) return `unknown command "${word}"; did you mean "${name}"?`
  return /^[a-z][a-z-]*$/.test(word)
    ? `unknown command "${word}", and no file has that name; --help lists the commands`
    : undefined
}

/** An unknown flag is often a first guess at a command or a field, and gets the right form. */
function usageMessage(
  { message, code }: CommanderError,
  args: readonly string[],
  commands: readonly CommandSpec[],
): string {
  if (code === 'commander.help') return `there is no command ${args.at(-1)}`
  const own = message.replace(/^error: /, '').replaceAll('\n', ' ')
  if (code !== 'commander.unknownOption') return own
  const flag = /'--([\w-]+)/.exec(own)?.[1] ?? ''
  const { fields } = commands.find((spec) => args.some((arg) => namesOf(spec).includes(arg)))?.parameters ?? {}
  const field = fields && fieldMeantBy(flag)
  return (
    mistypedCommand(args[0], commands) ??
    (field ? `unknown option '--${flag}'; a field is given as ${field}=VALUE` : own)
  )
}

/** A bare `--fix` must not take the path after it for its value. */
function withFixValue(args: readonly string[], commands: readonly CommandSpec[]): string[] {
  const names = commands.flatMap(namesOf)
  const commandAt = args.findIndex((arg, index) => args[index - 1] !== '--root' && names.includes(arg))
  const isBare = (index: number): boolean => args[index + 1] !== 'safe' && (commandAt < 0 || index < commandAt)
  return args.map((arg, index) => (arg === '--fix' && isBare(index) ? '--fix=safe' : arg))
}

/** From the words alone, as the error may be that they cannot be parsed. */
function asksForJson(args: readonly string[]): boolean {
  return args.some((arg, index) => arg === '--format=json' || (arg === 'json' && args[index - 1] === '--format'))
}
