// How two versions of a card differ, in a few words.

import type { Card } from '../board/card.js'
import { type ChecklistItem, readBody } from '../card/body.js'
import type { Field } from '../card/field.js'
import { isListField, LIST_KEYS, RECORD_KEY } from '../card/known-fields.js'
import { readList } from '../card/list-edit.js'
import { withLines } from '../record/append.js'
import { BODY, NOTE } from '../record/parts.js'
import { unique } from '../text/collect.js'
import { applySplices, replace } from '../text/splice.js'
import { quoted, truncatedList } from '../text/words.js'
import { valueText } from './writes.js'

export interface Differences {
  readonly changes: string[]
  /** What goes with most changes, and is worth telling only where there is no other. */
  readonly incidental: string[]
}

/** New notes are left out, as each is an event of its own. So are the fields, and perhaps the body, in `told`. */
export function differencesOf(before: Card, after: Card, told: ReadonlySet<string>): Differences {
  const names = unique([
    'status',
    ...[after, before].flatMap((card) => card.frontmatter.fields.map(({ name }) => name)),
  ])
  const fieldChanges = (some: string[]): string[] => some.flatMap((name) => fieldChange(name, before, after) ?? [])
  const changes = [
    ...fieldChanges(names.filter((name) => name !== 'updated' && name !== RECORD_KEY && !told.has(name))),
    ...(told.has(BODY) ? [] : bodyChanges(before, after, told.has(NOTE))),
  ]
  const incidental = before.path === after.path ? fieldChanges(['updated']) : [`moved to ${after.place.folder}/`]
  const isReformatted =
    incidental.length === 0 &&
    linesIn(withLines(before.frontmatter, [])).join() !== linesIn(withLines(after.frontmatter, [])).join()
  return { changes, incidental: isReformatted ? ['reformatted'] : incidental }
}

function fieldChange(name: string, before: Card, after: Card): string | undefined {
  const [old = [], now = []] = [before, after].map(({ frontmatter }) => valuesOf(frontmatter.field(name)))
  const show = (text: string): string => valueText(name, text)
  if (isListField(name) || old.length > 1 || now.length > 1) {
    const items = [
      ...without(now, old).map((item) => `+${show(item)}`),
      ...without(old, now).map((item) => `-${show(item)}`),
    ]
    return items.length > 0 ? `${name} ${truncatedList(items)}` : undefined
  }
  const [[from], [to]] = [old, now]
  if (from === to) return undefined
  return `${name} ${from === undefined ? '' : `${show(from)} `}-> ${to === undefined ? 'none' : show(to)}`
}

function valuesOf(field: Field | undefined): string[] {
  if (!field) return []
  const isList = !LIST_KEYS.has(field.name) && (field.below === 'list' || isListField(field.name))
  return (isList ? readList(field)?.items.map((item) => item.bare) : undefined) ?? field.texts
}

function bodyChanges(before: Card, after: Card, areNotesTold: boolean): string[] {
  const [old, now] = [partsOf(before), partsOf(after)]
  const texts = (items: readonly ChecklistItem[], done?: boolean): string[] =>
    items.flatMap((item) => (done === undefined || item.done === done ? item.text : []))
  const removed = without(texts(old.checklist), texts(now.checklist))
  const listed = (verb: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${verb} ${truncatedList(items.map(quoted))}`] : []
  const [added, dropped] = [without(now.prose, old.prose), without(old.prose, now.prose)]
  const isOnlyAdded = added.length > 0 && dropped.length === 0
  return [
    ...listed('added item', without(texts(now.checklist), texts(old.checklist))),
    ...listed('ticked', without(texts(now.checklist, true), texts(old.checklist, true))),
    ...listed('unticked', without(without(texts(old.checklist, true), texts(now.checklist, true)), removed)),
    ...listed('removed item', removed),
    ...(isOnlyAdded
      ? [`added ${quoted(added.join(' '))}`]
      : old.prose.join() === now.prose.join()
        ? []
        : ['edited the body']),
    ...(!areNotesTold && without(old.notes, now.notes).length > 0 ? ['edited the notes'] : []),
  ]
}

function partsOf({ frontmatter }: Card): { checklist: readonly ChecklistItem[]; notes: string[]; prose: string[] } {
  const body = frontmatter.source.slice(frontmatter.bodyStart)
  const { checklist, notes } = readBody(body)
  const prose = linesIn(
    applySplices(
      body,
      [...checklist, ...notes].map((span) => replace(span, '')),
    ),
  )
  return { checklist, notes: notes.map(({ text }) => text), prose }
}

/** git may give a file other line ends on disk than it has in a commit. */
function linesIn(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trimEnd() || [])
}

function without(items: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others)
  return items.filter((item) => !known.has(item))
}
