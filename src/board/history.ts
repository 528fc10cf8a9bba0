// What the journal and git know of a board's past. A healthy board never asks.

import type { Document } from '../card/document.js'
import { COLLECTIONS, oneOf, TYPES } from '../card/format.js'
import { folderOf, nameOf } from '../text/paths.js'
import { nearMiss } from '../text/words.js'
import type { Board } from './board.js'
import { type Card, isReadme, readCard } from './card.js'
import { isCanonicalStem, isSupportDocStem, stemOf } from './names.js'

/** How far to look, cheapest first: the journal's latest runs; all of it, the index and HEAD; earlier commits too. */
export type Reach = 'latest-runs' | 'uncommitted' | 'commits'

export interface FormerFile {
  /** In a collection or its archive. */
  readonly path: string
  readonly document: Document
}

/** It never throws: what cannot be read is not known. */
export interface History {
  /** The latest version of a card whose file is gone, or is no card now. */
  lastVersion(stem: string, reach: Reach): FormerFile | undefined
  /** Whether a merge, rebase or the like may be in progress. */
  isMerging(): boolean
  /** The archived files that a merge or rebase in progress has changed. */
  archivedInMerge(): readonly string[]
}

export const NO_HISTORY: History = { lastVersion: () => undefined, isMerging: () => false, archivedInMerge: () => [] }

export function formerCard(board: Board, stem: string, reach: Reach): Card | undefined {
  const { path = '', document } = board.history.lastVersion(stem, reach) ?? {}
  const folder = folderOf(path)
  const collection = oneOf(COLLECTIONS, nameOf(folder))
  if (!collection || !document?.editable) return undefined
  return readCard({ folder, collection, archived: folder !== collection }, nameOf(path), path, document)
}

/** By path, the active cards that some of the collections' support docs were before. */
export function overwrittenCards(board: Board): Map<string, Card> {
  const cards = new Map<string, Card>()
  for (const path of board.supportDocs) {
    const stem = stemOf(nameOf(path))
    if (folderOf(path) === '' || isReadme(nameOf(path)) || board.has(stem)) continue
    if (namesAnotherKind(board.snapshot.read(path))) continue
    // Many boards keep docs in their collections, and should not pay for that in every lint.
    const isNamedLikeCard = isCanonicalStem(stem) && !isSupportDocStem(stem)
    const card = formerCard(board, stem, isNamedLikeCard ? 'uncommitted' : 'latest-runs')
    if (card?.active && card.path === path) cards.set(path, card)
  }
  return cards
}

/** Whether a file says that it is something else, and has not just mistyped `task`. */
export function namesAnotherKind(document: Document | undefined): boolean {
  const kind = document?.frontmatter?.intendedValue('kind')
  return kind !== undefined && !nearMiss(kind, ['task']) && !oneOf(TYPES, kind)
}
