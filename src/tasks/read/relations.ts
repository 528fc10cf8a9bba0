// A card's dependencies, its parent and its children, as their authors meant them.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { linksOf, validLinksOf } from '../../board/links.js'
import type { LinkKey } from '../../card/format.js'
import { cached, type Group, groupBy, unique } from '../../text/collect.js'
import { archivedNear } from './archive.js'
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

/** Those, and the ones that its active ancestors have: all that must be done before it can start. */
export function blockersOf(board: Board, card: Card): string[] {
  const waiters = new Set([card])
  const waiter = (one: Card): Card | undefined => (waitsWithChildren(board, one).length > 0 ? one : undefined)
  for (const one of waiters) {
    const parent = parentOf(board, one)
    const above = parent && inherited(board, parent, board.once(waitingAncestors), waiter)
    if (above) waiters.add(above)
  }
  return unique([...waiters].flatMap((one) => (one === card ? waitsOn : waitsWithChildren)(board, one)))
}

const waitingAncestors = (): Map<Card, Card | undefined> => new Map()
const outerWaits = (): Map<Card, string[]> => new Map()

/** What its children wait on too. A parent often depends on its own children, and then nothing could ever start. */
export function waitsWithChildren(board: Board, card: Card): string[] {
  const isBelow = (stem: string): boolean =>
    board.cardsWith(stem).some((other) => [...ancestorsOf(board, other)].includes(card))
  return cached(board.once(outerWaits), card, () =>
    card.active ? waitsOn(board, card).filter((stem) => !isBelow(stem)) : [],
  )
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

const childrenInCollections = (board: Board): Map<string | undefined, Group<Card>> =>
  groupBy(board.cards, (card) => linkedStems(board, card, 'parent_task')[0])

/** Those in the collections. */
export function childrenOf(board: Board, card: Card): readonly Card[] {
  return board.once(childrenInCollections).get(card.stem) ?? []
}

export function activeChildrenOf(board: Board, card: Card): Card[] {
  return childrenOf(board, card).filter((child) => child.active)
}

/** Also those in the archive. */
export function allChildrenOf(board: Board, card: Card): Card[] {
  const isChild = (other: Card): boolean => linkedStems(board, other, 'parent_task')[0] === card.stem
  return [...childrenOf(board, card), ...archivedNear(board, card).filter(isChild)]
}

/** Its children are all finished, and it has no open item: what is left is for a person to accept it. */
export function awaitsAcceptance(board: Board, card: Card): boolean {
  const isStanding = card.type === 'ongoing' || card.frontmatter.intendedValue('cadence') !== undefined
  if (!card.active || isStanding || activeChildrenOf(board, card).length > 0) return false
  return allChildrenOf(board, card).length > 0 && bodyOf(card).checklist.every(({ done }) => done)
}

/** Its finished children or, where it has no child, its ticked items. */
export function progressOf(board: Board, card: Card): Progress | undefined {
  const children = allChildrenOf(board, card)
  const states =
    children.length > 0 ? children.map(({ active }) => !active) : bodyOf(card).checklist.map(({ done }) => done)
  return states.length > 0 ? { done: states.filter(Boolean).length, total: states.length } : undefined
}
