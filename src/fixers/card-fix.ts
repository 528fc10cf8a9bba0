import type { Card } from '../board/card.js'
import type { Link } from '../board/links.js'
import { changeEntries, type NewValue, setField } from '../card/edit.js'
import type { Fix } from '../engine/issue.js'
import { optionKey } from '../engine/option-keys.js'
import { spliceEdits } from '../snapshot/edits.js'
import { groupBy } from '../text/collect.js'
import type { Splice } from '../text/splice.js'

/** A fix inside one card. */
export function editCard(card: Card, key: string, title: string, splices: () => Splice | readonly Splice[]): Fix {
  return { key, title, edits: () => spliceEdits(card.path, splices()) }
}

export function setValue(card: Card, name: string, value: NewValue, title = `Set ${name} to ${value}`): Fix {
  const key = value === null || value.length === 0 ? 'clear' : optionKey('set', String(value))
  return editCard(card, key, title, () => setField(card.frontmatter, name, value))
}

/** Points some of a card's links at other stems, or removes those that `stemFor` gives null. */
export function relink(card: Card, links: readonly Link[], stemFor: (link: Link) => string | null): Splice[] {
  return [...groupBy(links, (link) => link.field)].flatMap(([field, inField]) =>
    changeEntries(card.frontmatter, field, new Map(inField.map((link) => [link.entry, stemFor(link)]))),
  )
}
