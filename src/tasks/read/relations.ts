// A card's dependencies, its parent and its children, as their authors meant them.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { linksOf, validLinksOf } from '../../board/links.js'
import type { LinkKey } from '../../card/format.js'
import { type Group, groupBy } from '../../text/collect.js'
import { archivedChildren, isArchiveSmall } from './archive.js'
import { bodyOf } from './attributes.js'

export interface Progress {
  readonly done: number
  readonly total: number
}

/** The stems that a card's author meant under a key. A link that names no card stays as it was written. */
export function linkedStems(board: Board, card: Card, key: LinkKey): readonly string[] {
  return validLinksOf(board, card, key) ?? linksOf(board, card, key).map((link) => link.target ?? link.text)
}

/** The dependencies that are not done. */
export function waitsOn(board: Board, card: Card): string[] {
  return linkedStems(board, card, 'depends_on').filter((stem) => !isDone(board, stem))
}

/** With conflict markers, the status that is read is only one side's. */
export function isDone(board: Board, stem: string): boolean {
  const [card] = board.cardsWith(stem)
  return card?.status === 'done' && card.state !== 'conflicted'
}

export function parentOf(board: Board, card: Card): Card | undefined {
  const [stem] = linkedStems(board, card, 'parent_task')
  return stem === undefined ? undefined : board.cardsWith(stem)[0]
}

/** Nearest first. It ends where a cycle would repeat. */
export function* ancestorsOf(board: Board, card: Card): Generator<Card> {
  const seen = new Set([card])
  for (let above = parentOf(board, card); above && !seen.has(above); above = parentOf(board, above)) {
    seen.add(above)
    yield above
  }
}

/**
 * What a card gets from the nearest of itself and its ancestors that has something. Each answer is kept in `known`,
 * so a long chain is walked once.
 */
export function inherited<Value>(
  board: Board,
  card: Card,
  known: Map<Card, Value | undefined>,
  own: (card: Card) => Value | undefined,
): Value | undefined {
  const walked: Card[] = []
  let value: Value | undefined
  for (let at: Card | undefined = card; at && value === undefined; at = parentOf(board, at)) {
    if (known.has(at)) {
      value = known.get(at)
      break
    }
    known.set(at, undefined)
    walked.push(at)
    value = own(at)
  }
  for (const one of walked) known.set(one, value)
  return value
}

const byParent = (board: Board, cards: readonly Card[]): Map<string | undefined, Group<Card>> =>
  groupBy(cards, (card) => linkedStems(board, card, 'parent_task')[0])
const childrenInCollections = (board: Board): Map<string | undefined, Group<Card>> => byParent(board, board.cards)
const childrenInArchive = (board: Board): Map<string | undefined, Group<Card>> =>
  byParent(board, archivedChildren(board))

/** Those in the collections. */
export function childrenOf(board: Board, card: Card): readonly Card[] {
  return board.once(childrenInCollections).get(card.stem) ?? []
}

export function activeChildrenOf(board: Board, card: Card): Card[] {
  return childrenOf(board, card).filter((child) => child.active)
}

/** A large archive is read only for a card that is known to have children. */
export function searchesArchiveFor(board: Board, card: Card): boolean {
  return isArchiveSmall(board) || childrenOf(board, card).length > 0
}

/** Its finished children or, where it has no child, its ticked items. */
export function progressOf(board: Board, card: Card): Progress | undefined {
  const archived = searchesArchiveFor(board, card) ? (board.once(childrenInArchive).get(card.stem) ?? []) : []
  const children = [...childrenOf(board, card), ...archived]
  const states =
    children.length > 0 ? children.map(({ active }) => !active) : bodyOf(card).checklist.map(({ done }) => done)
  return states.length > 0 ? { done: states.filter(Boolean).length, total: states.length } : undefined
}
