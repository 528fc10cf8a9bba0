import { initBoard } from '../app/init.js'
import { initJson, initText } from '../report/setup/init.js'
import { type CommandSpec, onlyRoot, usageError } from './command.js'
import { fromCurrentFolder, installOptionsOf } from './hooks.js'
import { agentOption, hookOptions, printSetup, type SetupFlags } from './install.js'
import { Terminal } from './terminal.js'

export const init: CommandSpec<SetupFlags> = {
  usage: 'init [dir]',
  summary: 'make a board, and in a git repository install the hooks',
  args: { dir: 'the folder that is to hold tasks/ (default: this one)' },
  shared: ['root', 'dryRun', 'format'],
  options: () => [agentOption('also connect this kind of agent'), ...hookOptions()],
  async run(flags, [folder]) {
    if (folder !== undefined && flags.root) throw usageError('give a folder or --root, not both')
    const dryRun = flags.dryRun === true
    const result = await initBoard({
      folder: folder ?? onlyRoot(flags) ?? '.',
      agents: flags.agent,
      hooks: installOptionsOf(flags),
      dryRun,
    })
    const next = (): string =>
      dryRun ? '' : `next: ${new Terminal(flags, result.root).command({ command: 'new', title: 'TITLE' })}\n`
    return printSetup(
      flags,
      () => initText(result, dryRun, fromCurrentFolder) + next(),
      () => initJson(result, dryRun, fromCurrentFolder),
      result.warnings,
    )
  },
}
