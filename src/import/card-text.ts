// A task as the text of a card. All source text passes through here, and none of it can end a field or start a note.

import { asBodyText, noteText } from '../card/body.js'
import { fieldLines, type NewValue } from '../card/edit.js'
import { KNOWN_FIELDS } from '../card/known-fields.js'
import { MAX_FILE_BYTES, MAX_FRONTMATTER_LENGTH } from '../card/limits.js'
import { groupBy, unique } from '../text/collect.js'
import { shortened } from '../text/words.js'
import { dateOf, updateTime } from './dates.js'
import { type Format, TOOL_NAMES } from './formats.js'
import type { LinkedCard } from './links.js'
import { isPersonField, withoutAddresses } from './private.js'
import { isEmpty } from './record.js'
import { type SourceComment, type SourceTask, Unreadable } from './source.js'

/** A longer value goes in the body. */
const MAX_VALUE = 300
const MAX_OTHER_FIELDS = 50

type Other = readonly [key: string, value: unknown]

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim()
}

export function titleOf({ title, id }: SourceTask): string {
  return shortened(oneLine(title ?? '') || oneLine(id), MAX_VALUE)
}

/** What an import adds to a task. */
export interface Provenance {
  readonly format: Format
  readonly sourceName: string
  readonly hash: string
  readonly created: string
}

export function cardText(
  card: LinkedCard,
  task: SourceTask,
  { format, sourceName, hash, created }: Provenance,
): string {
  const others: Other[] = []
  const dated = (key: 'created' | 'updated' | 'deadline' | 'scheduledAt'): string | undefined => {
    const date = dateOf(task[key])
    if (date === undefined) others.push([key, task[key]])
    return date
  }
  const short = (key: string, text: string | undefined): string | undefined => {
    if (text === undefined || text.length <= MAX_VALUE) return oneLine(text ?? '') || undefined
    others.push([key, text])
    return undefined
  }
  const list = (key: string, items: readonly string[] = []): string[] | undefined => {
    const kept = unique(items.flatMap((item) => short(key, item) ?? []))
    return kept.length > 0 ? kept : undefined
  }
  const title = titleOf(task)
  if (task.title !== undefined && title !== oneLine(task.title)) others.push(['title', task.title])
  const person = (key: string, name: string | undefined): string | undefined =>
    short(key, name && withoutAddresses(name))
  if (dateOf(task.created) === undefined) others.push(['created', task.created])
  const changedAt = dated('updated')
  const updated = updateTime(changedAt, created)
  if (changedAt && !updated.startsWith(changedAt.slice(0, 10))) others.push(['updated', changedAt])
  const isWaiting = [...card.dependsOn].some((target) => target.isActive)
  const values: Readonly<Record<string, NewValue | undefined>> = {
    title,
    category: short('category', task.category),
    status: task.status,
    requester: person('requester', task.requester),
    scheduledAt: dated('scheduledAt'),
    created,
    updated,
    artifacts: list('artifacts', task.artifacts),
    parent_task: card.parent?.stem,
    depends_on: Array.from(card.dependsOn, (target) => target.stem),
    priority: short(
      'priority',
      task.priority?.replace(/^[a-z]+$/i, (word) => word.toLowerCase()),
    ),
    assignee: person('assignee', task.assignees?.[0]),
    labels: list('labels', task.labels),
    deadline: dated('deadline'),
    reason: task.status === 'blocked' ? reasonFor(task, format, isWaiting) : undefined,
    source: `${format}:${oneLine(task.id)}`,
    imported_from: sourceName,
    imported_hash: hash,
  }
  const milestone = short('milestone', task.milestone)
  if ((task.assignees?.length ?? 0) > 1) others.push(['assignees', task.assignees])
  const kept = otherFields([['status', task.unknownStatus], ...card.unlinked, ...others, ...(task.others ?? [])])
  const known = [...KNOWN_FIELDS].flatMap(([key, { initial }]) => {
    const value = values[key] ?? initial
    return value?.length ? fieldLines(key, value) : []
  })
  const frontmatter = [...known, ...(milestone ? fieldLines('milestone', milestone) : []), ...kept.lines].join('\n')
  const parts = [...task.body, ...kept.sections].flatMap((part) => (part?.trim() ? bodyPart(part) : []))
  const notes = (task.comments ?? []).flatMap((comment) => noteOf(comment, updated))
  const text = `${[`---\n${frontmatter}\n---`, ...parts, ...notes].join('\n\n')}\n`
  if (frontmatter.length >= MAX_FRONTMATTER_LENGTH || Buffer.byteLength(text) > MAX_FILE_BYTES)
    throw new Unreadable(`its card would exceed the limit of 1 MiB, or of 128 KiB for the frontmatter`)
  return text
}

/** With no reason and no open dependency, a blocked card would count as ready. */
function reasonFor({ waitsFor }: SourceTask, format: Format, hasOpenDependency: boolean): string | undefined {
  if (waitsFor) return shortened(`waits for ${oneLine(waitsFor)}`, MAX_VALUE)
  return hasOpenDependency ? undefined : `blocked in ${TOOL_NAMES[format]}`
}

function bodyPart(given: string): string {
  const text = given
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd()
  // Indented, quoted conflict markers are none. `asBodyText` would put all of the text in a code block, criteria too.
  return asBodyText(/^(?:<{7}|>{7})/m.test(text) ? text.replace(/^(?=([<|=>])\1{6})/gm, ' ') : text)
}

function noteOf({ at, by, text }: SourceComment, fallback: string): string[] {
  if (text.trim() === '') return []
  const date = dateOf(at)
  const whole = at && !date ? `${text.trimEnd()}\n\n(${at})` : text
  return [noteText({ at: date ?? fallback, by: oneLine(withoutAddresses(by ?? '')), text: whole })]
}

/**
 * The fields that we have none for, each under `source_<its name>`: no rule reads such a key, today or later. What does
 * not fit on short lines gets a section of the body.
 */
function otherFields(fields: readonly Other[]): { lines: string[]; sections: string[] } {
  const lines: string[] = []
  const sections: string[] = []
  const groups = groupBy(
    fields.filter(([, value]) => !isEmpty(value)),
    ([key]) => key.replace(/(?<=[a-z\d])(?=[A-Z])|[\s-]+/g, '_').toLowerCase(),
  )
  for (const [index, [name, group]] of [...groups].entries()) {
    const texts = group.flatMap(([, value]) => value).map(asText)
    const items = unique(isPersonField(name) ? texts.map(withoutAddresses) : texts)
    const fits = items.join().length <= 10 * MAX_VALUE && items.every((item) => item.length <= MAX_VALUE)
    const isField = fits && index < MAX_OTHER_FIELDS && /^\w{1,40}$/.test(name)
    const isList = items.length > 1 || Array.isArray(group[0][1])
    if (isField && items.every((item) => item === oneLine(item)))
      lines.push(...fieldLines(`source_${name}`, isList ? items : (items[0] as string)))
    else
      sections.push(`## ${oneLine(group[0][0])}`, isList ? items.map((item) => `- ${item}`).join('\n') : items.join())
  }
  return { lines, sections }
}

function asText(value: unknown): string {
  try {
    return typeof value === 'string' ? value.trim() : JSON.stringify(value)
  } catch {
    throw new Unreadable('a field of it is nested too deeply')
  }
}
