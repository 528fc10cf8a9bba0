// Which tool wrote a file, told without a parser. The linter asks this of support docs, so it stays cheap and sure.

import { quote } from 'shlex'
import { stemOf } from '../board/names.js'
import type { Frontmatter } from '../card/frontmatter.js'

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

/** Their docs, decisions and milestones have such ids too. */
const BACKLOG_ID = /^(?!(?:doc|decision|m)-)[a-z][\w-]*-\d+(?:\.\d+)*$/i

/** The tool and id of a markdown file that holds one task. A doc's `id`, `title` and `status` are not enough. */
export function taskFileOf(
  name: string,
  frontmatter: Frontmatter | undefined,
): { readonly format: 'backlog' | 'beans'; readonly id: string } | undefined {
  const has = (key: string): boolean => frontmatter?.field(key) !== undefined
  if (!frontmatter || !has('status') || !has('title') || has('kind')) return undefined
  const id = frontmatter.intendedValue('id') ?? ''
  const isNamedSo = name.toLowerCase().startsWith(`${id.toLowerCase()} - `)
  if (BACKLOG_ID.test(id) && (has('created_date') || isNamedSo)) return { format: 'backlog', id }
  const { source, block } = frontmatter
  const stem = stemOf(name)
  const comment = /^# ([\w-]+)\s*\n/.exec(source.slice(block.start, block.end))?.[1]
  const isBean = startsWithId(stem, comment) || (/^[\w-]*[a-z\d]--[a-z\d]/i.test(stem) && has('created_at'))
  return isBean ? { format: 'beans', id: beanIdOf(stem, comment) } : undefined
}

/** From `id--slug`, `id.slug` or `id-slug`. An id may have a hyphen, so the comment that repeats it goes first. */
export function beanIdOf(stem: string, comment: string | undefined): string {
  if (comment !== undefined && startsWithId(stem, comment)) return comment
  return (/^(.+?)--/.exec(stem) ?? /^([^.]+)\./.exec(stem) ?? /^(beans-[^-]+|[^-]+)/i.exec(stem))?.[1] ?? stem
}

function startsWithId(stem: string, id: string | undefined): boolean {
  return id !== undefined && stem.toLowerCase().startsWith(id.toLowerCase()) && /^[-.]?$/.test(stem.charAt(id.length))
}

/** The tool that wrote some JSON, by its keys. A damaged file is still known, so that its damage can be named. */
export function dataFormatOf(text: string): Format | undefined {
  if (!/^\s*(?:<{7}.*\s*)?(?:\{|\[\s*[{\]])/.test(text)) return undefined
  const has = (key: string, value = ''): boolean => new RegExp(`"(?:${key})"\\s*:\\s*${value}`, 'i').test(text)
  if (has('issue_type|depends_on_id|_schema')) return 'beads'
  if (has('tasks', '\\[') && has('title|master') && /^\s*\{/.test(text)) return 'taskmaster'
  if (/^\s*\[\s*\]\s*$/.test(text) || (has('number', '\\d') && has('title'))) return 'github'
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
