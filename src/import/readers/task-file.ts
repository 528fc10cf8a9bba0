// A markdown file with YAML frontmatter, as Backlog.md and beans keep a task.

import { isObject, parseSourceYaml, SourceRecord } from '../record.js'
import { Unreadable } from '../source.js'

export interface TaskFile {
  /** None if it has no frontmatter. */
  readonly fields: SourceRecord | undefined
  /** The frontmatter's comment lines, without their `#`. */
  readonly comments: readonly string[]
  readonly body: string
}

/** A title on one line with no quotes. As people type it, it has `: ` or ` #`, which YAML would reject or cut. */
const BARE_TITLE = /^(title:[ \t]+)([^\s"'|>].*)$(?!\n+[ \t]+\S)/im
/** YAML reserves `@`, and Backlog.md accepts it at the start of a name. */
const PEOPLE = /^(?:assignee|reporter):.*(?:\n[ \t]*-.*)*/gim
const BARE_HANDLE = /([:[,-][ \t]*)("[^"\n]*"|'[^'\n]*'|@[^\n\]#,]*(?:,[^\n\]#]*$)?)/gm

export function readTaskFile(text: string): TaskFile {
  if (text.trim() === '') throw new Unreadable('the file is empty')
  const open = /^\s*---[ \t]*\n/.exec(text)?.[0]
  if (open === undefined) return { fields: undefined, comments: [], body: text }
  const rest = text.slice(open.length)
  const close = /^---[ \t]*$/m.exec(rest)
  if (!close) throw new Unreadable('its frontmatter has no closing ---')
  const yaml = rest.slice(0, close.index)
  // The blank lines make the parser count lines as the file does.
  const parsed = parseSourceYaml(open.replace(/[^\n]/g, '') + withQuotes(yaml))
  if (!isObject(parsed)) throw new Unreadable('its frontmatter has no fields')
  const entries = Object.entries(parsed).filter(
    ([key, value]) => key === 'title' || (value !== 'null' && value !== '~'),
  )
  return {
    fields: new SourceRecord(Object.fromEntries(entries)),
    comments: Array.from(yaml.matchAll(/^#(.*)/gm), ([, comment = '']) => comment.trim()),
    body: rest.slice(close.index + close[0].length),
  }
}

function withQuotes(yaml: string): string {
  const quote = (_: string, before: string, value: string): string =>
    before + (/^["']/.test(value) ? value : JSON.stringify(value.trimEnd()))
  return yaml.replace(BARE_TITLE, quote).replace(PEOPLE, (field) => field.replace(BARE_HANDLE, quote))
}
