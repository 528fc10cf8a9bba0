import { initBoard as init } from '../app/init.js'
import { checkArguments, SHARED } from '../app/parameters.js'
import { AGENT_NAMES, type AgentName } from '../contract.js'
import { refuseExtra } from './call.js'

const OPTIONS = {
  folder: { type: 'string', required: true, description: 'the folder that is to hold tasks/' },
  agents: { type: 'strings', choices: AGENT_NAMES, description: 'the agents to connect' },
  dryRun: SHARED.dryRun,
} as const

export interface InitOptions {
  /** The folder that is to hold `tasks/`, or that folder itself. */
  readonly folder: string
  readonly agents?: readonly AgentName[]
  readonly dryRun?: boolean
}

export interface InitResult {
  readonly root: string
  /** With absolute paths. */
  readonly changes: { readonly action: string; readonly path: string }[]
  readonly warnings: string[]
}

/** Makes a board. The git hooks run a copy of the command, so only the command installs them. */
export async function initBoard(options: InitOptions, ...extra: never[]): Promise<InitResult> {
  refuseExtra(extra)
  const { folder, agents, dryRun } = checkArguments(OPTIONS, options)
  const result = await init({ folder, agents: agents as AgentName[] | undefined, dryRun })
  const changes = [...result.changes, ...result.agents.flatMap((plan) => plan.changes)]
  return {
    root: result.root,
    changes: changes.map(({ action, path }) => ({ action, path })),
    warnings: [...result.warnings],
  }
}
