import { Option } from 'commander'
import type { CommandSpec } from './command.js'
import { type HookFlags, installHooksCommand, uninstallHooksCommand } from './hooks.js'

export const install: CommandSpec<HookFlags> = {
  usage: 'install',
  summary: 'add git hooks that stop a commit that breaks the board',
  shared: ['root', 'dryRun', 'format'],
  options: () => [
    new Option('--husky', 'set husky up and use it (default: only where the repository uses it)'),
    new Option('--warn', 'report, and never block'),
  ],
  run: installHooksCommand,
}

export const uninstall: CommandSpec = {
  usage: 'uninstall',
  summary: 'remove the git hooks; with --root, for that board only',
  shared: ['root', 'dryRun', 'format'],
  run: uninstallHooksCommand,
}
