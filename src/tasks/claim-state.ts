// The part of a card that says who has it, as any checkout or commit holds it.

import type { Card } from '../board/card.js'
import type { Status } from '../card/format.js'

export interface ClaimState {
  readonly status: Status
  readonly assignee?: string | undefined
  /** The card's `takenOver`, in milliseconds, or 0. */
  readonly takenOver: number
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
