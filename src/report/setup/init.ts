// What `init` and the agents' set-up did, or would do.

import type { InitResult } from '../../app/init.js'
import type { AgentName } from '../../contract.js'
import { beadsExportCommand, type Format, TOOL_NAMES } from '../../import/formats.js'
import type { AgentPlan } from '../../io/agents/connect.js'
import { printableLines } from '../../text/printable.js'
import { type OutputContext, printableText } from '../output.js'
import { changeLines, changesDiff, changesJson, type SetupChangeJson, type ShowPath } from './changes.js'
import { type HooksJson, hooksJson, hooksText } from './hooks.js'

/** `install --agent` and `uninstall --agent`. */
export interface AgentsJson {
  readonly dryRun: boolean
  /** Each file of each agent, changed or not. */
  readonly agents: readonly { readonly agent: AgentName; readonly file: string }[]
  readonly changes: readonly SetupChangeJson[]
  /** The MCP servers whose tools an agent may call unasked. Each is this board's own. */
  readonly preApproved: readonly { readonly agent: AgentName; readonly server: string }[]
  /** For a dry run. */
  readonly diff?: string | undefined
}

export interface InitJson extends AgentsJson {
  /** The task root, from the current folder. */
  readonly root: string
  /** The document of `install`, without its version; null where no hook is installed. */
  readonly hooks: HooksJson | null
  /** The agents whose files are there, and that `install --agent` would connect or bring up to date. */
  readonly offers: readonly AgentName[]
  /** Other tools' boards, with the path to give `import`. `exportFirst` is the command that writes it, if one must. */
  readonly imports: readonly { readonly from: Format; readonly path: string; readonly exportFirst: string | null }[]
}

export function agentsText(plans: readonly AgentPlan[], installs: boolean, dryRun: boolean, show: ShowPath): string {
  const lines = plans.flatMap(({ agent, effect, approvedServer, changes }) => [
    ...changeLines(changes, dryRun, show),
    changes.length === 0 ? `${agent}: nothing to change` : installs && !dryRun && `${agent}: ${effect}`,
    approvedServer &&
      `${agent}: ${dryRun ? 'would pre-approve' : 'pre-approves'} this board's own tools (the MCP server ${approvedServer}), and nothing else`,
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

export function agentsJson(plans: readonly AgentPlan[], dryRun: boolean, show: ShowPath): AgentsJson {
  const changes = plans.flatMap((plan) => plan.changes)
  return {
    dryRun,
    agents: plans.flatMap(({ agent, files }) => files.map((file) => ({ agent, file: show(file) }))),
    changes: changesJson(changes, show),
    preApproved: plans.flatMap(({ agent, approvedServer: server }) => (server ? { agent, server } : [])),
    diff: dryRun ? changesDiff(changes, show) : undefined,
  }
}

export function initText({ root, changes, hooks, agents }: InitResult, dryRun: boolean, show: ShowPath): string {
  const board = changes.length > 0 ? changeLines(changes, dryRun, show) : [`${show(root)}: the board is there already`]
  const hooked = hooks ? hooksText(hooks, dryRun, show, changes.length > 0) : ''
  return printableText(board) + hooked + agentsText(agents, true, dryRun, show)
}

/** What the user may want to run next. */
export function offersText({ offers, imports }: InitResult, output: OutputContext, show: ShowPath): string {
  return printableText([
    ...importsJson(imports, show).map(({ from, path, exportFirst }) => {
      const command = output.command({ command: 'import', path })
      return `to import the tasks from ${TOOL_NAMES[from]}: ${exportFirst ? `${exportFirst}, then ` : ''}${command}`
    }),
    offers.length > 0 &&
      `to connect the agents whose files are here: ${output.command({ command: 'install', agent: offers })}`,
  ])
}

export function initJson(
  { root, changes, hooks, agents, offers, imports }: InitResult,
  dryRun: boolean,
  show: ShowPath,
): InitJson {
  const all = [...changes, ...(hooks?.changes ?? []), ...agents.flatMap((plan) => plan.changes)]
  return {
    root: show(root),
    ...agentsJson(agents, dryRun, show),
    changes: changesJson(all, show),
    hooks: hooks ? hooksJson(hooks, dryRun, show) : null,
    offers,
    imports: importsJson(imports, show),
  }
}

function importsJson(imports: InitResult['imports'], show: ShowPath): InitJson['imports'] {
  return imports.map(({ format, path, needsExport }) => ({
    from: format,
    path: show(path),
    exportFirst: needsExport ? beadsExportCommand(show(path)) : null,
  }))
}
