import { Option } from 'commander'
import { isAssignment, updateCards } from '../app/tasks.js'
import { withFixCommand } from '../report/failure.js'
import { updateJson } from '../report/tasks/json.js'
import { writeText } from '../report/tasks/write.js'
import { type CommandSpec, collect, type ExitCode, type Flags } from './command.js'
import { textOrStdin } from './stdio.js'
import { open } from './terminal.js'

export const set: CommandSpec<Flags & { readonly note?: string; readonly if?: readonly string[] }> = {
  usage: 'set <card> [field=value...]',
  summary: 'change cards; status=done archives them',
  args: {
    card: 'one or more slugs, stems or paths',
    'field=value': 'also field= to clear, and field+=item or field-=item for a list',
  },
  shared: ['root', 'dryRun', 'format', 'preset'],
  options: () => [
    new Option('--note <text>', 'append to the body; "-" reads stdin'),
    new Option('--if <field=value>', 'refuse unless this holds when the card is written').argParser(collect),
  ],
  async run(flags, words): Promise<ExitCode> {
    const { workspace, terminal } = open(flags)
    const dryRun = flags.dryRun === true
    const cards = words.filter((word) => !isAssignment(word))
    const update = { cards, fields: words.filter(isAssignment), note: await textOrStdin(flags.note), if: flags.if }
    const written = await updateCards(workspace, update, dryRun)
      .async()
      .catch((error) => Promise.reject(withFixCommand(error, terminal)))
    const outcome = { ...written, dryRun }
    terminal.print({
      text: () => writeText('set', outcome, terminal),
      json: () => updateJson(outcome, terminal.path),
      warnings: outcome.warnings,
    })
    return 0
  },
}
