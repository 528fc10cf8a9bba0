// The formats that can be imported, and what can be said of each without reading it.

import { quote } from 'shlex'

export const FORMATS = ['backlog', 'beads', 'taskmaster', 'beans', 'github', 'checklist'] as const
export type Format = (typeof FORMATS)[number]

export const TOOL_NAMES: Readonly<Record<Format, string>> = {
  backlog: 'Backlog.md',
  beads: 'beads',
  taskmaster: 'Task Master',
  beans: 'beans',
  github: 'GitHub',
  checklist: 'a checklist',
}

/** The usual names of the files that hold a whole board. */
export const DATA_FILES = ['issues.jsonl', 'beads.jsonl', 'tasks.json', 'issues.json']

export const CHECKLIST_ITEM = /^[^\S\n]*(?:[-*+]|\d+[.)])[^\S\n]+\[[ xX/-]?\](?![([])/m

/** The tool that wrote some JSON, by its keys. A damaged file is still known, so that its damage can be named. */
export function dataFormatOf(text: string): Format | undefined {
  if (!/^\s*(?:<{7}.*\s*)?(?:\{|\[\s*[{\]])/.test(text)) return undefined
  const has = (key: string, value = ''): boolean => new RegExp(`"(?:${key})"\\s*:\\s*${value}`, 'i').test(text)
  // A task's own fields may have any name, so the keys around the tasks go first.
  if (/^\s*\{\s*(?:"[^"]*"\s*:\s*\{\s*)?"tasks"\s*:\s*\[/.test(text) && has('title|master')) return 'taskmaster'
  if (has('issue_type|depends_on_id|_schema')) return 'beads'
  if (has('tasks', '\\[') && has('title|master') && /^\s*\{/.test(text)) return 'taskmaster'
  if (/^\s*\[\s*\]\s*$/.test(text) || (has('number', '"?\\d') && has('title'))) return 'github'
  return has('id', '"[^"]+-') && has('title') && has('status|priority') ? 'beads' : undefined
}

/** beads keeps its issues in a database, and this writes the file that we read. */
export function beadsExportCommand(path: string): string {
  return `bd export -o ${quote(path)}`
}

/** What all spellings of one id have in common. */
export function idKey(format: string, id: string): string {
  const key = id.toLowerCase()
  if (format !== 'backlog') return key
  // Links keep the old prefix when a board changes it, so a task is known by its number.
  const [, prefix = '', number] = /^(.*-)?(\d+(?:\.\d+)*)$/.exec(key) ?? []
  const ownSeries = /^(?:draft|doc|decision|m)-$/.test(prefix) ? prefix : ''
  return number === undefined ? key : ownSeries + number.replace(/\b0+(?=\d)/g, '')
}

/** `github.com/owner/name`, from the URL of an issue. */
export function repositoryOf(url: string): string | undefined {
  return /^https?:\/\/(.+)\/(?:issues|pull)\/\d+\/?$/.exec(url.toLowerCase())?.[1]
}
