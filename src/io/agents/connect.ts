import { isUtf8 } from 'node:buffer'
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { AgentName } from '../../contract.js'
import { isTaskLintError, TaskLintError } from '../../errors.js'
import { onPath, pathInside, realPath } from '../paths.js'
import { remove, type SetupChange, write } from '../setup-change.js'
import { STATE_FOLDER } from '../write/state-dir.js'
import { type AgentSetup, PROGRAM, setupOf } from './agents.js'
import { type EmptyContainers, isKeyTaken, withEntry, withoutEntry } from './json-entries.js'
import { withBlock, withoutBlock } from './markdown-block.js'

export interface AgentPlan {
  readonly agent: AgentName
  readonly file: string
  readonly changes: readonly SetupChange[]
  readonly warnings: readonly string[]
}

export function planAgent(action: 'install' | 'uninstall', agent: AgentName, root: string): AgentPlan {
  const setup = setupOf(agent, root)
  const file = resolveInside(setup)
  // Only the rare empty container needs a record: it cannot be told from one that was made for our entry.
  const record = join(root, STATE_FOLDER, `${agent}.json`)
  try {
    const before = readText(file)
    const recorded = readText(record)
    const empty: EmptyContainers = JSON.parse(recorded ?? '{}')
    const after = action === 'install' ? installed(setup, before, empty) : uninstalled(setup, before, empty)
    const changes = [...changeOf(file, before, after), ...recordChanges(record, recorded, empty)]
    const warnings = action === 'install' ? [...(setup.warnings ?? []), ...pathWarnings()] : []
    return { agent, file, changes, warnings }
  } catch (error) {
    throw isTaskLintError(error) ? new TaskLintError(error.code, `${file} is left as it is: ${error.message}`) : error
  }
}

function installed(setup: AgentSetup, text: string | undefined, empty: EmptyContainers): string | undefined {
  if ('block' in setup) return withBlock(text, setup.block, setup.lines)
  const taken = setup.entries.find((entry) => isKeyTaken(text, entry))
  if (taken)
    throw new TaskLintError('refused', `${[...taken.path, taken.key].join('.')} is there already, and is not ours`)
  return setup.entries.reduce((current, entry) => withEntry(current, entry, empty), text)
}

function uninstalled(setup: AgentSetup, text: string | undefined, empty: EmptyContainers): string | undefined {
  if (text === undefined) return undefined
  if ('block' in setup) return withoutBlock(text, setup.block)
  return setup.entries.reduceRight<string | undefined>(
    (current, entry) => current && withoutEntry(current, entry, empty),
    text,
  )
}

/** AGENTS.md is often a symbolic link to CLAUDE.md. The link stays, and its target is edited. */
function resolveInside({ project, file }: AgentSetup): string {
  const path = join(project, file)
  const real = existsSync(path) ? realpathSync.native(path) : realPath(path)
  if (pathInside(project, real) === undefined)
    throw new TaskLintError('refused', `${path} is a link to a file outside the project, so it is left as it is`)
  return real
}

function readText(file: string): string | undefined {
  if (!existsSync(file)) return undefined
  const bytes = readFileSync(file)
  if (!isUtf8(bytes)) throw new TaskLintError('refused', 'it is not UTF-8')
  return bytes.toString()
}

function changeOf(file: string, before: string | undefined, after: string | undefined): SetupChange[] {
  if (after === before) return []
  if (after === undefined) {
    const folder = dirname(file)
    return [remove(basename(folder) === '.claude' && readdirSync(folder).length === 1 ? folder : file)]
  }
  const mode = before === undefined ? 0o644 : statSync(file).mode & 0o7777
  return [write(file, before === undefined ? undefined : Buffer.from(before), Buffer.from(after), mode)]
}

function recordChanges(record: string, before: string | undefined, empty: EmptyContainers): SetupChange[] {
  const after = Object.keys(empty).length > 0 ? `${JSON.stringify(empty)}\n` : undefined
  const gitignore = join(dirname(record), '.gitignore')
  return [
    ...(after && !existsSync(gitignore) ? changeOf(gitignore, undefined, '*\n') : []),
    ...changeOf(record, before, after),
  ]
}

function pathWarnings(): string[] {
  return onPath(PROGRAM)
    ? []
    : [`${PROGRAM} is not on PATH, so the agent cannot run it yet; install the package globally`]
}
