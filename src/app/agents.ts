// Connecting agents to a board.

import type { AgentName } from '../contract.js'
import { type AgentPlan, type Planned, planAgent } from '../io/agents/connect.js'
import { realPath } from '../io/paths.js'
import { requireRoot, rootAt } from '../io/root.js'
import { performAll } from '../io/setup-change.js'
import { unique } from '../text/collect.js'

/** All are planned before any is written, so a file that is refused changes nothing. */
export async function installAgents(
  named: string | undefined,
  agents: readonly AgentName[],
  dryRun: boolean,
): Promise<AgentPlan[]> {
  return carryOut(planAgents('install', agents, requireRoot(named)), dryRun)
}

/** A board that is named need not exist any more. */
export async function uninstallAgents(
  named: string | undefined,
  agents: readonly AgentName[],
  dryRun: boolean,
): Promise<AgentPlan[]> {
  const root = named === undefined || rootAt(named) ? requireRoot(named) : realPath(named)
  return carryOut(planAgents('uninstall', agents, root), dryRun)
}

export function planAgents(action: 'install' | 'uninstall', agents: readonly AgentName[], root: string): AgentPlan[] {
  const planned: Planned = new Map()
  return unique(agents).map((agent) => planAgent(action, agent, root, planned))
}

async function carryOut(plans: AgentPlan[], dryRun: boolean): Promise<AgentPlan[]> {
  if (!dryRun) await performAll(plans.flatMap((plan) => plan.changes))
  return plans
}
