import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import type { ListQuery } from '../../tasks/contract.js'
import { shortNameOf } from '../../tasks/find-card.js'
import type { CardList } from '../../tasks/list.js'
import { isDue, isReady, waitsOn } from '../../tasks/state.js'
import { plural, shortened, truncatedList } from '../../text/words.js'
import { type OutputContext, printableText } from '../output.js'
import { titleOf } from './json.js'

const MAX_TITLE = 80
/** A longer name pushes its own line out, and not every other. */
const MAX_PADDED = 28

export function listText(list: CardList, query: ListQuery, output: OutputContext): string {
  const { board, cards, total, malformed } = list
  const names = cards.map((card) => shortNameOf(board, card))
  const width = output.usesTools ? 0 : Math.min(MAX_PADDED, Math.max(0, ...names.map((name) => name.length)))
  const rest = total > cards.length && `${cards.length} of ${plural(total, 'card')}; narrow it, or raise the limit`
  const isWholeBoard = Object.values(query).every(
    (value) => value === undefined || (Array.isArray(value) && value.length === 0),
  )
  const isEmptyBoard = isWholeBoard && total === 0 && malformed.length === 0
  return printableText([
    ...cards.map(
      (card, index) =>
        `${names[index]?.padEnd(width)}  ${shortened(titleOf(card), MAX_TITLE)} [${tagsOf(list, card).join('; ')}]`,
    ),
    rest || (total > 0 ? plural(total, 'card') : isWholeBoard ? 'no active cards' : 'no card matches'),
    malformed.length > 0 && malformedLine(board, malformed, 3),
    malformed.length > 0 && `next: ${output.command({ command: 'lint' })}`,
    isEmptyBoard && `next: ${output.command({ command: 'new', title: 'TITLE' })}`,
  ])
}

export function malformedLine(board: Board, malformed: readonly Card[], most: number): string {
  return `${plural(malformed.length, 'malformed card')} not on the board${most > 0 ? `: ${namesOf(board, malformed, most)}` : ''}`
}

/** The first few cards by their shortest names, and a count of the rest. */
export function namesOf(board: Board, cards: readonly Card[], most: number): string {
  return truncatedList(
    cards.map((card, index) => (index < most ? shortNameOf(board, card) : '')),
    most,
  )
}

/** Its status, and what else decides whether to take it up. */
export function tagsOf({ board, now }: Pick<CardList, 'board' | 'now'>, card: Card): string[] {
  const priority = card.frontmatter.intendedValue('priority')
  const waiting = card.active ? waitsOn(board, card) : []
  const name = (stem: string): string => {
    const [other] = board.cardsWith(stem)
    return other ? shortNameOf(board, other) : stem
  }
  return [
    card.status ?? 'no valid status',
    priority && shortened(priority, 20),
    card.type === 'ongoing' && 'ongoing',
    isReady(board, card) && 'ready',
    isDue(card, now) && 'due',
    waiting.length > 0 && `waits on ${truncatedList(waiting.map(name))}`,
  ].filter((tag) => typeof tag === 'string')
}
