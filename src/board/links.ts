import type { Field } from '../card/field.js'
import type { LinkKey } from '../card/format.js'
import type { Entry } from '../card/meaning.js'
import type { Board } from './board.js'
import type { Card } from './card.js'
import { isOnlyName, stemsMeantBy } from './lookup.js'

export type StemKey = LinkKey | 'child_tasks'

/** One mention of a card in another's frontmatter. */
export interface Link {
  readonly field: Field
  readonly entry: Entry
  readonly text: string
  /** The one stem that it can mean. The link is whole only when this equals `text`. */
  readonly target: string | undefined
}

const NO_LINKS: readonly Link[] = []

export function linksIn(board: Board, card: Card, field: Field): readonly Link[] {
  if (field.isEmpty) return NO_LINKS
  return field.meaning.entries.map((entry) => {
    const text = entry.literal !== undefined && board.has(entry.literal) ? entry.literal : entry.text
    if (board.has(text)) return { field, entry, text, target: text }
    const [only, another] = stemsMeantBy(board, text)
    return {
      field,
      entry,
      text,
      target: another === undefined && only !== card.stem && isOnlyName(text) ? only : undefined,
    }
  })
}

/** The links that a card's author meant under a key, however it is spelt. A repeated key counts once, as its last. */
export function linksOf(board: Board, card: Card, key: StemKey): readonly Link[] {
  const { frontmatter } = card
  const counted = frontmatter.field(key)
  if (!counted || counted.isEmpty) return NO_LINKS
  const fields = frontmatter.named(key).filter((field) => field === counted || !field.visible)
  return fields.flatMap((field) => linksIn(board, card, field))
}

/** The stems that a card links to under a key, if none of those links needs mending. Far cheaper than `linksOf`. */
export function validLinksOf(board: Board, card: Card, key: LinkKey): readonly string[] | undefined {
  const stems = card.plainLinks[key]
  return stems?.length === 0 || stems?.every((stem) => board.has(stem)) ? stems : undefined
}

/** The stems that a card's links under a key can only mean. */
export function targetsOf(board: Board, card: Card, key: LinkKey): readonly string[] {
  return validLinksOf(board, card, key) ?? linksOf(board, card, key).flatMap((link) => link.target ?? [])
}
