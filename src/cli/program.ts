import { existsSync } from 'node:fs'
import { Command, type Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { nearMiss } from '../text/words.js'
import { afterEdit } from './after-edit.js'
import { board } from './board.js'
import { brief } from './brief.js'
import { type CommandSpec, type ExitCode, type Flags, FORMATS, sharedOptions, usageError } from './command.js'
import { explain } from './explain.js'
import { fix } from './fix.js'
import { init } from './init.js'
import { install, uninstall } from './install.js'
import { lint } from './lint.js'
import { list } from './list.js'
import { mcp } from './mcp.js'
import { newCard } from './new.js'
import { set } from './set.js'
import { show } from './show.js'
import { warn } from './stdio.js'
import { undo } from './undo.js'

const COMMANDS: readonly CommandSpec[] = [
  init,
  newCard,
  set,
  show,
  list,
  brief,
  board,
  fix,
  undo,
  explain,
  install,
  uninstall,
  mcp,
  afterEdit,
]

const HELP_WORDS = ['help', '--help', '-h']

const EXIT_CODES = `
Exit codes: 0 nothing at or above --fail-on remains; 1 something does; 2 it could not run, or refused to write.`

const nameOf = ({ usage }: CommandSpec): string => usage.split(' ')[0] ?? ''

/** Runs one command line, and gives its exit code. */
export async function run(args: readonly string[]): Promise<ExitCode> {
  let exitCode: ExitCode = 0
  const program = new Command('ouro-task-lint')
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    // So that a command's own values, such as a note that reads "--quiet", are never taken for the program's flags.
    .enablePositionalOptions()
    .version(manifest.version)
    .helpCommand(true)
    .addHelpText('after', EXIT_CODES)
  // Defining every command would add to the start of each run, and only the help needs them all.
  const isWanted = (spec: CommandSpec): boolean => args.some((arg) => arg === nameOf(spec) || HELP_WORDS.includes(arg))
  for (const spec of [lint, ...COMMANDS.filter(isWanted)] as const) {
    const command = define(spec === lint ? program : program.command(nameOf(spec)), spec)
    command.action(async () => {
      if (spec === lint) rejectMistypedCommand(command.args[0])
      exitCode = await spec.run(flagsOf(command, spec), command.args)
    })
  }
  // The tool of this name is the command with none.
  await program.parseAsync(withFixValue(args[0] === 'lint' && !existsSync('lint') ? args.slice(1) : args), {
    from: 'user',
  })
  return exitCode
}

function define(command: Command, spec: CommandSpec): Command {
  command.description(spec.summary)
  for (const argument of spec.usage.split(' ').slice(1))
    command.argument(argument, spec.args?.[argument.replace(/[<>[\].]/g, '')])
  for (const option of spec.options?.() ?? []) command.addOption(option)
  for (const option of sharedOptions(spec === lint ? FORMATS : ['text', 'json']))
    command.addOption(option.hideHelp(!heeds(spec, option)))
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
  if (foreign) throw usageError(`${foreign.long} does not go with "${command.name()}"`)
  if (spec !== lint && given.format && given.format !== 'text' && given.format !== 'json')
    throw usageError(`"${command.name()}" has the formats text and json`)
  for (const option of sharedOptions(FORMATS))
    if (isGiven(option) && !heeds(spec, option)) warn(`"${command.name()}" ignores ${option.long}`)
  return { format: 'text', failOn: 'live', ...given }
}

function rejectMistypedCommand(word: string | undefined): void {
  const name = word === undefined || existsSync(word) ? undefined : nearMiss(word, COMMANDS.map(nameOf))
  if (name) throw usageError(`there is no file or folder ${word}; did you mean the command "${name}"?`)
}

/** A bare `--fix` must not take the path after it for its value. */
function withFixValue(args: readonly string[]): string[] {
  const commandAt = args.findIndex(
    (arg, index) => args[index - 1] !== '--root' && COMMANDS.some((spec) => nameOf(spec) === arg),
  )
  const isBare = (index: number): boolean => args[index + 1] !== 'safe' && (commandAt < 0 || index < commandAt)
  return args.map((arg, index) => (arg === '--fix' && isBare(index) ? '--fix=safe' : arg))
}
