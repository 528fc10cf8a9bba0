import type { Card } from '../board/card.js'
import type { Link } from '../board/links.js'
import { changeEntries } from '../card/edit.js'
import { groupBy } from '../text/collect.js'
import type { Splice } from '../text/splice.js'

/** Points some of a card's links at other stems, or removes those that `stemFor` gives null. */
export function relink(card: Card, links: readonly Link[], stemFor: (link: Link) => string | null): Splice[] {
  return [...groupBy(links, (link) => link.field)].flatMap(([field, inField]) =>
    changeEntries(card.frontmatter, field, new Map(inField.map((link) => [link.entry, stemFor(link)]))),
  )
}
