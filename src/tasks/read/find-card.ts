import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { stemsMeantBy, stemsNear } from '../../board/lookup.js'
import { slugOf, stemOf } from '../../board/names.js'
import { TaskLintError } from '../../errors.js'
import { groupBy, unique } from '../../text/collect.js'
import { nameOf } from '../../text/paths.js'
import { quoted, truncatedList } from '../../text/words.js'
import { archivedCards, isArchiveSmall } from './archive.js'
import { titleOf } from './attributes.js'
import { folded, hasInName, hasOldId, hasWords, wordsIn } from './search.js'

const MAX_CANDIDATES = 8

const bySlug = (board: Board): Map<string, Card[]> =>
  groupBy([...board.cards, ...board.rootCards], (card) => slugOf(card.stem))

/**
 * The one card that a name means. An active card wins over a finished one. A wrong guess costs a reader nothing, so
 * only they may name a card by any words in it.
 */
export function findCard(board: Board, name: string, purpose: 'read' | 'write' = 'write'): Card {
  const exact = cardsNamed(board, name)
  const doc = board.supportDocs.find((path) =>
    [stemOf(nameOf(path)), slugOf(stemOf(nameOf(path)))].includes(stemOf(nameOf(name))),
  )
  const [card, ...others] = exact.length > 0 ? exact : cardsMeant(board, name, doc ? 'id' : purpose)
  if (card && others.length === 0) return card
  if (card) {
    const nameOfOne = (one: Card, at: number): string =>
      exact.length > 0 || at >= MAX_CANDIDATES ? one.path : shortNameOf(board, one)
    const paths = [card, ...others].map(nameOfOne)
    throw new TaskLintError(
      'ambiguous',
      `${quoted(name)} names ${paths.length} cards: ${truncatedList(paths, MAX_CANDIDATES)}`,
    )
  }
  if (doc)
    throw new TaskLintError(
      'not-found',
      `${doc} is not a card; expected frontmatter with "kind: task", a type and a status`,
    )
  const near = candidatesFor(board, name)
  throw new TaskLintError(
    'not-found',
    `no card is named ${quoted(name)}${near.length > 0 ? `; did you mean ${truncatedList(near, MAX_CANDIDATES)}?` : ''}`,
  )
}

export function cardsNamed(board: Board, name: string): readonly Card[] {
  const path = stemOf(name.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''))
  const last = path.slice(path.lastIndexOf('/') + 1)
  const cards = withStem(board, last)
  if (last !== path && !name.includes('[')) return atPath(cards, path)
  if (cards.length > 0) return preferred(cards)
  // The archive is searched only when no other card has this slug.
  return preferred(board.once(bySlug).get(last) ?? stemsMeantBy(board, name).flatMap((stem) => board.cardsWith(stem)))
}

/** A short name that finds a card, and no other. */
export function shortNameOf(board: Board, card: Card): string {
  const slug = slugOf(card.stem)
  if (card.place.archived) {
    // Ruling out the rest of a large archive would cost more than the longer name does.
    const isOnly = isArchiveSmall(board) && cardsNamed(board, slug).every((other) => other === card)
    return isOnly ? slug : board.cardsWith(card.stem).length === 1 ? card.stem : card.path
  }
  return [slug, card.stem].find((name) => cardsNamed(board, name).every((other) => other === card)) ?? card.path
}

/** The first few cards by their shortest names, and a count of the rest. */
export function namesOf(board: Board, cards: readonly Card[], most: number): string {
  return truncatedList(
    cards.map((card, index) => (index < most ? shortNameOf(board, card) : '')),
    most,
  )
}

/** The same for links, some of which may be broken. */
export function namesOfStems(board: Board, stems: readonly string[], most: number): string {
  const nameFor = (stem: string): string => {
    const [card] = board.cardsWith(stem)
    return card ? shortNameOf(board, card) : stem
  }
  return truncatedList(
    stems.map((stem, index) => (index < most ? nameFor(stem) : '')),
    most,
  )
}

export function hasActiveSlug(board: Board, slug: string): boolean {
  return board.once(bySlug).has(slug)
}

/** By an imported card's old id; then by its title or the start of its slug; then by words. */
function cardsMeant(board: Board, name: string, reach: 'id' | 'write' | 'read'): readonly Card[] {
  const typed = folded(name.trim())
  const words = wordsIn([name])
  const tests: ((card: Card) => boolean)[] = [
    (card) => folded(titleOf(card).trim()) === typed,
    (card) => slugOf(card.stem).startsWith(typed),
    ...(reach === 'read' ? [hasInName, hasWords].map((has) => (card: Card) => has(card, words)) : []),
  ]
  const places = [() => board.cards, () => archivedCards(board)]
  const searches = [
    ...places.map((place) => () => place().filter((card) => hasOldId(card, typed))),
    ...(reach === 'id' ? [] : places.flatMap((place) => tests.map((test) => () => place().filter(test)))),
  ]
  for (const search of typed === '' ? [] : searches) {
    const found = search()
    if (found.length > 0) return preferred(found)
  }
  return []
}

function withStem(board: Board, stem: string): Card[] {
  return [...board.cardsWith(stem), ...board.rootCards.filter((card) => card.stem === stem)]
}

/** A path may start above the task root. The longest match wins, as `archive/one-shots/x` also ends in `one-shots/x`. */
function atPath(cards: readonly Card[], path: string): Card[] {
  const matches = cards.filter((card) => `/${path}`.endsWith(`/${stemOf(card.path)}`))
  return matches.sort((a, b) => b.path.length - a.path.length).slice(0, 1)
}

function preferred(cards: readonly Card[]): readonly Card[] {
  const tiers = [cards.filter((card) => card.active), cards.filter((card) => !card.place.archived)]
  return tiers.find((tier) => tier.length > 0) ?? cards
}

function candidatesFor(board: Board, name: string): string[] {
  const part = name.trim().toLowerCase().replace(/\s+/g, '-')
  const holding = part.length < 3 ? [] : board.cards.filter((card) => card.stem.includes(part))
  const near = stemsNear(board, name, 3).flatMap((stem) => board.cardsWith(stem))
  return unique([...holding, ...near].map((card) => shortNameOf(board, card)))
}
