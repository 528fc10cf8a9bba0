import { Option } from 'commander'
import { listCards } from '../app/tasks.js'
import { warningsOf } from '../app/workspace.js'
import { listJson } from '../report/tasks/json.js'
import { listText } from '../report/tasks/list.js'
import type { ListQuery } from '../tasks/contract.js'
import { type CommandSpec, collect, type Flags, wholeNumber } from './command.js'
import { open } from './terminal.js'

export const list: CommandSpec<Flags & ListQuery> = {
  usage: 'list [word...]',
  summary: 'list active cards, by priority and then oldest first',
  args: { word: 'each must be in the slug, the title or the body' },
  shared: ['root', 'format'],
  options: () => [
    new Option('--status <a,b>', 'with one of these statuses').argParser(collect),
    new Option('--ready', 'not started, and every dependency is done'),
    new Option('--due', 'its scheduledAt or cadence has come'),
    new Option('--stale <days>', 'not updated for more than this many days').argParser(wholeNumber),
    new Option('--parent <card>', 'the children of this card'),
    new Option('--archived', 'the archive, in place of the active cards'),
    new Option('--limit <n>', 'how many to show (default: 30)').argParser(wholeNumber),
  ],
  run(flags, words) {
    const { workspace, terminal } = open(flags)
    const { status, ready, due, stale, parent, archived, limit } = flags
    const query = { words, status, ready, due, stale, parent, archived, limit }
    const found = listCards(workspace, query)
    terminal.print({
      text: () => listText(found, query, terminal),
      json: () => listJson(found),
      warnings: warningsOf(workspace, found),
    })
    return 0
  },
}
