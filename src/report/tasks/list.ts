import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { namesOf } from '../../tasks/read/find-card.js'
import type { TaskView } from '../../tasks/state.js'
import type { Remark } from '../../tasks/write/values.js'
import { plural } from '../../text/words.js'
import type { Call } from '../calls.js'
import { type OutputContext, printableText } from '../output.js'
import { cardLine, remarkLines } from './card-line.js'

export interface CardList {
  readonly view: TaskView
  /** How many match, of which `cards` are the first. */
  readonly total: number
  readonly cards: readonly Card[]
  /** Above 0 only in a tree. */
  readonly depths: ReadonlyMap<Card, number>
  readonly isFiltered: boolean
  /** How many archived cards match a search that found no active one. */
  readonly inArchive: number
  readonly malformed: readonly Card[]
  readonly remarks: readonly Remark[]
}

export function listText(list: CardList, output: OutputContext, search: Call): string {
  const { view, cards, total, depths, isFiltered, inArchive, malformed } = list
  const rest = total > cards.length && `${cards.length} of ${plural(total, 'card')}; narrow it, or raise the limit`
  const none = !isFiltered
    ? 'no active cards'
    : inArchive === 0
      ? 'no card matches'
      : `no active card matches; ${plural(inArchive, 'archived card')} ${inArchive === 1 ? 'does' : 'do'}: ${output.command({ ...search, archived: true })}`
  return printableText([
    ...cards.map((card) => '  '.repeat(depths.get(card) ?? 0) + cardLine(view, card)),
    rest || (total > 0 ? plural(total, 'card') : none),
    ...remarkLines(list.remarks, output),
    malformed.length > 0 && malformedLine(view.board, malformed, 3),
    malformed.length > 0 && `next: ${output.command({ command: 'lint' })}`,
    !isFiltered && total + malformed.length === 0 && `next: ${output.command({ command: 'new', title: 'TITLE' })}`,
  ])
}

export function malformedLine(board: Board, malformed: readonly Card[], most: number): string {
  return `${plural(malformed.length, 'malformed card')} not on the board${most > 0 ? `: ${namesOf(board, malformed, most)}` : ''}`
}
