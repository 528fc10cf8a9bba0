// A card's fields as daily work uses them, in whichever way they were written.

import type { Card } from '../../board/card.js'
import { type Body, readBody } from '../../card/body.js'
import type { Document } from '../../card/document.js'
import type { Frontmatter } from '../../card/frontmatter.js'
import { fieldNameOf, knownField } from '../../card/known-fields.js'
import { readList } from '../../card/list-edit.js'
import { scheduledAtFault } from '../../card/schedule.js'
import { cached } from '../../text/collect.js'

const bodies = new WeakMap<Document, Body>()

/** The key under which a card has a field: `tags`, if that is where its labels are. */
export function keyOn(frontmatter: Frontmatter, key: string): string {
  const alias = knownField(key)?.alias
  if (alias === undefined) return key
  const name = fieldNameOf(key)
  const [own, other] = [frontmatter.boardValue(name), frontmatter.boardValue(alias)]
  if (own === undefined) return other === undefined ? key : alias
  return !own?.length && other?.length ? alias : name
}

export function titleOf(card: Card): string {
  const title = card.frontmatter.boardValue('title')
  return typeof title === 'string' && title !== '' ? title : card.stem
}

export function assigneeOf({ frontmatter }: Card): string | undefined {
  const value = frontmatter.boardValue('assignee')
  if (!value) return undefined
  const field = typeof value === 'string' && value.startsWith('[') ? frontmatter.field('assignee') : undefined
  const names = (field && readList(field)?.items.map((item) => item.bare)) ?? [value].flat()
  return names.join(', ') || undefined
}

/** `@Sam` is `sam`. */
export function isSameName(name: string | undefined, other: string | undefined): boolean {
  const fold = (text: string): string => text.replace(/^@/, '').normalize().toLowerCase()
  return name !== undefined && other !== undefined && fold(name) === fold(other)
}

export function labelsOf({ frontmatter }: Card): string[] {
  const field = frontmatter.field(keyOn(frontmatter, 'labels'))
  return (field && readList(field)?.items.map((item) => item.bare)) ?? []
}

/** As it is written, if that is a date. */
export function deadlineOf({ frontmatter }: Card): string | undefined {
  const text = frontmatter.intendedValue(keyOn(frontmatter, 'deadline'))
  return text !== undefined && scheduledAtFault(text) === undefined ? text : undefined
}

export function isRecurring({ frontmatter }: Card): boolean {
  return frontmatter.intendedValue('cadence') !== undefined
}

export function bodyOf({ document, frontmatter }: Card): Body {
  return cached(bodies, document, () => readBody(frontmatter.source, frontmatter.bodyStart))
}

export function bodyTextOf({ frontmatter }: Card): string {
  return frontmatter.source.slice(frontmatter.bodyStart).replace(/^\r?\n/, '')
}

/** What `set --body` replaces, with LFs. */
export function bodyWithoutNotes(card: Card): string {
  const { source, bodyStart } = card.frontmatter
  const { notes } = bodyOf(card)
  return [bodyStart, ...notes.map(({ end }) => end)]
    .map((start, at) =>
      source
        .slice(start, notes[at]?.start)
        .replace(/^(?:[ \t]*\r?\n)+/, '')
        .trimEnd(),
    )
    .filter(Boolean)
    .join('\n\n')
    .replaceAll('\r\n', '\n')
}
