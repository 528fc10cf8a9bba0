// The plans of `ask`, `submit`, `reply` and `done`, which pass a card between its holder and a person.

import type { Card } from '../../board/card.js'
import type { Linter } from '../../engine/check-board.js'
import { invalidInput, TaskLintError } from '../../errors.js'
import { itemsIn, type Line } from '../../record/line.js'
import { NOTE, noteDigest } from '../../record/parts.js'
import { recordOf } from '../../record/record.js'
import { plural, quoted, truncatedList } from '../../text/words.js'
import { elsewhereOf } from '../../view/one-board.js'
import { assigneeOf, bodyOf, isRecurring, isSameName } from '../read/attributes.js'
import { holderText, isHolder } from '../read/elsewhere.js'
import { findCard, shortNameOf } from '../read/find-card.js'
import { waitsForPerson } from '../state.js'
import type { TaskPlan } from './checked-plan.js'
import { withTicks } from './edit-body.js'
import { planUpdate, type Update } from './update.js'
import type { Remark, ValueContext } from './values.js'

type Context = ValueContext & { readonly remarks: Remark[] }

/** A question, or a hand-in. */
export interface HandOver extends Pick<Update, 'note' | 'check'> {
  readonly card: string
  readonly status: 'collaborating' | 'validating'
}

export function planHandOver(lint: Linter, { card: name, status, note, check }: HandOver, context: Context): TaskPlan {
  if (status === 'collaborating') requireText(note?.join('') ?? '', 'question')
  const card = findCard(context.board, name)
  const short = shortNameOf(context.board, card)
  if (!card.active)
    throw new TaskLintError('condition-failed', `nothing was written: ${short} is ${card.status ?? 'archived'}`, {
      next: { purpose: 'to read why', call: { command: 'show', card: short } },
    })
  const holder = assigneeOf(card)
  if (holder && !isHolder(context, card))
    context.remark({ text: `${short} is held by ${holder}, to whom a reply gives it back` })
  const fields = [`status=${status}`, ...(holder ? [] : ['assignee=me'])]
  const plan = planUpdate(lint, { cards: [card.path], fields, note, check }, context)
  const open = plan.cards
    .flatMap((one) => bodyOf(one).checklist)
    .flatMap(({ text, done }) => (done ? [] : quoted(text)))
  if (status === 'validating' && open.length > 0)
    context.remark({ text: `${plural(open.length, 'item')} still open: ${truncatedList(open)}` })
  return plan
}

/** The line that has made this very hand-over, if that is the caller's last on the card. */
export function lineOfHandOver(card: Card, { status, note = [], check = [] }: HandOver, who: string): Line | undefined {
  const record = recordOf(card.frontmatter)
  const line = record.lines.findLast(({ by }) => isSameName(by, who))
  if (!line || record.settingsOf('status').findLast((one) => one.line.step <= line.step)?.value !== status)
    return undefined
  const written = bodyOf(card).notes.filter((one) => itemsIn(line, NOTE).includes(noteDigest(one)))
  const words = (texts: readonly string[]): string =>
    texts
      .join(' ')
      .replace(/(?:\s|\\n)+/g, ' ')
      .trim()
  const { text } = card.document
  return words(written.map((one) => one.text)) === words(note) && withTicks(text, check, []) === text ? line : undefined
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
    if (!update.if?.length) refuseIfTakenAway(card, context)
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

/** An agent that has not heard the news would finish what was cancelled, or what another now works on. */
function refuseIfTakenAway(card: Card, context: Context): void {
  const short = shortNameOf(context.board, card)
  const wasHolder = (): boolean =>
    recordOf(card.frontmatter)
      .settingsOf('assignee')
      .some(({ value }) => isSameName(value, context.who()))
  const isAnothers = card.status === 'processing' && assigneeOf(card) && !isHolder(context, card) && wasHolder()
  if (card.status !== 'cancelled' && !isAnothers) return
  const place = elsewhereOf(context, card)?.place
  const state = isAnothers ? `held ${place ? holderText(card, place) : `by ${assigneeOf(card)}`}` : 'cancelled'
  throw new TaskLintError('condition-failed', `nothing was written: ${short} is ${state}`, {
    next: { purpose: 'to finish it all the same', call: { command: 'set', cards: [short], fields: ['status=done'] } },
  })
}

function requireText(text: string, what: string): void {
  if (text.trim() === '') throw invalidInput(`the ${what} is empty`)
}
