// What `init` and the agents' set-up did, or would do.

import type { InitResult } from '../app/init.js'
import type { AgentName } from '../contract.js'
import { patchOf } from '../fix/diff.lazy.js'
import type { AgentPlan } from '../io/agents/plan.js'
import type { SetupChange } from '../io/hooks/change.js'
import { printable, printableLines } from '../text/printable.js'
import { hooksJson, hooksText } from './hooks.js'
import { printableText } from './output.js'

/** An absolute path, as the reader would open it. */
type ShowPath = (path: string) => string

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
          diffOf(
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
    diff: dryRun ? diffOf(changes, show) : undefined,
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

function changeLines(changes: readonly SetupChange[], dryRun: boolean, show: ShowPath): string[] {
  return changes.map(({ action, path }) => `${dryRun ? 'would ' : ''}${action} ${show(path)}`)
}

function changesJson(changes: readonly SetupChange[], show: ShowPath): object[] {
  return changes.map(({ action, path }) => ({ action, path: show(path) }))
}

function diffOf(changes: readonly SetupChange[], show: ShowPath): string {
  const patches = changes.map(({ path, content }) => {
    const name = printable(show(path))
    return content
      ? patchOf(
          content.before ? `a/${name}` : '/dev/null',
          `b/${name}`,
          content.before?.toString() ?? '',
          content.after.toString(),
          2,
        )
      : ''
  })
  return patches.join('')
}
