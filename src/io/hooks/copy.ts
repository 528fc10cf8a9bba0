// The linter's copy under .git, with the path of a node that runs it: npx's cache and a daemon's PATH offer neither.
// Installed hooks name these places, so they cannot change.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { remove, replaceFile, type SetupChange } from '../setup-change.js'
import { namesIn } from './hooks-dir.js'

export const COPY_FOLDER = 'ouro-task-lint'
export const PROGRAM_FOLDER = 'bin'
export const ENTRY = 'ouro-task-lint.js'
export const NODE_RECORD = 'node'

export interface Program {
  /** The bundled CLI's folder. */
  readonly folder: string
  readonly node: string
}

export function keepCopy(gitFolder: string, program: Program): SetupChange[] {
  const path = join(gitFolder, COPY_FOLDER)
  const files = new Map<string, Buffer>([[join(path, NODE_RECORD), Buffer.from(`${program.node}\n`)]])
  for (const name of namesIn(program.folder))
    files.set(join(path, PROGRAM_FOLDER, name), readFileSync(join(program.folder, name)))

  const outdated = [...files].filter(([file, content]) => !existsSync(file) || !readFileSync(file).equals(content))
  const perform = (): void => {
    for (const [file, content] of outdated) replaceFile(file, content, 0o644)
  }
  const leftovers = namesIn(join(path, PROGRAM_FOLDER))
    .map((name) => join(path, PROGRAM_FOLDER, name))
    .filter((file) => !files.has(file))
  const update: SetupChange = { action: existsSync(path) ? 'edit' : 'create', path, perform }
  return [...(outdated.length > 0 ? [update] : []), ...leftovers.map(remove)]
}

export function dropCopy(gitFolder: string): SetupChange[] {
  const path = join(gitFolder, COPY_FOLDER)
  return existsSync(path) ? [remove(path)] : []
}
