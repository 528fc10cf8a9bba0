// The cards of earlier imports, and which task each one came from.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { slugOf } from '../board/names.js'
import { slugFor } from '../tasks/write/new-stem.js'
import { groupBy, unique } from '../text/collect.js'
import { idKey } from './formats.js'

export interface EarlierCard {
  readonly card: Card
  readonly format: string
  readonly id: string
}

/** What a task is known again by. */
export interface Identity {
  readonly id: string
  readonly title: string
  readonly created?: string | undefined
  readonly labels?: readonly string[] | undefined
}

const SOURCE = /^([a-z]+):(.+)$/i

/** It reads the whole archive: a card may have been finished since. */
export function earlierCards(board: Board): EarlierCard[] {
  const archived = unique(board.archivedStems()).flatMap((stem) => board.cardsWith(stem))
  return unique([...board.cards, ...board.rootCards, ...archived]).flatMap((card) => {
    const [, format, id] = SOURCE.exec(card.frontmatter.intendedValue('source') ?? '') ?? []
    return format && id ? { card, format: format.toLowerCase(), id } : []
  })
}

/**
 * The card of each task that has one. An id does not settle it: tools give one out twice, and two projects both have a
 * task 1. So tasks and cards of one id pair up by what else they share, and a card serves one task.
 */
export function matchEarlier<Task extends Identity>(
  board: Board,
  format: string,
  tasks: readonly Task[],
): Map<Task, Card> {
  const free = new Set(board.once(earlierCards).filter((earlier) => earlier.format === format))
  const matches = new Map<Task, Card>()
  const pairBy = (ofTask: (task: Task) => string | undefined, ofCard: (card: Card) => string | undefined): void => {
    const waiting = groupBy([...free].reverse(), ({ id, card }) => `${idKey(format, id)}\n${ofCard(card)}`)
    for (const task of free.size > 0 ? tasks : []) {
      const shared = matches.has(task) ? undefined : ofTask(task)
      const earlier = shared === undefined ? undefined : waiting.get(`${idKey(format, task.id)}\n${shared}`)?.pop()
      if (earlier && free.delete(earlier)) matches.set(task, earlier.card)
    }
  }
  const titleOf = (card: Card): string | undefined => card.frontmatter.intendedValue('title')
  const dayIn = (date: string | undefined): string | undefined => /^\d{4}-\d\d-\d\d/.exec(date ?? '')?.[0]
  const labelsOf = ({ frontmatter }: Card): string => String(frontmatter.boardValue('labels') ?? '')
  const unnumbered = (slug: string): string => slug.replace(/(?:-\d+)+$/, '')
  pairBy(
    (task) => `${task.title}\n${task.labels ?? ''}`,
    (card) => `${titleOf(card)}\n${labelsOf(card)}`,
  )
  pairBy((task) => task.title, titleOf)
  // A card keeps its slug when it gets another title.
  pairBy(
    (task) => unnumbered(slugFor(task.title)),
    (card) => unnumbered(slugOf(card.stem)),
  )
  pairBy(
    (task) => dayIn(task.created),
    (card) => dayIn(card.frontmatter.intendedValue('created')),
  )
  pairBy(
    (task) => (dayIn(task.created) ? undefined : ''),
    () => '',
  )
  return matches
}
