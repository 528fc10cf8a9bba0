import { Option } from 'commander'
import { createCard } from '../app/tasks.js'
import { createJson } from '../report/tasks/json.js'
import { writeText } from '../report/tasks/write.js'
import type { CommandSpec, ExitCode, Flags } from './command.js'
import { textOrStdin } from './stdio.js'
import { open } from './terminal.js'

export const newCard: CommandSpec<Flags & { readonly body?: string; readonly workDir?: true }> = {
  usage: 'new <title> [field=value...]',
  summary: 'write a new card',
  args: {
    title: 'any one line; after "--" if it starts with a hyphen',
    'field=value': 'such as priority=high, depends_on=<card>,<card>, or type=ongoing with cadence=1d',
  },
  shared: ['root', 'dryRun', 'format', 'preset'],
  options: () => [
    new Option('--body <text>', 'its body; "-" reads stdin'),
    new Option('--work-dir', 'make its work directory too'),
  ],
  async run(flags, [title = '', ...fields]): Promise<ExitCode> {
    const { workspace, terminal } = open(flags)
    const dryRun = flags.dryRun === true
    const card = { title, fields, body: await textOrStdin(flags.body), workDir: flags.workDir }
    const outcome = { ...createCard(workspace, card, dryRun).sync(), dryRun }
    terminal.print({
      text: () => writeText('new', outcome, terminal),
      json: () => createJson(outcome, terminal.path),
      warnings: outcome.warnings,
    })
    return 0
  },
}
