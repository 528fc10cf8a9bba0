// Whether two files are one card. A card is its stem; these are the cases in which a stem is not enough.

import type { Side } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { normalizedText, titleAndDate } from '../engine/renames.js'
import { type CardRecord, idOfStem, isUniqueId, recordOf } from '../record/record.js'
import type { Hunk } from './three-way.js'

/** For the markers around two cards that got one stem. */
export const TWO_CARDS = { theirs: 'theirs, another card' } as const

const OTHER_CARD = /^(?:ours|theirs), an edit of (.+)$/

export function recordIn({ frontmatter }: Document): CardRecord | undefined {
  return frontmatter && recordOf(frontmatter)
}

/** Of two files with one stem. Nothing where their records cannot tell. */
export function isSameCard(one: Document, other: Document): boolean | undefined {
  const [a, b] = [recordIn(one), recordIn(other)]
  if (!a || !b || (a.id === undefined && b.id === undefined)) return undefined
  if (isUniqueId(a.id) && isUniqueId(b.id)) return a.id === b.id
  if (a.lines.some((line) => b.has(line))) return true
  // A card gets its record at its first write, which may have been made to a copy of the other.
  const isBeforeRecord = (a.id === undefined || b.id === undefined) && !isUniqueId(a.id ?? b.id)
  const title = titleAndDate(a.frontmatter)
  return (isBeforeRecord && title !== undefined && title === titleAndDate(b.frontmatter)) || undefined
}

/**
 * Of two files with one stem on one board, in the order of their folders. The Ouroboros runtime may give a new card the
 * stem and title of one that it has archived, so one with no record there is another card.
 */
export function isSecondCopy(first: Document, second: Document): boolean {
  return recordIn(second)?.id !== undefined && isSameCard(first, second) === true
}

/** Whether it still has the stem with which it got its record. A copy that starts another card has not. */
export function hasFirstStem(document: Document, stem: string): boolean {
  return recordIn(document)?.id?.startsWith(idOfStem(stem)) ?? false
}

/** What a card keeps when its file is renamed, surest first. */
export function traitsOf(document: Document): string[] {
  const { text, frontmatter } = document
  const id = recordIn(document)?.id
  const title = frontmatter && titleAndDate(frontmatter)
  return [...(isUniqueId(id) ? [id] : []), normalizedText(text), ...(title ? [title] : [])]
}

/** Of two cards with no id that got one stem, a merge has given one a number. Whether the numbered one is the card that was `before`. */
export function wasRenumbered(before: Document, atStem: Document, numbered: Document): boolean {
  const keeps = (name: string, { frontmatter }: Document): boolean =>
    frontmatter?.intendedValue(name) === before.frontmatter?.intendedValue(name)
  // `new` numbers a card too, but gives each card of one minute its own `created`.
  if (!keeps('created', numbered)) return false
  if (!keeps('created', atStem)) return true
  return keeps('title', numbered) && difference(before, numbered) < difference(before, atStem)
}

/** The stem that this one would be a numbered form of. */
export function unnumbered(stem: string): string | undefined {
  const at = stem.lastIndexOf('-')
  return at > 0 && /^\d+$/.test(stem.slice(at + 1)) ? stem.slice(0, at) : undefined
}

/** In lines. What a card has lost counts double: a card's edits mostly add to it. */
function difference(before: Document, after: Document): number {
  const [old, now] = [before, after].map(({ text }) => new Set(text.match(/\S.*/g))) as [Set<string>, Set<string>]
  return 2 * [...old].filter((line) => !now.has(line)).length + [...now].filter((line) => !old.has(line)).length
}

/** For the marker of a side that git has taken from another card. */
export function otherCardLabel(side: Side, stem: string): Hunk['labels'] {
  return { [side]: `${side}, an edit of ${stem}` }
}

export function otherCardIn(label: string): string | undefined {
  return OTHER_CARD.exec(label)?.[1]
}
