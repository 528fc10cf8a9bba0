// The cards that exist only in another worktree or on another branch.

import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { withFiles } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { cardsNamed, findCard } from './read/find-card.js'
import type { TaskView } from './state.js'

const boards = new WeakMap<Board, Board>()

export function isOnlyElsewhere({ elsewhere }: TaskView, card: Card): boolean {
  return elsewhere.get(card.stem)?.isOnlyThere ?? false
}

/** The view with those cards on its board. It is for them alone: they hold back no card of ours. */
export function withCardsMadeElsewhere<View extends TaskView>(view: View): View {
  const wider = (board: Board): Board => {
    const cards = [...view.elsewhere.values()].flatMap((one) => (one.isOnlyThere && one.card()) || [])
    const files = new Map(cards.map(({ path, document }) => [path, document]))
    return files.size === 0 ? board : new Board(withFiles(board.snapshot, files), board.config, board.today)
  }
  return { ...view, board: cached(boards, view.board, wider) }
}

/** The view in which a card's links are read. */
export function viewFor<View extends TaskView>(view: View, card: Card): View {
  return isOnlyElsewhere(view, card) ? withCardsMadeElsewhere(view) : view
}

/** As `findCard`, but it also finds those cards. */
export function findCardAnywhere(view: TaskView, name: string, purpose: 'read' | 'write'): Card {
  const isHere = cardsNamed(view.board, name).length > 0
  const { board } = isHere ? view : withCardsMadeElsewhere(view)
  const card = findCard(board, name, purpose)
  return board === view.board || isOnlyElsewhere(view, card) ? card : findCard(view.board, card.path)
}
