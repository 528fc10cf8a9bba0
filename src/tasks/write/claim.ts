// The plans of `claim` and `release`.

import type { Card } from '../../board/card.js'
import type { Linter } from '../../engine/check-board.js'
import { TaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { groupBy } from '../../text/collect.js'
import { plural } from '../../text/words.js'
import { elsewhereOf, isForEveryone } from '../../view/one-board.js'
import { isClaimed } from '../../view/work.js'
import { assigneeOf, isSameName } from '../read/attributes.js'
import { conflictsOf, conflictText, holderText } from '../read/elsewhere.js'
import { findCard, namesOf, shortNameOf } from '../read/find-card.js'
import { fieldFilter } from '../read/matching.js'
import { inWorkOrder } from '../read/order.js'
import { obstacleOf } from '../read/ready.js'
import { awaitsAcceptance } from '../read/relations.js'
import { checkedPlan, type TaskPlan } from './checked-plan.js'
import { isEditable, planUpdate, requireAllRead, type Update } from './update.js'
import type { Remark, ValueContext } from './values.js'

type Context = ValueContext & { readonly remarks: Remark[] }

const CLAIM = ['status=processing', 'assignee=me']
const MAX_NAMED = 3

/** With no card to claim, the plan has none, and says why. */
export function planNextClaim(lint: Linter, filters: readonly string[], context: Context): TaskPlan {
  const { board, own, remark } = context
  const matches = board.cards
    .filter(fieldFilter(filters, context))
    .map((card) => ({ card, obstacle: obstacleOf(context, card) }))
  const unblocked = matches.flatMap(({ card, obstacle }) => (!obstacle && isEditable(card) ? card : []))
  const toAccept = unblocked.filter((one) => awaitsAcceptance(board, one))
  const ready = unblocked.filter((one) => !toAccept.includes(one))
  const free = ready.filter((one) => !otherAssignee(one, context))
  const [card] = inWorkOrder(
    board,
    free.filter((one) => isForEveryone(context, one)),
  )
  const unmerged = matches.flatMap(({ obstacle }) => (obstacle?.kind === 'unmerged' ? obstacle.place : []))
  for (const [name, { length, 0: place }] of [...groupBy(unmerged, (one) => one.name)].slice(0, MAX_NAMED))
    remark({
      text: `a merge of ${name} would make ${plural(length, card ? 'more card' : 'card')} ready${place.isUncommitted ? ', once the board is committed there' : ''}`,
      ...(place.branch !== null &&
        place.tip !== undefined &&
        !place.isUncommitted && { call: { command: 'merge', branch: place.branch } }),
    })
  if (card) {
    requireAllRead(context)
    return planUpdate(lint, { cards: [card.path], fields: CLAIM }, context)
  }
  const claimed = matches.filter((one) => isClaimed(one.card)).length
  if (free.length > 0)
    remark({ text: `made on other branches, to be claimed by name: ${namesOf(board, free, MAX_NAMED)}` })
  if (ready.length > free.length)
    remark({ text: `assigned to others: ${plural(ready.length - free.length, 'ready card')}` })
  if (toAccept.length > 0)
    remark({ text: `all children finished, for a person to accept: ${namesOf(board, toAccept, MAX_NAMED)}` })
  if (claimed > 0) remark({ text: `claimed already: ${plural(claimed, 'card')}` })
  return checkedPlan(lint, context, { draft: new Draft(own.snapshot), paths: [], assignments: [] })
}

export function planClaim(lint: Linter, name: string, force: boolean, context: Context): TaskPlan {
  const card = findCard(context.board, name)
  const short = shortNameOf(context.board, card)
  const taken = takenText(card, context)
  if (!force) {
    const purpose = card.active ? 'to take it over' : 'to reopen it'
    const next = { purpose, call: { command: 'claim', card: short, force: true } } as const
    if (taken) throw new TaskLintError('condition-failed', `nothing was written: ${short} is ${taken}`, { next })
    requireAllRead(context, next)
  }
  const assignee = otherAssignee(card, context)
  const was = taken ?? (assignee && `assigned to ${assignee}`)
  if (was) context.remark({ text: `it was ${was}` })
  // The same name may have held it on another branch.
  return planUpdate(lint, { cards: [card.path], fields: CLAIM, restated: taken ? ['assignee'] : [] }, context)
}

/** Its branch and its notes stay. A card that is paused or blocked only loses its holder. */
export function planRelease(
  lint: Linter,
  { card: name, note, if: when }: { readonly card: string } & Pick<Update, 'note' | 'if'>,
  context: Context,
): TaskPlan {
  const card = findCard(context.board, name)
  const short = shortNameOf(context.board, card)
  if (!card.active)
    throw new TaskLintError('condition-failed', `nothing was written: ${short} is ${card.status}, so nobody holds it`)
  const place = elsewhereOf(context, card)?.place
  if (isClaimed(card) && place)
    context.remark({ text: `it was claimed ${holderText(card, place)}, where its work stays` })
  else if (otherAssignee(card, context)) context.remark({ text: `it was held by ${assigneeOf(card)}` })
  const isStopped = card.status === 'paused' || card.status === 'blocked'
  return planUpdate(
    lint,
    { cards: [card.path], fields: [...(isStopped ? [] : ['status=drafting']), 'assignee='], note, if: when },
    context,
  )
}

function otherAssignee(card: Card, { who }: Context): string | undefined {
  const assignee = assigneeOf(card)
  return isSameName(assignee, who()) ? undefined : assignee
}

/** What stands in the way, in words that follow "it is". */
function takenText(card: Card, context: Context): string | undefined {
  const there = elsewhereOf(context, card)
  const place = there?.kind === 'new' ? undefined : there?.place
  const conflict = conflictsOf(card).find(({ field }) => field === 'assignee' || field === 'status')
  if (conflict) return `in conflict: ${conflictText(conflict)}`
  if (!card.active)
    return `${card.status === 'cancelled' ? 'cancelled' : 'done'}${place ? ` ${holderText(card, place)}, not merged` : ''}`
  const assignee = assigneeOf(card)
  if (!card.status || !isClaimed(card) || (!place && isSameName(assignee, context.who()))) return undefined
  const { branch } = context.parallel.here
  const where = branch === null ? '' : ` on ${branch}`
  if (!place && !assignee) return `${card.status}${where}, with no assignee`
  return `claimed ${place ? holderText(card, place) : `by ${assignee}${where}`}${card.status === 'processing' ? '' : ` (${card.status})`}`
}
