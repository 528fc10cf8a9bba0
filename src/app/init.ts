import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CARD_FOLDERS } from '../board/places.js'
import { ARCHIVE } from '../card/format.js'
import { AGENT_NAMES, type AgentName } from '../contract.js'
import { invalidInput, isTaskLintError } from '../errors.js'
import { type AgentPlan, isToOffer } from '../io/agents/connect.js'
import { boardsToImport, type FoundBoard } from '../io/find-boards.js'
import { boardsAt, type HookPlan } from '../io/hooks/hook-plan.js'
import { layoutOf } from '../io/hooks/hooks-dir.js'
import { type InstallOptions, planDriverAlone, planInstall } from '../io/hooks/install.js'
import { checkoutOf, isFolder, realPath, relativePath } from '../io/paths.js'
import { rootAt } from '../io/root.js'
import { performAll, type SetupChange } from '../io/setup-change.js'
import { addGitkeeps } from '../io/write/gitkeeps.js'
import { planAgents } from './agents.js'

export interface InitOptions {
  /** The folder that is to hold `tasks/`, or that folder itself. */
  readonly folder: string
  readonly agents?: readonly AgentName[] | undefined
  /** Without these, no git hook is installed. */
  readonly hooks?: InstallOptions | undefined
  readonly dryRun?: boolean | undefined
}

export interface InitResult {
  readonly root: string
  /** To the board's own folders, and the merge driver's where no hook could be installed. */
  readonly changes: readonly SetupChange[]
  readonly hooks: HookPlan | undefined
  readonly agents: readonly AgentPlan[]
  /** The agents that the project uses, and that are not connected. */
  readonly offers: readonly AgentName[]
  /** Other tools' boards in the project. */
  readonly imports: readonly FoundBoard[]
  readonly warnings: readonly string[]
}

/** Set-up, like `install`, and so not a run in the journal: no `undo` ever takes the board itself away. */
export async function initBoard({ folder, agents = [], hooks: hookOptions, dryRun }: InitOptions): Promise<InitResult> {
  const place = realPath(folder)
  const root = realPath(rootAt(place) ?? (basename(place) === 'tasks' ? place : join(place, 'tasks')))
  const folders = [ARCHIVE, ...CARD_FOLDERS].map((folder) => join(root, folder))
  const inTheWay = [place, root, ...folders].find((path) => existsSync(path) && !isFolder(path))
  if (inTheWay) throw invalidInput(`${inTheWay} is a file; expected a folder, or nothing`)
  // git keeps no empty folder, and a collection is empty whenever its work is done.
  const changes = addGitkeeps(root, CARD_FOLDERS)
  const agentPlans = planAgents('install', agents, root)
  const warnings = agentPlans.flatMap((plan) => plan.warnings)
  const offers = AGENT_NAMES.filter((agent) => !agents.includes(agent) && isToOffer(agent, root))
  let hooks: HookPlan | undefined
  try {
    if (hookOptions && checkoutOf(root)) hooks = await planHooks(root, hookOptions)
  } catch (error) {
    // The board is of use without them.
    if (!isTaskLintError(error)) throw error
    warnings.push(`no git hook was installed: ${error.message}`)
    if (hookOptions) changes.push(...(await planDriverAlone(root, hookOptions).catch(() => [])))
  }
  if (!dryRun) await performAll([...changes, ...(hooks?.changes ?? []), ...agentPlans.flatMap((plan) => plan.changes)])
  return { root, changes, hooks, agents: agentPlans, offers, imports: boardsToImport(root), warnings }
}

/** A board whose hook only warns is not made to block by a second `init`. */
async function planHooks(root: string, options: InstallOptions): Promise<HookPlan> {
  const { top, active } = await layoutOf(root)
  const warns = boardsAt([active]).some((board) => board.warn && board.root === (relativePath(top, root) || '.'))
  return planInstall(root, { ...options, warn: options.warn || warns })
}
