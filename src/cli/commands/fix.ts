import { needsBase, ruleFilter } from '../../app/fix.js'
import { withLostCards } from '../../app/lint-change.js'
import { fix as operation } from '../../app/operations/fix.js'
import { openWorkspace } from '../../app/workspace.js'
import { invalidInput } from '../../errors.js'
import { type CommandSpec, type Flags, onlyRoot } from '../command.js'
import { fixInteractively } from '../interactive.js'
import { commandOf } from '../operation-command.js'
import { Terminal } from '../terminal.js'

interface FixFlags extends Flags {
  readonly rule?: string
  readonly since?: string
  readonly interactive?: true
}

const plain = commandOf(operation)

export const fix: CommandSpec<FixFlags> = {
  ...plain,
  parameters: {
    ...plain.parameters,
    interactive: { type: 'boolean', description: 'walk through the issues at a terminal' },
  },
  conflicts: { interactive: ['option', 'choices', 'safe', 'all'] },
  perform(flags, ids) {
    if (!flags.interactive) return plain.perform(flags, ids)
    if (ids.length > 0) throw invalidInput('give an id or --interactive, not both')
    const mayBeEmpty = needsBase([flags.rule], flags.since)
    const opened = openWorkspace({ root: onlyRoot(flags), preset: flags.preset, mayBeEmpty })
    const workspace = mayBeEmpty ? withLostCards(opened, flags.since) : opened
    return fixInteractively(workspace, new Terminal(flags, workspace.root), ruleFilter(workspace, flags.rule))
  },
}
