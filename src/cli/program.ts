import { Command, InvalidArgumentError, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { PRESET_NAMES } from '../config/config.js'
import { FAIL_ON } from '../engine/fail-on.js'
import { boardCommand } from './board.js'
import { explainCommand } from './explain.js'
import { fixCommand } from './fix.js'
import { type ExitCode, type Flags, FORMATS } from './flags.js'
import { installCommand, uninstallCommand } from './hooks.js'
import { lintCommand } from './lint.js'
import { undoCommand } from './undo.js'

const EXIT_CODES = `
Exit codes: 0 nothing at or above --fail-on remains; 1 something does; 2 it could not run, or refused to write.`

/** Runs one command line, and gives its exit code. */
export async function run(args: readonly string[]): Promise<ExitCode> {
  let exitCode: ExitCode = 0
  const program = new Command('ouro-task-lint')
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .configureHelp({ showGlobalOptions: true })

  const act =
    <Argument>(command: (flags: Flags, argument: Argument) => ExitCode | Promise<ExitCode>) =>
    async (...given: unknown[]): Promise<void> => {
      const self = given.at(-1) as Command
      const flags = self.optsWithGlobals<Flags>()
      if (self !== program) checkSubcommandFlags(self.name(), flags)
      exitCode = await command(flags, self.processedArgs[0] as Argument)
    }

  program
    .description("Lint an Ouroboros agent's task board, and fix it when asked.")
    .version(manifest.version)
    .argument('[path...]', 'a task root, a folder that holds tasks/, or cards')
    .addOption(new Option('--fix <safe>', 'apply every safe fix; bare --fix is the same').choices(['safe']))
    .addOption(new Option('--staged', 'judge the commit being made').conflicts(['fix', 'since']))
    .addOption(new Option('--since <rev>', 'judge the working tree against its merge base with <rev>').conflicts('fix'))
    .option('--root <dir>', 'the task root (default: the nearest one)')
    .option('--dry-run', 'print the diff and write nothing')
    .addOption(new Option('--format <format>', 'how to report').choices(FORMATS).default('text'))
    .addOption(new Option('--preset <name>', 'the rules to run').choices(PRESET_NAMES))
    .addOption(new Option('--fail-on <level>', 'what makes it exit 1').choices(FAIL_ON).default('live'))
    .option('--quiet', 'list live issues only')
    .option('--verbose', 'list every issue, without summing up')
    .helpCommand(true)
    .addHelpText('after', EXIT_CODES)
    .action(act(lintCommand))

  program
    .command('fix')
    .description('show the plan; show one issue with its options; or apply a fix')
    .argument('[id]', 'an issue, as <code>:<target>')
    .option('--option <n>', 'apply this option, counted from 1', parseOptionNumber)
    .addOption(new Option('--rule <code>', 'every issue of one code'))
    .addOption(new Option('--safe', 'apply every safe fix').conflicts(['option', 'rule']))
    .addOption(new Option('--all', 'the same as --safe').implies({ safe: true }).conflicts(['option', 'rule']))
    .addOption(
      new Option('--interactive', 'walk through the issues at a terminal').conflicts(['option', 'safe', 'all']),
    )
    .action(act(fixCommand))

  program
    .command('undo')
    .description('take back the last fix run; again for the one before')
    .option('--keep-changed', 'leave the files that changed since, and undo the rest')
    .action(act(undoCommand))

  program
    .command('board')
    .description('show the board as the agent sees it')
    .option('--full', 'list the cards with their links and work directories')
    .action(act(boardCommand))

  program
    .command('explain')
    .description('list the rules; show one; or say why a file is or is not a card')
    .argument('[code|file]')
    .action(act(explainCommand))

  program
    .command('install')
    .description('add git hooks that stop a commit that breaks the board')
    .option('--husky', 'set husky up and use it (default: only where the repository uses it)')
    .option('--warn', 'report, and never block')
    .action(act(installCommand))

  program
    .command('uninstall')
    .description('remove the git hooks; with --root, for that board only')
    .action(act(uninstallCommand))

  // A bare --fix must not take the path after it for its value.
  await program.parseAsync(
    args.map((arg, index) => (arg === '--fix' && args[index + 1] !== 'safe' ? '--fix=safe' : arg)),
    { from: 'user' },
  )
  return exitCode
}

function parseOptionNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It is a number, counted from 1.')
  return Number(text)
}

function checkSubcommandFlags(name: string, flags: Flags): void {
  const stray = (['fix', 'staged', 'since'] as const).find((flag) => flags[flag] !== undefined)
  if (stray) throw new Error(`--${stray} does not go with "${name}"`)
  if (flags.format !== 'text' && flags.format !== 'json') throw new Error(`"${name}" has the formats text and json`)
}
