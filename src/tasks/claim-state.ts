// The part of a card that says who has it, as any checkout or commit holds it.

import { archiveOf } from '../board/board.js'
import { type Card, type Place, readCard } from '../board/card.js'
import type { Document } from '../card/document.js'
import { COLLECTIONS, type Status } from '../card/format.js'
import { folderOf, nameOf } from '../text/paths.js'

export interface ClaimState {
  readonly status: Status
  readonly assignee?: string | undefined
  /** The card's `takenOver`, in milliseconds, or 0. */
  readonly takenOver: number
}

/** The collections, then their archives: a card that is in both is the active one. */
export const CARD_PLACES: readonly Place[] = [
  ...COLLECTIONS.map((collection) => ({ folder: collection, collection, archived: false })),
  ...COLLECTIONS.map((collection) => ({ folder: archiveOf(collection), collection, archived: true })),
]

/** For a path from the task root that a card can have. */
export function placeOf(path: string): Place | undefined {
  return path.endsWith('.md') ? CARD_PLACES.find(({ folder }) => folder === folderOf(path)) : undefined
}

export function cardAt(path: string, document: Document | undefined): Card | undefined {
  const place = placeOf(path)
  return place && document && readCard(place, nameOf(path), path, document)
}

/** Nothing for a card whose status cannot be read. One in the archive is finished, whatever it says. */
export function claimStateOf(card: Card | undefined): ClaimState | undefined {
  const status = card?.place.archived && card.status !== 'cancelled' ? 'done' : card?.status
  if (!card || !status) return undefined
  return {
    status,
    assignee: card.frontmatter.intendedValue('assignee') || undefined,
    takenOver: Date.parse(card.frontmatter.intendedValue('takenOver') ?? '') || 0,
  }
}

export function isFinished({ status }: ClaimState): boolean {
  return status === 'done' || status === 'cancelled'
}

/** Work on it has started. Anyone may pause or block a card, so those two need an assignee. */
export function isClaimed(state: ClaimState): boolean {
  const { status, assignee } = state
  return status === 'paused' || status === 'blocked'
    ? assignee !== undefined
    : status !== 'drafting' && !isFinished(state)
}

/** Whether two copies of a card say the same of who has it. The assignee counts only in a claim. */
export function isSameState(a: ClaimState | undefined, b: ClaimState | undefined): boolean {
  if (!a || !b) return a === b
  if (a.status !== b.status) return false
  return !(isClaimed(a) || isClaimed(b)) || (a.assignee === b.assignee && a.takenOver === b.takenOver)
}
