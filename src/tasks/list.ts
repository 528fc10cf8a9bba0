import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { slugOf } from '../board/names.js'
import { STATUSES, type Status, TERMINAL_STATUSES } from '../card/format.js'
import { byCodeUnit } from '../text/words.js'
import { archivedCards } from './archive.js'
import type { ListQuery } from './contract.js'
import { findCard } from './find-card.js'
import type { Moment } from './moment.js'
import { priorityRank } from './priority.js'
import { isDue, isOpen, isReady, isStale, linkedStems, malformedCards } from './state.js'
import { chosenWord } from './values.js'

const DEFAULT_LIMIT = 30

export interface CardList {
  readonly board: Board
  readonly now: Moment
  /** How many match, of which `cards` are the first. */
  readonly total: number
  readonly cards: readonly Card[]
  readonly malformed: readonly Card[]
}

export function queryCards(board: Board, query: ListQuery, now: Moment): CardList {
  const { ready, due, stale, limit = DEFAULT_LIMIT } = query

  const statuses =
    query.status?.flatMap((list) => list.split(',')).map((word) => chosenWord('status', word, STATUSES)) ?? []
  const words = query.words?.flatMap((phrase) => folded(phrase).split(/\s+/)) ?? []
  const parent = query.parent === undefined ? undefined : findCard(board, query.parent).stem
  const matches = scopeOf(board, statuses, query.archived).filter(
    (card) =>
      (statuses.length === 0 || statuses.some((status) => status === card.status)) &&
      (!ready || isReady(board, card)) &&
      (!due || isDue(card, now)) &&
      (stale === undefined || isStale(card, now, stale)) &&
      (parent === undefined || linkedStems(board, card, 'parent_task').includes(parent)) &&
      hasWords(card, words),
  )
  return {
    board,
    now,
    total: matches.length,
    cards: inWorkOrder(matches).slice(0, limit),
    malformed: malformedCards(board),
  }
}

/** By priority, then oldest first. */
export function inWorkOrder(cards: readonly Card[]): Card[] {
  return cards
    .map((card) => ({ card, rank: priorityRank(card), created: creationKey(card) }))
    .sort((a, b) => a.rank - b.rank || byCodeUnit(a.created, b.created) || byCodeUnit(a.card.stem, b.card.stem))
    .map(({ card }) => card)
}

/** ISO dates and stems both sort by time. A stem has the minute too, so it serves where it has the same day. */
function creationKey({ stem, frontmatter }: Card): string {
  const created = frontmatter.intendedValue('created')
  return created === undefined || stem.startsWith(created) ? stem : created
}

/** Whoever asks for done or cancelled cards means the archive too, since that is where they go. */
function scopeOf(board: Board, statuses: readonly Status[], archived: boolean | undefined): Card[] {
  if (archived) return archivedCards(board)
  if (!TERMINAL_STATUSES.some((status) => statuses.includes(status))) return board.cards.filter(isOpen)
  return [
    ...board.cards.filter((card) => card.onBoard),
    ...archivedCards(board).filter(({ status }) => status === 'done' || status === 'cancelled'),
  ]
}

function folded(text: string): string {
  return text.normalize().toLowerCase()
}

function hasWords({ stem, frontmatter }: Card, words: readonly string[]): boolean {
  if (words.length === 0) return true
  const text = folded(
    `${slugOf(stem)}\n${frontmatter.intendedValue('title') ?? ''}\n${frontmatter.source.slice(frontmatter.bodyStart)}`,
  )
  return words.every((word) => text.includes(word))
}
