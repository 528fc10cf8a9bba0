// Whether an agent can start on a card now.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import type { Place } from '../../view/source.js'
import type { CardConflict } from '../contract.js'
import { hasSchedule, isScheduleDue, type TaskView } from '../state.js'
import { conflictsOf, unmergedDependencies, whereDamaged } from './elsewhere.js'
import {
  activeChildrenOf,
  ancestorsOf,
  inherited,
  linkedStems,
  parentOf,
  waitsOn,
  waitsWithChildren,
} from './relations.js'

/** The first thing that keeps a card from being ready. */
export type Obstacle =
  | { readonly kind: 'off-board' | 'markers' | 'status' | 'schedule' }
  | { readonly kind: 'conflict'; readonly conflict: CardConflict }
  | { readonly kind: 'unmerged'; readonly card: Card; readonly place: Place }
  | { readonly kind: 'damaged'; readonly place: Place }
  | { readonly kind: 'reason'; readonly reason: string }
  | { readonly kind: 'dependencies'; readonly stems: readonly string[] }
  | { readonly kind: 'children'; readonly children: readonly Card[] }
  | { readonly kind: 'ancestor'; readonly ancestor: Card }

export function isReady(view: TaskView, card: Card): boolean {
  return obstacleOf(view, card) === undefined
}

export function obstacleOf(view: TaskView, card: Card): Obstacle | undefined {
  const [conflict] = card.active ? conflictsOf(card) : []
  if (conflict) return { kind: 'conflict', conflict }
  return obstacleOnBoard(view.board, card) ?? obstacleInView(view, card)
}

/** For a card that is claimed all the same: those that have nothing to do with its own status. */
export function obstacleToStarting(view: TaskView, card: Card): Obstacle | undefined {
  return obstacleInLinks(view.board, card) ?? obstacleInView(view, card)
}

function obstacleInView(view: TaskView, card: Card): Obstacle | undefined {
  return scheduleObstacle(view, card) ?? unmergedObstacle(view, card) ?? damageObstacle(view, card)
}

/** The file that cannot be read may hold a claim. */
function damageObstacle(view: TaskView, card: Card): Obstacle | undefined {
  const place = whereDamaged(view, card)
  return place && { kind: 'damaged', place }
}

/** What a card or one above it depends on is done, but this checkout does not have that work. */
function unmergedObstacle(view: TaskView, card: Card): Obstacle | undefined {
  const { board, merged } = view
  if (merged.size === 0) return undefined
  const own = (one: Card): Obstacle | undefined => {
    const isBelow = (other: Card): boolean => [...ancestorsOf(board, other)].includes(one)
    const unmerged = unmergedDependencies(view, linkedStems(board, one, 'depends_on'))
    const first = unmerged.find((dependency) => one === card || !isBelow(dependency.card))
    return first && { kind: 'unmerged', ...first }
  }
  const parent = parentOf(board, card)
  return own(card) ?? (parent && inherited(board, parent, board.once(unmergedAbove), own))
}

const unmergedAbove = (): Map<Card, Obstacle | undefined> => new Map()

function scheduleObstacle({ now }: TaskView, card: Card): Obstacle | undefined {
  return hasSchedule(card) && !isScheduleDue(card, now) ? { kind: 'schedule' } : undefined
}

/** Of those that the cards alone decide, whatever the time. */
export function obstacleOnBoard(board: Board, card: Card): Obstacle | undefined {
  if (!card.onBoard) return { kind: card.place.archived ? 'status' : 'off-board' }
  if (card.state === 'conflicted') return { kind: 'markers' }
  const reason = reasonOf(card)
  if (reason !== undefined) return { kind: 'reason', reason }
  const mayStart =
    card.status === 'drafting' || (card.status === 'blocked' && linkedStems(board, card, 'depends_on').length > 0)
  return mayStart ? obstacleInLinks(board, card) : { kind: 'status' }
}

function obstacleInLinks(board: Board, card: Card): Obstacle | undefined {
  const stems = waitsOn(board, card)
  if (stems.length > 0) return { kind: 'dependencies', stems }
  const children = activeChildrenOf(board, card)
  if (children.length > 0) return { kind: 'children', children }
  const parent = parentOf(board, card)
  const holder = (one: Card): Card | undefined => (holdsBackChildren(board, one) ? one : undefined)
  const ancestor = parent && inherited(board, parent, board.once(holders), holder)
  return ancestor && { kind: 'ancestor', ancestor }
}

/** Why it is blocked, if it says. */
export function reasonOf({ status, frontmatter }: Card): string | undefined {
  return status === 'blocked' ? frontmatter.intendedValue('reason') : undefined
}

const holders = (): Map<Card, Card | undefined> => new Map()

function holdsBackChildren(board: Board, card: Card): boolean {
  if (!card.active) return false
  if (card.status === 'paused' || reasonOf(card) !== undefined) return true
  return waitsOn(board, card).length > 0 ? waitsWithChildren(board, card).length > 0 : card.status === 'blocked'
}
