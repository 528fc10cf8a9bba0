// The plan of `claim`.

import type { Card } from '../../board/card.js'
import type { Linter } from '../../engine/check-board.js'
import { TaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { plural } from '../../text/words.js'
import { claimStateOf, isClaimed, isFinished } from '../claim-state.js'
import { assigneeOf, isSameName } from '../read/attributes.js'
import { shortNameOf } from '../read/find-card.js'
import { fieldFilter } from '../read/matching.js'
import { inWorkOrder } from '../read/order.js'
import { obstacleOf } from '../read/ready.js'
import { checkedPlan, type TaskPlan } from './checked-plan.js'
import { claimedText, elsewhereText, findOwnCard, requireFreeElsewhere } from './holders.js'
import { isEditable, planUpdate } from './update.js'
import type { Remark, ValueContext } from './values.js'

type Context = ValueContext & { readonly remarks: Remark[] }

const CLAIM = ['status=processing', 'assignee=me']

/** With no card to claim, the plan has none, and says why. */
export function planNextClaim(lint: Linter, filters: readonly string[], context: Context): TaskPlan {
  const { board, elsewhere, remark } = context
  const matches = board.cards.filter(fieldFilter(filters, context))
  const ready = matches.filter((card) => !obstacleOf(context, card) && isEditable(card))
  const [card] = inWorkOrder(
    board,
    ready.filter((one) => !otherAssignee(one, context)),
  )
  if (card) {
    requireFreeElsewhere(context, card)
    return planUpdate(lint, { cards: [card.path], fields: CLAIM }, context)
  }
  const kinds = matches.flatMap(({ stem, active }) => (active && elsewhere.get(stem)?.kind) || [])
  const stopped = kinds.filter((kind) => kind === 'stopped').length
  const taken = kinds.length - stopped
  if (ready.length > 0) remark({ text: `assigned to others: ${plural(ready.length, 'ready card')}` })
  if (taken > 0) remark({ text: `claimed or finished elsewhere: ${plural(taken, 'card')}` })
  if (stopped > 0) remark({ text: `paused or blocked elsewhere: ${plural(stopped, 'card')}` })
  return checkedPlan(lint, context, { draft: new Draft(board.snapshot), paths: [], assignments: [] })
}

export function planClaim(lint: Linter, name: string, force: boolean, context: Context): TaskPlan {
  const { board, now, elsewhere, remark } = context
  const card = findOwnCard(context, name)
  const short = shortNameOf(board, card)
  const there = elsewhere.get(card.stem)
  const here = takenHere(card, context)
  if (!force) {
    const purpose = card.active ? 'to take it over' : 'to reopen it'
    const next = { purpose, call: { command: 'claim', card: short, force: true } } as const
    requireFreeElsewhere(context, card, next)
    if (here) throw new TaskLintError('condition-failed', `nothing was written: ${short} is ${here}`, { next })
  }

  const assignee = otherAssignee(card, context)
  const was = there ? elsewhereText(there) : (here ?? (assignee && `assigned to ${assignee}`))
  if (was) remark({ text: `it was ${was}` })
  // The other holder's card cannot be changed from here, so ours has to say that it came later, whatever the clocks do.
  const latest = Math.max(there?.takenOver ?? 0, claimStateOf(card)?.takenOver ?? 0)
  const time = new Date(Math.max(now.time, latest + 1)).toISOString()
  const takeover = there || (here && card.active) ? [`takenOver=${time}`] : []
  return planUpdate(lint, { cards: [card.path], fields: [...CLAIM, ...takeover] }, context)
}

function otherAssignee(card: Card, { who }: Context): string | undefined {
  const assignee = assigneeOf(card)
  return isSameName(assignee, who()) ? undefined : assignee
}

/** How this checkout's own card stands in the way, in words that follow "it is". */
function takenHere(card: Card, { who, parallel }: Context): string | undefined {
  const state = claimStateOf(card)
  if (state && isFinished(state)) return state.status
  const assignee = assigneeOf(card)
  if (!state || !isClaimed(state) || isSameName(assignee, who())) return undefined
  const where = parallel.branch === null ? '' : ` on ${parallel.branch}`
  return assignee ? claimedText(`by ${assignee}${where}`, state.status) : `${state.status}${where}, with no assignee`
}
