// What `init` and the agents' set-up did, or would do.

import type { InitResult } from '../../app/init.js'
import type { AgentName } from '../../contract.js'
import type { AgentPlan } from '../../io/agents/connect.js'
import { printableLines } from '../../text/printable.js'
import { printableText } from '../output.js'
import { changeLines, changesDiff, changesJson, type ShowPath } from './changes.js'
import { hooksJson, hooksText } from './hooks.js'

const EFFECTS: Readonly<Record<AgentName, string>> = {
  claude: 'Claude Code gets the brief when it starts, and hears of an edit that breaks the board',
  'agents-md': 'agents that read AGENTS.md are told to run brief',
  ouroboros: 'the agent has the MCP tools from its next start',
}

export function agentsText(plans: readonly AgentPlan[], installs: boolean, dryRun: boolean, show: ShowPath): string {
  const lines = plans.flatMap(({ agent, changes }) => [
    ...changeLines(changes, dryRun, show),
    changes.length === 0 ? `${agent}: nothing to change` : installs && !dryRun && `${agent}: ${EFFECTS[agent]}`,
  ])
  return (
    (dryRun
      ? printableLines(
          changesDiff(
            plans.flatMap((plan) => plan.changes),
            show,
          ),
        )
      : '') + printableText(lines)
  )
}

export function agentsJson(plans: readonly AgentPlan[], dryRun: boolean, show: ShowPath): object {
  const changes = plans.flatMap((plan) => plan.changes)
  return {
    dryRun,
    agents: plans.map(({ agent, file }) => ({ agent, file: show(file) })),
    changes: changesJson(changes, show),
    diff: dryRun ? changesDiff(changes, show) : undefined,
  }
}

export function initText({ root, changes, hooks, agents }: InitResult, dryRun: boolean, show: ShowPath): string {
  const board = changes.length > 0 ? changeLines(changes, dryRun, show) : [`${show(root)}: the board is there already`]
  return printableText(board) + (hooks ? hooksText(hooks, dryRun, show) : '') + agentsText(agents, true, dryRun, show)
}

export function initJson({ root, changes, hooks, agents }: InitResult, dryRun: boolean, show: ShowPath): object {
  const all = [...changes, ...(hooks?.changes ?? []), ...agents.flatMap((plan) => plan.changes)]
  return {
    root: show(root),
    ...agentsJson(agents, dryRun, show),
    changes: changesJson(all, show),
    hooks: hooks ? hooksJson(hooks, dryRun, show) : null,
  }
}
