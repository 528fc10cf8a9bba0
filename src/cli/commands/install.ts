import { installAgents, uninstallAgents } from '../../app/agents.js'
import type { Parameter, ParameterTable } from '../../app/parameters.js'
import { AGENT_NAMES, type AgentName } from '../../contract.js'
import { warningsJson } from '../../report/json.js'
import { agentsJson, agentsText } from '../../report/setup/init.js'
import { unique } from '../../text/collect.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot } from '../command.js'
import { printJson, warn } from '../stdio.js'
import { fromCurrentFolder, type HookFlags, installHooksCommand, uninstallHooksCommand } from './hooks.js'

export interface SetupFlags extends HookFlags {
  readonly agent?: readonly AgentName[]
}

export function agentParameter(description: string): Parameter {
  return { type: 'strings', value: 'name', choices: AGENT_NAMES, description }
}

export const HOOK_PARAMETERS: ParameterTable = {
  husky: { type: 'boolean', description: 'set husky up and use it (default: only where the repository uses it)' },
  warn: { type: 'boolean', description: 'report, and never block' },
}

export const install: CommandSpec<SetupFlags> = {
  name: 'install',
  summary: 'add git hooks that stop a commit that breaks the board, or connect an agent',
  shared: ['root', 'dryRun', 'format'],
  parameters: { ...HOOK_PARAMETERS, agent: agentParameter('connect this kind of agent, in place of the git hooks') },
  conflicts: { agent: ['husky', 'warn'] },
  perform: (flags) => (flags.agent ? changeAgents(flags.agent, true, flags) : installHooksCommand(flags)),
}

export const uninstall: CommandSpec<SetupFlags> = {
  name: 'uninstall',
  summary: 'remove the git hooks, or disconnect an agent; with --root, for that board only',
  shared: ['root', 'dryRun', 'format'],
  parameters: { agent: agentParameter('disconnect this kind of agent, and leave the git hooks') },
  perform: (flags) => (flags.agent ? changeAgents(flags.agent, false, flags) : uninstallHooksCommand(flags)),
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
