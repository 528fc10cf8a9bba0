import type { Card } from '../../board/card.js'
import type { Issue } from '../../engine/issue.js'
import { isDue, isOpen, malformedCards, type TaskView, waitsForPerson } from '../state.js'
import { isSameName } from './attributes.js'
import { conflictsOf, isHolder, isQuiet } from './elsewhere.js'
import { inWorkOrder } from './order.js'
import { isReady } from './ready.js'

/** What the brief is made from. */
export interface Overview extends TaskView {
  readonly issues: readonly Issue[]
  /** The caller and their cards, if they have any. */
  readonly yours: { readonly name: string; readonly cards: readonly Card[] } | undefined
  readonly conflicted: readonly Card[]
  readonly ready: readonly Card[]
  readonly due: readonly Card[]
  readonly forPerson: readonly Card[]
  /** The claims, here and elsewhere, whose card and branch have not changed for a day. */
  readonly quiet: readonly string[]
  readonly malformed: readonly Card[]
}

export function overviewOf(view: TaskView, issues: readonly Issue[], who: () => string): Overview {
  const { board, now } = view
  const open = board.cards.filter(isOpen)
  const select = (isWanted: (card: Card) => boolean): Card[] => inWorkOrder(board, open.filter(isWanted))
  // Finding out who asks may take a call to git, which a board with no assignee is spared.
  const conflicted = select((card) => conflictsOf(card).length > 0)
  const rivals = (card: Card): (string | null)[] =>
    conflicted.includes(card)
      ? conflictsOf(card).flatMap((one) => (one.field === 'assignee' ? one.values.map(({ value }) => value) : []))
      : []
  const caller = { ...view, who }
  const own = select((card) => isHolder(caller, card) || rivals(card).some((name) => name && isSameName(name, who())))
  const started = own.filter(({ status }) => status === 'processing')
  return {
    ...view,
    issues,
    conflicted,
    yours: own.length > 0 ? { name: who(), cards: [...new Set([...started, ...own])] } : undefined,
    ready: select((card) => isReady(view, card)),
    due: select((card) => isDue(card, now)),
    forPerson: select(waitsForPerson),
    quiet: quietStems(view, open),
    malformed: malformedCards(board),
  }
}

export function quietStems(view: TaskView, open: readonly Card[]): string[] {
  return open.flatMap((card) => (isQuiet(view, card) ? card.stem : []))
}
