import type { Card } from '../board/card.js'
import type { Link } from '../board/links.js'
import { changeEntries, type NewValue, setField } from '../card/edit.js'
import type { Fix } from '../engine/issue.js'
import { spliceEdits } from '../snapshot/edits.js'
import { groupBy } from '../text/collect.js'
import type { Splice } from '../text/splice.js'

/** A fix inside one card. */
export function editCard(card: Card, title: string, splices: () => Splice | readonly Splice[]): Fix {
  return { title, edits: () => spliceEdits(card.path, splices()) }
}

export function setValue(card: Card, key: string, value: NewValue, title = `Set ${key} to ${value}`): Fix {
  return editCard(card, title, () => setField(card.frontmatter, key, value))
}

/** Points some of a card's links at other stems, or removes those that `stemFor` gives null. */
export function relink(card: Card, links: readonly Link[], stemFor: (link: Link) => string | null): Splice[] {
  return [...groupBy(links, (link) => link.field)].flatMap(([field, inField]) =>
    changeEntries(card.frontmatter, field, new Map(inField.map((link) => [link.entry, stemFor(link)]))),
  )
}
