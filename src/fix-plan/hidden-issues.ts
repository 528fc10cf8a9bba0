// A card with conflict markers, wrapped or in another encoding, gets no other issue. What its repair uncovers was there before.

import type { Linter, Report } from '../engine/check-board.js'
import { type Issue, isLive } from '../engine/issue.js'
import { Refusal } from '../snapshot/edits.js'
import { planOption } from './fix-plan.js'

/** The base as it would be after each option of those live issues that hid others, and that the change has fixed. */
export function withHiddenIssues(lint: Linter, base: Report, head: Report): Report[] {
  const { rootCards, cards } = base.board
  const unchecked = new Set([...rootCards, ...cards].filter((card) => card.state !== 'ok').map((card) => card.path))
  const remaining = new Set(head.issues.map((issue) => issue.id))
  const hiding = base.issues.filter((issue) => isLive(issue) && unchecked.has(issue.target) && !remaining.has(issue.id))
  const most = hiding.reduce((count, issue) => Math.max(count, issue.options().length), 0)
  return Array.from({ length: most }, (_, index) => afterOption(lint, base, hiding, index + 1)).flat()
}

function afterOption(lint: Linter, base: Report, issues: readonly Issue[], option: number): Report[] {
  try {
    return [planOption(lint, base, issues, option).after]
  } catch (error) {
    if (error instanceof Refusal) return []
    throw error
  }
}
