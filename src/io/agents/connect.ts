// The changes that connect an agent to a board, or disconnect it.

import { isUtf8 } from 'node:buffer'
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { AgentName } from '../../contract.js'
import { isTaskLintError, TaskLintError } from '../../errors.js'
import { isFolder, onPath, pathInside, realPath, relativePath } from '../paths.js'
import { remove, type SetupChange, write } from '../setup-change.js'
import { STATE_FOLDER } from '../write/state-dir.js'
import type { AgentFile, Originals } from './agent-file.js'
import { AGENTS, connectionOf } from './agents.js'
import { PROGRAM, serverName } from './entries.js'

type Action = 'install' | 'uninstall'

export interface AgentPlan {
  readonly agent: AgentName
  readonly effect: string
  readonly files: readonly string[]
  /** The MCP server whose tools the agent may now call unasked. */
  readonly approvedServer: string | undefined
  readonly changes: readonly SetupChange[]
  readonly warnings: readonly string[]
}

/** The texts that earlier plans of one command will leave, by path. Two agents may share a file. */
export type Planned = Map<string, string | undefined>

export function planAgent(action: Action, agent: AgentName, root: string, planned: Planned = new Map()): AgentPlan {
  const { effect, files, warnings } = AGENTS[agent]
  const connection = connectionOf(agent, root)
  const plans = files(connection).map((part, index) => {
    const file = resolveInside(connection.project, part.path)
    const record = join(root, STATE_FOLDER, `${part.record ?? (index === 0 ? agent : `${agent}-${index}`)}.json`)
    const plan = planFile(action, part, file, record, planned)
    return { ...plan, file, preApproves: action === 'install' && part.preApproves?.(planned.get(file) ?? '') }
  })
  const kept = [connection.project, ...plans.flatMap((plan) => plan.ownFolder ?? [])]
  const records = plans.flatMap((plan) => plan.recordChanges)
  const gitignore = join(root, STATE_FOLDER, '.gitignore')
  return {
    agent,
    effect,
    files: plans.map(({ file }) => file),
    approvedServer: plans.some(({ preApproves }) => preApproves) ? serverName(connection) : undefined,
    changes: [
      ...withEmptiedFolders(
        plans.flatMap((plan) => plan.changes),
        kept,
      ),
      ...(records.some(({ content }) => content) && !existsSync(gitignore)
        ? changeOf(gitignore, undefined, '*\n')
        : []),
      ...records,
    ],
    warnings: action === 'install' ? [...(warnings?.(connection) ?? []), ...pathWarnings()] : [],
  }
}

/** Whether the project has files of this agent, and `install` has something to add to them or to say about them. */
export function isToOffer(agent: AgentName, root: string): boolean {
  let isUsed = false
  try {
    const { project } = connectionOf(agent, root)
    isUsed = AGENTS[agent].signs.some((sign) => existsSync(join(project, sign)))
    return isUsed && planAgent('install', agent, root).changes.length > 0
  } catch (error) {
    if (isTaskLintError(error)) return isUsed
    throw error
  }
}

/** Only the rare file that has originals gets a record of them. */
function planFile(
  action: Action,
  part: AgentFile,
  file: string,
  record: string,
  planned: Planned,
): { changes: SetupChange[]; recordChanges: SetupChange[]; ownFolder: string | undefined } {
  try {
    const [before, recorded] = [file, record].map((path) => (planned.has(path) ? planned.get(path) : readText(path)))
    const originals: Originals = JSON.parse(recorded ?? '{}')
    const after = action === 'install' ? part.install(before, originals) : before && part.uninstall(before, originals)
    // A folder of the user's that was empty, from the file.
    const ownFolder = originals.folder && join(file, originals.folder)
    if (after === undefined) delete originals.folder
    else if (before === undefined && readdirSync(nearestFolder(file)).length === 0)
      originals.folder = relativePath(file, nearestFolder(file))
    const toRecord = Object.keys(originals).length > 0 ? `${JSON.stringify(originals)}\n` : undefined
    planned.set(file, after).set(record, toRecord)
    return { changes: changeOf(file, before, after), recordChanges: changeOf(record, recorded, toRecord), ownFolder }
  } catch (error) {
    throw isTaskLintError(error) ? new TaskLintError(error.code, `${file} is left as it is: ${error.message}`) : error
  }
}

/** AGENTS.md is often a symbolic link to CLAUDE.md. The link stays, and its target is edited. */
function resolveInside(project: string, file: string): string {
  const path = join(project, file)
  const real = existsSync(path) ? realpathSync.native(path) : realPath(path)
  if (pathInside(project, real) === undefined)
    throw new TaskLintError('refused', `${path} is a link to a file outside the project, so it is left as it is`)
  const nearest = nearestFolder(real)
  if (!isFolder(nearest)) throw new TaskLintError('refused', `${nearest} is a file; expected a folder, or nothing`)
  if (isFolder(real)) throw new TaskLintError('refused', `${real} is a folder; expected a file, or nothing`)
  return real
}

/** The nearest path above it that exists. */
function nearestFolder(path: string): string {
  const above = dirname(path)
  return existsSync(above) ? above : nearestFolder(above)
}

function readText(file: string): string | undefined {
  if (!existsSync(file)) return undefined
  const bytes = readFileSync(file)
  if (!isUtf8(bytes)) throw new TaskLintError('refused', 'it is not UTF-8')
  return bytes.toString()
}

function changeOf(file: string, before: string | undefined, after: string | undefined): SetupChange[] {
  if (after === before) return []
  if (after === undefined) return [remove(file)]
  const mode = existsSync(file) ? statSync(file).mode & 0o7777 : 0o644
  return [write(file, before === undefined ? undefined : Buffer.from(before), Buffer.from(after), mode)]
}

/** A folder that would be left empty is removed in place of its files. */
function withEmptiedFolders(changes: readonly SetupChange[], kept: readonly string[]): readonly SetupChange[] {
  const removals = changes.filter(({ action }) => action === 'remove')
  for (const folder of removals.map(({ path }) => dirname(path))) {
    const inside = removals.filter(({ path }) => dirname(path) === folder)
    if (!kept.includes(folder) && readdirSync(folder).length === inside.length)
      return withEmptiedFolders([...changes.filter((change) => !inside.includes(change)), remove(folder)], kept)
  }
  return changes
}

function pathWarnings(): string[] {
  return onPath(PROGRAM)
    ? []
    : [`${PROGRAM} is not on PATH, so the agent cannot run it yet; install the package globally`]
}
