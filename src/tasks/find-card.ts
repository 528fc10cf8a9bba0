import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { stemsMeantBy, stemsNear } from '../board/lookup.js'
import { slugOf, stemOf } from '../board/names.js'
import { TaskLintError } from '../errors.js'
import { groupBy, unique } from '../text/collect.js'
import { nameOf } from '../text/paths.js'
import { quoted, truncatedList } from '../text/words.js'
import { isArchiveSmall } from './archive.js'

const MAX_CANDIDATES = 8

const bySlug = (board: Board): Map<string, Card[]> =>
  groupBy([...board.cards, ...board.rootCards], (card) => slugOf(card.stem))

/** The one card that a stem, a slug or a path names. An active card wins over a finished one. */
export function findCard(board: Board, name: string): Card {
  const [card, ...others] = cardsNamed(board, name)
  if (card && others.length === 0) return card
  if (card) {
    const paths = [card, ...others].map((one) => one.path)
    throw new TaskLintError(
      'ambiguous',
      `${quoted(name)} names ${paths.length} cards: ${truncatedList(paths, MAX_CANDIDATES)}`,
    )
  }
  const doc = board.supportDocs.find((path) =>
    [stemOf(nameOf(path)), slugOf(stemOf(nameOf(path)))].includes(stemOf(nameOf(name))),
  )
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

export function hasActiveSlug(board: Board, slug: string): boolean {
  return board.once(bySlug).has(slug)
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
