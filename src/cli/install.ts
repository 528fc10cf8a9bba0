import { InvalidArgumentError, Option } from 'commander'
import { installAgents, uninstallAgents } from '../app/agents.js'
import { AGENT_NAMES, type AgentName } from '../contract.js'
import { warningsJson } from '../report/json.js'
import { agentsJson, agentsText } from '../report/setup/init.js'
import { unique } from '../text/collect.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot } from './command.js'
import { fromCurrentFolder, type HookFlags, installHooksCommand, uninstallHooksCommand } from './hooks.js'
import { printJson, warn } from './stdio.js'

export interface SetupFlags extends HookFlags {
  readonly agent?: readonly AgentName[]
}

export function agentOption(description: string): Option {
  return new Option('--agent <name>', description)
    .choices(AGENT_NAMES)
    .argParser((name, earlier: readonly string[] = []) => {
      if (!AGENT_NAMES.some((known) => known === name))
        throw new InvalidArgumentError(`Allowed choices are ${AGENT_NAMES.join(', ')}.`)
      return [...earlier, name]
    })
}

export function hookOptions(): Option[] {
  return [
    new Option('--husky', 'set husky up and use it (default: only where the repository uses it)'),
    new Option('--warn', 'report, and never block'),
  ]
}

export const install: CommandSpec<SetupFlags> = {
  usage: 'install',
  summary: 'add git hooks that stop a commit that breaks the board, or connect an agent',
  shared: ['root', 'dryRun', 'format'],
  options: () => [
    ...hookOptions(),
    agentOption('connect this kind of agent, in place of the git hooks').conflicts(['husky', 'warn']),
  ],
  run: (flags) => (flags.agent ? changeAgents(flags.agent, true, flags) : installHooksCommand(flags)),
}

export const uninstall: CommandSpec<SetupFlags> = {
  usage: 'uninstall',
  summary: 'remove the git hooks, or disconnect an agent; with --root, for that board only',
  shared: ['root', 'dryRun', 'format'],
  options: () => [agentOption('disconnect this kind of agent, and leave the git hooks')],
  run: (flags) => (flags.agent ? changeAgents(flags.agent, false, flags) : uninstallHooksCommand(flags)),
}

export function printSetup(
  { format }: Flags,
  text: () => string,
  json: () => object,
  warnings: readonly string[],
): ExitCode {
  if (format === 'json') printJson({ ...json(), ...warningsJson(unique(warnings)) })
  else {
    for (const warning of unique(warnings)) warn(warning)
    process.stdout.write(text())
  }
  return 0
}

async function changeAgents(agents: readonly AgentName[], installs: boolean, flags: Flags): Promise<ExitCode> {
  const dryRun = flags.dryRun === true
  const plans = await (installs ? installAgents : uninstallAgents)(onlyRoot(flags), agents, dryRun)
  return printSetup(
    flags,
    () => agentsText(plans, installs, dryRun, fromCurrentFolder),
    () => agentsJson(plans, dryRun, fromCurrentFolder),
    plans.flatMap((plan) => plan.warnings),
  )
}
