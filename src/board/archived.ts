// The few archived cards that are checked. The rest of the archive is not read.

import { LINK_KEYS } from '../card/known-fields.js'
import { cached, unique } from '../text/collect.js'
import { byCodeUnit } from '../text/words.js'
import type { Board } from './board.js'
import type { Card } from './card.js'
import { targetsOf } from './links.js'

/** Whether a card in the archive is not plainly finished. */
export function isUnsettled({ state, status }: Card): boolean {
  return state === 'conflicted' || (status !== 'done' && status !== 'cancelled')
}

/** The unsettled archived cards that active cards link to, each with those cards. */
export function linkedArchivedCards(board: Board): Map<Card, Card[]> {
  const linked = new Map<Card, Card[]>()
  if (!board.hasArchive) return linked
  for (const card of board.cards) {
    if (!card.active) continue
    for (const key of LINK_KEYS) {
      for (const stem of targetsOf(board, card, key)) {
        const [target] = board.cardsWith(stem)
        if (!target?.place.archived || !isUnsettled(target)) continue
        // Nothing waits for a parent, so another tracker's word for its status does no harm.
        if (key === 'parent_task' && !target.status && target.state !== 'conflicted') continue
        cached(linked, target, (): Card[] => []).push(card)
      }
    }
  }
  return linked
}

/** Those that are linked, those on which a merge has stopped, and the unsettled ones among `paths`. */
export function archivedCardsToCheck(board: Board, paths: readonly string[]): Card[] {
  if (!board.hasArchive) return []
  const at = (some: readonly string[]): Card[] => some.flatMap((path) => board.archivedCardAt(path) ?? [])
  const cards = unique([
    ...board.once(linkedArchivedCards).keys(),
    ...at(board.history.archivedInMerge()).filter(({ state }) => state === 'conflicted'),
    ...at(paths).filter((card) => card.state === 'conflicted' || (card.status && isUnsettled(card))),
  ])
  return cards.sort((a, b) => byCodeUnit(a.path, b.path))
}
