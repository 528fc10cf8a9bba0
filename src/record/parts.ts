// A card as the parts that a write can change one by one: each field, each item of a list, and the body.

import { type PlacedNote, readBody } from '../card/body.js'
import type { Field } from '../card/field.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { isListField, knownField, RECORD_KEY } from '../card/known-fields.js'
import { readList } from '../card/list-edit.js'
import { cached } from '../text/collect.js'
import { digest } from '../text/digest.js'
import { applySplices, replace } from '../text/splice.js'
import type { Change } from './line.js'

/** No field can have these names. The body is recorded without its notes. */
export const BODY = '@body'
export const NOTE = '@note'
/** These tell how the body has changed. */
export const TICK = '@tick'
export const ITEM = '@item'
export const EDITED = '@edited'
/** On the line of a hand edit that was made in another checkout, where it may be edited again. It names that checkout. */
export const FOREIGN = '@foreign'
/** On a hand-in: the commit that has all of its work. */
export const COMMIT = '@commit'
/** A linked card that was only in another checkout. */
export const AWAY = '@away'

/** Every write changes `updated`, and the later value holds. */
const NOT_RECORDED: readonly string[] = [RECORD_KEY, 'created', 'updated']
const MAX_VALUE = 60
const PRESENT = '+'

/** By part. One that is absent has the empty value. */
export type Parts = ReadonlyMap<string, string>

const known = new WeakMap<Frontmatter, Parts>()

export function partsOf(frontmatter: Frontmatter): Parts {
  return cached(known, frontmatter, () => {
    const parts = new Map<string, string>()
    for (const field of frontmatter.fields) {
      if (NOT_RECORDED.includes(field.name) || frontmatter.field(field.name) !== field) continue
      const items = itemsOf(field)
      if (items) for (const item of items) parts.set(itemPart(field.name, item), PRESENT)
      else parts.set(field.name, recorded(scalarOf(field)))
    }
    return parts.set(BODY, bodyDigest(frontmatter.source.slice(frontmatter.bodyStart)))
  })
}

/** What a part is until a line says otherwise. */
export function initialValue(part: string): string {
  return knownField(part)?.initial ?? ''
}

export function itemPart(name: string, item: string): string {
  return `${name}\n${recorded(item)}`
}

/** The field, or `BODY`, that a part belongs to. */
export function fieldOf(part: string): string {
  return part.replace(/\n.*/s, '')
}

export function changeOf(part: string, value: string): Change {
  const name = fieldOf(part)
  if (name === part) return { name, operator: '=', value }
  return { name, operator: value === '' ? '-=' : '+=', value: part.slice(name.length + 1) }
}

/** The reverse. Nothing for a change that only tells more about another. */
export function partSetBy({ name, operator, value }: Change): [part: string, value: string] | undefined {
  if (operator === '?=' || (name.startsWith('@') && name !== BODY && name !== NOTE)) return undefined
  return operator === '=' ? [name, value] : [`${name}\n${value}`, operator === '+=' ? PRESENT : '']
}

/** A long value is kept as its start and a digest, which is enough to know it again. */
export function recorded(value: string): string {
  if (value.length <= MAX_VALUE) return value
  return `${[...value].slice(0, 24).join('')}…${digest(value)}`
}

/** For people: without the digest. */
export function shown(value: string): string {
  return value.replace(/(?<=…)[a-z\d]{6}$/, '')
}

export function noteDigest({ at, by, text }: PlacedNote): string {
  return digest(`${at} ${by} ${text}`)
}

export function withoutNotes(body: string): string {
  if (!body.includes('>')) return body
  return applySplices(
    body,
    readBody(body).notes.map((note) => replace(note, '')),
  )
}

/** Line ends and blank lines are an editor's or git's doing. */
export function bodyDigest(body: string): string {
  const lines = withoutNotes(body).match(/^.*\S/gm)
  return lines ? digest(lines.join('\n')) : ''
}

function itemsOf(field: Field): string[] | undefined {
  if (field.below !== 'list' && !isListField(field.name)) return undefined
  return readList(field)?.items.map((item) => item.bare)
}

function scalarOf({ below, boardValue, written }: Field): string {
  if (below !== 'nothing') return written.replace(/\s+/g, ' ').trim()
  return typeof boardValue === 'string' ? boardValue : ''
}
