import { showCard } from '../app/tasks.js'
import { warningsOf } from '../app/workspace.js'
import { showJson } from '../report/tasks/json.js'
import { showText } from '../report/tasks/show.js'
import type { CommandSpec } from './command.js'
import { open } from './terminal.js'

export const show: CommandSpec = {
  usage: 'show <card>',
  summary: 'show a card with its links, files and issues',
  args: { card: 'a slug, a stem or a path' },
  shared: ['root', 'format', 'preset'],
  run(flags, [name = '']) {
    const { workspace, terminal } = open(flags)
    const details = showCard(workspace, name)
    terminal.print({
      text: () => showText(details, terminal),
      json: () => showJson(details),
      warnings: warningsOf(workspace, details),
    })
    return 0
  },
}
