// Whether two files are one card. A card is its stem; these are the cases in which a stem is not enough.

import type { Side } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { normalizedText, titleAndDate } from '../engine/renames.js'
import type { Hunk } from './three-way.js'

/** For the markers around two cards that got one stem. */
export const TWO_CARDS = { theirs: 'theirs, another card' } as const

const OTHER_CARD = /^(?:ours|theirs), an edit of (.+)$/

/** What a card keeps when its file is renamed, surest first. */
export function traitsOf({ text, frontmatter }: Document): string[] {
  const title = frontmatter && titleAndDate(frontmatter)
  return [normalizedText(text), ...(title ? [title] : [])]
}

/** Of two cards that got one stem, a merge has given one a number. Whether the numbered one is the card that was `before`. */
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
  return /^(.+)-\d+$/.exec(stem)?.[1]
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
