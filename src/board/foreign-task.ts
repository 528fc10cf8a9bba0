// Another tracker's task file, told without a parser. The linter asks this of support docs, so it stays cheap and sure.

import type { Frontmatter } from '../card/frontmatter.js'
import { stemOf } from './names.js'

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
