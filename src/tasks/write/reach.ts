// Which cards a change can give an issue, or relieve of one. A write checks those, and not the whole board.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { validLinksOf } from '../../board/links.js'
import { copyNamesOf, isCanonicalStem } from '../../board/names.js'
import { stemAt } from '../../board/places.js'
import { KNOWN_FIELDS, LINK_KEYS } from '../../card/known-fields.js'
import { mayHaveRelativeLink } from '../../card/markup.js'
import type { Selection } from '../../engine/check-board.js'
import { unnumbered } from '../../merge/identity.js'
import { hasOnlyOwnWrites } from '../../merge/misplaced-writes.js'
import { append, cached, type Group } from '../../text/collect.js'

const ordinary = new WeakMap<Card, boolean>()

/**
 * For the board both before and after a change to these paths, under the built-in rules. A card is left out if it is ordinary, and
 * no chain of links leads from it to one that is touched or is not ordinary. So a cycle is in or out as a whole.
 */
export function reachOf(board: Board, paths: readonly string[]): Selection {
  const touched = paths.map(stemAt)
  // A numbered card may be a second copy of the one without the number.
  const reached = new Set([...touched, ...touched.flatMap((stem) => unnumbered(stem) ?? [])])
  const linking = new Map<string, Group<string>>()
  for (const card of board.cards) {
    if (!cached(ordinary, card, isOrdinary)) reached.add(card.stem)
    for (const key of LINK_KEYS) {
      const stems = validLinksOf(board, card, key)
      if (stems) for (const stem of stems) append(linking, stem, card.stem)
      else reached.add(card.stem)
    }
  }
  for (const stem of reached) for (const other of linking.get(stem) ?? []) reached.add(other)
  return ({ stem, place }) => place.archived || !place.collection || reached.has(stem)
}

/** Whether the rules look at no other file for it than those that have its stem, and the cards that it links to. */
function isOrdinary(card: Card): boolean {
  const { state, stem, frontmatter, document } = card
  // Another key, or a map, may be meant as a link.
  const namesNoCard = (name: string): boolean =>
    KNOWN_FIELDS.has(name) && !String(frontmatter.boardValue(name)).startsWith('{')
  return (
    state === 'ok' &&
    frontmatter.isPlain &&
    frontmatter.boardValue('child_tasks') === undefined &&
    frontmatter.customNames.every(namesNoCard) &&
    isCanonicalStem(stem) &&
    copyNamesOf(stem).length === 0 &&
    hasOnlyOwnWrites(card) &&
    !mayHaveRelativeLink(document.text)
  )
}
