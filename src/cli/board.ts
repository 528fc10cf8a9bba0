import { Option } from 'commander'
import { lintBoard, warningsOf } from '../app/workspace.js'
import { boardJson, compactBoard, fullBoard } from '../report/board.js'
import type { CommandSpec, Flags } from './command.js'
import { open } from './terminal.js'

export const board: CommandSpec<Flags & { readonly full?: true }> = {
  usage: 'board',
  summary: 'show the compact board',
  shared: ['root', 'format', 'preset'],
  options: () => [new Option('--full', 'list the cards with their links and work directories')],
  run(flags) {
    const { workspace, terminal } = open(flags)
    const report = lintBoard(workspace)
    terminal.print({
      text: () => (flags.full ? fullBoard(report) : compactBoard(report)),
      json: () => boardJson(report),
      warnings: warningsOf(workspace, report),
    })
    return 0
  },
}
