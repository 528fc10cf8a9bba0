// The cards that a merge has lost, though neither side had deleted them.

import type { Board } from '../board/board.js'
import { CARD_FOLDERS, cardAt, cardPathsOf, isCardPath, stemAt } from '../board/places.js'
import type { Side } from '../card/conflicts.js'
import { TRASH } from '../card/format.js'
import { findRenames, normalizedText } from '../engine/renames.js'
import type { LostCard } from '../engine/rule.js'
import { kindOf } from '../snapshot/snapshot.js'
import { isWithin, join, nameOf } from '../text/paths.js'
import { mergeBoards } from './board.js'
import { type Files, isSameFile } from './files.js'
import type { Merge } from './misplaced.js'
import { mapThree, opposite, SIDES } from './three-way.js'

export function findDropped(merge: Merge, board: Board): LostCard[] {
  return [...missingCards(merge, board), ...SIDES.flatMap((side) => trashedEdits(merge, board, side))]
}

/** Each as `editor` had it. */
function trashedEdits(merge: Merge, board: Board, editor: Side): LostCard[] {
  const mover = merge[opposite(editor)]
  const trashed = [...mover.keys()].filter((path) => isWithin(path, TRASH) && !merge.base.has(path))
  const byName = new Map(trashed.map((path) => [nameOf(path), path]))
  return [...merge.base].flatMap(([path, before]) => {
    const place = (isCardPath(path) && byName.get(nameOf(path))) || join(TRASH, path)
    const [moved, edited] = [mover.get(place), merge[editor].get(path)]
    if (!moved || !edited || mover.has(path) || isSameFile(before, edited) || board.has(stemAt(path))) return []
    const [card, now] = [cardAt(path, edited.read()), kindOf(board.snapshot, place) && board.snapshot.read(place)]
    const { text } = moved.read()
    return card && now && normalizedText(now.text) !== normalizedText(text)
      ? { card, path, trashed: { path: place, text } }
      : []
  })
}

/** Each as the merge should have left it. */
function missingCards(merge: Merge, board: Board): LostCard[] {
  const stemsIn = (files: Files): Set<string> => new Set([...files.keys()].filter(isCardPath).map(stemAt))
  const { base, ours, theirs } = mapThree(merge, stemsIn)
  const committed = stemsIn(merge.result ?? new Map())
  const isSomewhere = (stem: string): boolean =>
    committed.has(stem) ||
    cardPathsOf(stem).some((path) => kindOf(board.snapshot, path) || kindOf(board.snapshot, `${TRASH}/${path}`))
  const isWanted = (stem: string): boolean => !base.has(stem) || (ours.has(stem) && theirs.has(stem))
  const missing = new Set([...ours, ...theirs].filter((stem) => isWanted(stem) && !isSomewhere(stem)))
  if (missing.size === 0) return []

  const { files } = mergeBoards(merge, { keeper: 'ours', sharedVersions: merge.sharedVersions ?? (() => new Map()) })
  const cards = [...missing].flatMap(cardPathsOf).flatMap((path) => cardAt(path, files.get(path)?.read()) ?? [])
  // Whoever resolved the merge may have renamed one.
  const newCards = CARD_FOLDERS.flatMap((folder) =>
    Array.from(board.snapshot.list(folder).keys(), (name) => `${folder}/${name}`),
  ).flatMap((path) => (ours.has(stemAt(path)) || theirs.has(stemAt(path)) ? [] : board.cardsWith(stemAt(path))))
  const renamed = findRenames(cards, newCards)
  return cards.flatMap((card) => (renamed.has(card.path) ? [] : { card, path: card.path, isDropped: true }))
}
