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
  /** The one stem that it can mean. The link is valid only when this equals `text`. */
  readonly target: string | undefined
}

const NO_LINKS: readonly Link[] = []

export function linksIn(board: Board, card: Card, field: Field): readonly Link[] {
  return field.isEmpty ? NO_LINKS : linksFrom(board, card, field, field.meaning.entries)
}

/** The links that some entries of a field make. */
export function linksFrom(board: Board, card: Card, field: Field, entries: readonly Entry[]): Link[] {
  return entries
    .flatMap((entry) => splitAtCommas(board, entry))
    .map((entry) => {
      const text = entry.literal !== undefined && board.has(entry.literal) ? entry.literal : entry.text
      if (board.has(text)) return { field, entry, text, target: text }
      const [only, another] = stemsMeantBy(board, text)
      const isCertain = another === undefined && only !== card.stem && isOnlyName(text)
      return { field, entry, text, target: isCertain ? only : undefined }
    })
}

/** A stem may have a comma. So a list item is several names only if one of them means a card, and the whole does not. */
function splitAtCommas(board: Board, entry: Entry): readonly Entry[] {
  const { parts, line } = entry
  const meansCard = ({ text }: Entry): boolean => stemsMeantBy(board, text).length > 0
  if (!parts || board.has(entry.text)) return [entry]
  // Only the last name of a path is looked up, so a list of paths would pass for one.
  if (!/[/\\]/.test(entry.text) && meansCard(entry)) return [entry]
  return !line || parts.some(meansCard) ? parts : [entry]
}

/** The links that a card's author meant under a key, however it is spelled. A repeated key counts once, as its last. */
export function linksOf(board: Board, card: Card, key: StemKey): readonly Link[] {
  const { frontmatter } = card
  const counted = frontmatter.field(key)
  if (!counted || counted.isEmpty) return NO_LINKS
  const fields = frontmatter.named(key).filter((field) => field === counted || !field.visible)
  return fields.flatMap((field) => linksIn(board, card, field))
}

/** The stems that a card links to under a key, if none of those links needs a fix. Far cheaper than `linksOf`. */
export function validLinksOf(board: Board, card: Card, key: LinkKey): readonly string[] | undefined {
  const stems = card.plainLinks[key]
  return stems?.length === 0 || stems?.every((stem) => board.has(stem)) ? stems : undefined
}

/** The stems that a card's links under a key can only mean. */
export function targetsOf(board: Board, card: Card, key: LinkKey): readonly string[] {
  return validLinksOf(board, card, key) ?? linksOf(board, card, key).flatMap((link) => link.target ?? [])
}
