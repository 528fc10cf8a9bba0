// How the open work stands, for a report.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { groupBy } from '../../text/collect.js'
import { byCodeUnit } from '../../text/words.js'
import { deadlineStart } from '../moment.js'
import { isOpen, isOverdue, nextDueTime, type TaskView, waitsForPerson } from '../state.js'
import { archivedCards } from './archive.js'
import { inWorkOrder } from './order.js'
import { allChildrenOf, type Progress, progressOf } from './relations.js'

const MAX_DUE = 10

export interface Standing {
  readonly inProgress: readonly Card[]
  /** For an answer or a review, or blocked. */
  readonly waiting: readonly Card[]
  readonly overdue: readonly Card[]
  /** The nearest deadlines and runs. */
  readonly dueNext: readonly { readonly card: Card; readonly time: number }[]
  /** The open cards that have children. */
  readonly parents: readonly ({ readonly card: Card } & Progress)[]
  readonly milestones: readonly ({ readonly name: string } & Progress)[]
}

/** A milestone is told while it has an open card, or one among `finished`. */
export function standingOf({ board, now }: TaskView, finished: readonly Card[]): Standing {
  const open = inWorkOrder(board, board.cards.filter(isOpen))
  const due = open.flatMap((card) => {
    const nextRun = card.status === 'paused' ? undefined : nextDueTime(card)
    const time = Math.min(deadlineStart(card) ?? Infinity, nextRun ?? Infinity)
    return isOverdue(card, now) || Number.isNaN(new Date(time).getTime()) ? [] : { card, time }
  })
  return {
    inProgress: open.filter(({ status }) => status === 'processing'),
    waiting: open.filter((card) => waitsForPerson(card) || card.status === 'blocked'),
    overdue: open.filter((card) => isOverdue(card, now)),
    dueNext: due.sort((a, b) => a.time - b.time).slice(0, MAX_DUE),
    parents: open.flatMap((card) => {
      const progress = allChildrenOf(board, card).length > 0 && progressOf(board, card)
      return progress ? { card, ...progress } : []
    }),
    milestones: milestonesOf(board, [...open, ...finished]),
  }
}

function milestonesOf(board: Board, current: readonly Card[]): Standing['milestones'] {
  const milestoneOf = ({ frontmatter }: Card): string | undefined => frontmatter.intendedValue('milestone')
  const names = new Set(current.flatMap((card) => milestoneOf(card) ?? []))
  if (names.size === 0) return []
  const byName = groupBy([...board.cards.filter(({ onBoard }) => onBoard), ...archivedCards(board)], milestoneOf)
  return [...names].sort(byCodeUnit).map((name) => {
    const cards: readonly Card[] = byName.get(name) ?? []
    return { name, done: cards.filter(({ active }) => !active).length, total: cards.length }
  })
}
