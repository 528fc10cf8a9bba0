import { initBoard } from '../../app/init.js'
import { invalidInput } from '../../errors.js'
import { initJson, initText, offersText } from '../../report/setup/init.js'
import { type CommandSpec, onlyRoot } from '../command.js'
import { Terminal } from '../terminal.js'
import { fromCurrentFolder, installOptionsOf } from './hooks.js'
import { agentParameter, HOOK_PARAMETERS, printSetup, type SetupFlags } from './install.js'

export const init: CommandSpec<SetupFlags> = {
  name: 'init',
  summary: 'make a board, and in a git repository install the hooks',
  parameters: {
    path: {
      type: 'string',
      positional: 'word',
      value: 'dir',
      description: 'the folder that is to hold tasks/ (default: this one)',
    },
    agent: agentParameter('also connect this kind of agent'),
    ...HOOK_PARAMETERS,
  },
  shared: ['root', 'dryRun', 'format'],
  async perform(flags, [folder]) {
    if (folder !== undefined && flags.root) throw invalidInput('give a folder or --root, not both')
    const dryRun = flags.dryRun === true
    const result = await initBoard({
      folder: folder ?? onlyRoot(flags) ?? '.',
      agents: flags.agent,
      hooks: installOptionsOf(flags),
      dryRun,
    })
    const terminal = new Terminal(flags, result.root)
    const next = (): string =>
      dryRun
        ? ''
        : `${offersText(result, terminal, fromCurrentFolder)}next: ${terminal.command({ command: 'new', title: 'TITLE' })}\n`
    return printSetup(
      flags,
      () => initText(result, dryRun, fromCurrentFolder) + next(),
      () => initJson(result, dryRun, fromCurrentFolder),
      result.warnings,
    )
  },
}
