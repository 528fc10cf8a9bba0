// Where other tools keep their boards.

import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { CHECKLIST_ITEM, type Format } from '../import/formats.js'
import { unique } from '../text/collect.js'
import { isPlainPath } from '../text/paths.js'
import { readDocument } from './disk.js'
import { checkoutOf } from './paths.js'
import { bestEffort } from './write/entries.js'

export interface FoundBoard {
  readonly format: Format
  /** What to give `import`. */
  readonly path: string
  /** Set for beads with only its database, where `path` is yet to be written. */
  readonly needsExport?: true
}

export const BACKLOG_FOLDERS = ['tasks', 'completed', 'drafts', 'archive/tasks', 'archive/drafts']
export const BACKLOG_TASK = /^[a-z][\w-]*-\d[\d.]* - .*\.md$/i

/** Those beside a task root, and at the top of its repository. */
export function boardsToImport(root: string): FoundBoard[] {
  return unique([dirname(root), checkoutOf(root) ?? dirname(root)]).flatMap(boardsInProject)
}

/** The boards of the project in a folder, in the places where their tools put them. */
export function boardsInProject(folder: string): FoundBoard[] {
  const configured = (file: string, key: RegExp): string[] => {
    const path = key.exec(textAt(entryIn(folder, file)))?.[1]?.replace(/^\.\/|\/$/g, '')
    return path && isPlainPath(path) ? [path] : []
  }
  const first = (paths: readonly string[], found: (path: string) => FoundBoard | undefined): FoundBoard[] =>
    paths
      .flatMap((path) => entryIn(folder, path) ?? [])
      .flatMap((path) => found(path) ?? [])
      .slice(0, 1)
  const beans = (path: string): FoundBoard | undefined =>
    namesIn(path).some((name) => /\.md$|^archive$/i.test(name)) ? { format: 'beans', path } : undefined
  const checklist = (path: string): FoundBoard | undefined =>
    CHECKLIST_ITEM.test(textAt(path)) ? { format: 'checklist', path } : undefined
  return [
    ...first(
      [...configured('backlog.config.yml', /^backlog_directory:\s*["']?([^"'#\r\n]*[^\s"'#])/m), 'backlog', '.backlog'],
      backlogAt,
    ),
    ...first(['.beads'], beadsAt),
    ...first(['.taskmaster/tasks', 'tasks'], taskMasterAt),
    ...first([...configured('.beans.yml', /^\s+path:\s*["']?([^"'#\r\n]*[^\s"'#])/m), '.beans'], beans),
    ...['TODO.md', 'TODOS.md', 'TASKS.md', 'docs/TODO.md'].flatMap((name) => first([name], checklist)),
  ]
}

/** The board that a folder is. */
export function boardAt(folder: string): FoundBoard | undefined {
  const isTaskMaster = basename(folder).toLowerCase() === '.taskmaster'
  return backlogAt(folder) ?? beadsAt(folder) ?? taskMasterAt((isTaskMaster && entryIn(folder, 'tasks')) || folder)
}

function backlogAt(path: string): FoundBoard | undefined {
  const hasTasks = BACKLOG_FOLDERS.some((name) => namesIn(entryIn(path, name)).some((file) => BACKLOG_TASK.test(file)))
  const isConfigured = entryIn(path, 'tasks') && /^project_name:/m.test(textAt(entryIn(path, 'config.yml')))
  return hasTasks || isConfigured ? { format: 'backlog', path } : undefined
}

function beadsAt(folder: string): FoundBoard | undefined {
  const path = entryIn(folder, 'issues.jsonl') ?? entryIn(folder, 'beads.jsonl')
  if (path && textAt(path).trim() !== '') return { format: 'beads', path }
  if (basename(folder).toLowerCase() !== '.beads') return undefined
  return { format: 'beads', path: join(folder, 'issues.jsonl'), needsExport: true }
}

function taskMasterAt(folder: string): FoundBoard | undefined {
  const path = entryIn(folder, 'tasks.json')
  // An editor's tasks.json has "tasks" too, with labels and no titles.
  const isTheirs = /\.taskmaster/i.test(folder) || /"tasks"\s*:\s*\[.*"title"\s*:/s.test(textAt(path))
  return path && isTheirs ? { format: 'taskmaster', path } : undefined
}

/** The path of an entry below a folder, in whichever letter case it has. */
export function entryIn(folder: string, path: string): string | undefined {
  let found: string | undefined = folder
  for (const wanted of path.split('/')) {
    const names = namesIn(found)
    const name = names.includes(wanted) ? wanted : names.find((one) => one.toLowerCase() === wanted.toLowerCase())
    found = found && name && join(found, name)
  }
  return found
}

function namesIn(folder: string | undefined): string[] {
  return folder === undefined ? [] : (bestEffort(() => readdirSync(folder)) ?? [])
}

function textAt(file: string | undefined): string {
  return file === undefined ? '' : (bestEffort(() => readDocument(file))?.text ?? '')
}
