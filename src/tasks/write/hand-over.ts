// The plans of `ask`, `submit`, `reply` and `done`, which pass a card between its holder and a person.

import type { Card } from '../../board/card.js'
import type { Linter } from '../../engine/check-board.js'
import { invalidInput, TaskLintError } from '../../errors.js'
import { plural, quoted, truncatedList } from '../../text/words.js'
import { assigneeOf, bodyOf, isRecurring, isSameName } from '../read/attributes.js'
import { findCard, shortNameOf } from '../read/find-card.js'
import { waitsForPerson } from '../state.js'
import type { TaskPlan } from './checked-plan.js'
import { planUpdate, type Update } from './update.js'
import type { Remark, ValueContext } from './values.js'

type Context = ValueContext & { readonly remarks: Remark[] }

export function planAsk(lint: Linter, name: string, question: string, context: Context): TaskPlan {
  requireText(question, 'question')
  return planWaiting(lint, name, 'collaborating', { note: [question] }, context)
}

export function planSubmit(
  lint: Linter,
  name: string,
  update: Pick<Update, 'note' | 'check'>,
  context: Context,
): TaskPlan {
  const plan = planWaiting(lint, name, 'validating', update, context)
  const open = plan.cards.flatMap((card) => bodyOf(card).checklist).filter(({ done }) => !done)
  const items = truncatedList(open.map(({ text }) => quoted(text)))
  if (open.length > 0) context.remark({ text: `${plural(open.length, 'item')} still open: ${items}` })
  return plan
}

export function planReply(lint: Linter, name: string, text: string, when: Update['if'], context: Context): TaskPlan {
  requireText(text, 'reply')
  const card = findCard(context.board, name)
  const short = shortNameOf(context.board, card)
  const isHeld = assigneeOf(card) !== undefined
  const fields = waitsForPerson(card) ? [`status=${isHeld ? 'processing' : 'drafting'}`] : []
  if (!card.active)
    context.remark({
      text: `${short} stays ${card.status}; to reopen it`,
      call: { command: 'set', cards: [short], fields: [`status=${isHeld ? 'processing' : 'drafting'}`] },
    })
  else if (fields.length === 0) context.remark({ text: `${short} was not waiting, so this is only a note` })
  else if (!isHeld) context.remark({ text: `nobody holds ${short}, so it is free to be claimed` })
  return planUpdate(lint, { cards: [card.path], fields, note: [text], if: when }, context)
}

/** On a card that recurs it records one run, and offers the next to anyone. */
export function planDone(lint: Linter, update: Update, context: Context): TaskPlan {
  const forCard = (card: Card): ReturnType<NonNullable<Update['forCard']>> => {
    if (!card.active || !isRecurring(card)) return { fields: ['status=done'] }
    const short = shortNameOf(context.board, card)
    context.remark({
      text: `${short} recurs, so this is one run; to end the series`,
      call: { command: 'set', cards: [short], fields: ['status=done'] },
    })
    const status = card.status === 'paused' ? [] : ['status=drafting']
    return { fields: [...status, 'assignee=', 'lastRun=now'], clearsTicks: true }
  }
  return planUpdate(lint, { ...update, forCard }, context)
}

function planWaiting(
  lint: Linter,
  name: string,
  status: 'collaborating' | 'validating',
  update: Pick<Update, 'note' | 'check'>,
  context: Context,
): TaskPlan {
  const card = findCard(context.board, name)
  const short = shortNameOf(context.board, card)
  if (!card.active)
    throw new TaskLintError('condition-failed', `nothing was written: ${short} is ${card.status ?? 'archived'}`, {
      next: { purpose: 'to read why', call: { command: 'show', card: short } },
    })
  const holder = assigneeOf(card)
  if (holder && !isSameName(holder, context.who()))
    context.remark({ text: `${short} is held by ${holder}, to whom a reply gives it back` })
  const fields = [`status=${status}`, ...(holder ? [] : ['assignee=me'])]
  return planUpdate(lint, { ...update, cards: [card.path], fields }, context)
}

function requireText(text: string, what: string): void {
  if (text.trim() === '') throw invalidInput(`the ${what} is empty`)
}
