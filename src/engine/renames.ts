import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { slugOf, stampOf } from '../board/names.js'
import { groupBy } from '../text/collect.js'

const plain = (text: string): string => text.replaceAll('\r\n', '\n').trim()

/** What a card keeps through a rename, surest first. git's own detection cannot see untracked files. */
const TRAITS: readonly ((card: Card) => string | undefined)[] = [
  (card) => card.stem,
  (card) => plain(card.document.text),
  ({ frontmatter }) =>
    frontmatter.intendedValue('title') &&
    `${frontmatter.intendedValue('title')}\n${frontmatter.intendedValue('created')}`,
  (card) => stampOf(card.stem),
  (card) => slugOf(card.stem),
  (card) => plain(card.document.text.slice(card.frontmatter.bodyStart)),
]

/** Old path to new path, for the cards that were renamed or moved. */
export function findRenames(before: Board, after: Board): Map<string, string> {
  const renames = new Map<string, string>()
  const gone = onlyIn(before, after)
  const come = onlyIn(after, before)
  for (const traitOf of TRAITS) {
    const arrivals = groupBy(come, traitOf)
    for (const [trait, departures] of groupBy(gone, traitOf)) {
      for (const [index, from] of departures.entries()) {
        const to = trait ? arrivals.get(trait)?.[index] : undefined
        if (!to) break
        renames.set(from.path, to.path)
        gone.delete(from)
        come.delete(to)
      }
    }
  }
  return renames
}

function onlyIn(board: Board, other: Board): Set<Card> {
  const cardsOf = ({ rootCards, cards }: Board): Card[] => [...rootCards, ...cards]
  const paths = new Set(cardsOf(other).map((card) => card.path))
  return new Set(cardsOf(board).filter((card) => !paths.has(card.path)))
}
