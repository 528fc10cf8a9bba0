import { initBoard as init } from '../app/init.js'
import type { AgentName } from '../contract.js'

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
export async function initBoard({ folder, agents, dryRun }: InitOptions): Promise<InitResult> {
  const result = await init({ folder, agents, dryRun })
  const changes = [...result.changes, ...result.agents.flatMap((plan) => plan.changes)]
  return {
    root: result.root,
    changes: changes.map(({ action, path }) => ({ action, path })),
    warnings: [...result.warnings],
  }
}
