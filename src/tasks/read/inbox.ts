// What waits for a person.

import type { Card } from '../../board/card.js'
import type { Note } from '../../card/body.js'
import { itemsIn, type Line } from '../../record/line.js'
import { NOTE, noteDigest } from '../../record/parts.js'
import { type CardRecord, recordOf } from '../../record/record.js'
import { elsewhereOf } from '../../view/one-board.js'
import { isClaimed } from '../../view/work.js'
import { isOpen, isOverdue, type TaskView } from '../state.js'
import { bodyOf } from './attributes.js'
import { conflictsOf, isQuiet } from './elsewhere.js'
import { inWorkOrder } from './order.js'
import { awaitsAcceptance } from './relations.js'

export type InboxSection = 'questions' | 'reviews' | 'unmerged' | 'quiet' | 'conflicts' | 'overdue'

/** A card may be in several sections. */
export type Inbox = Readonly<Record<InboxSection, readonly Card[]>>

export function inboxOf(view: TaskView): Inbox {
  const { board, merged, now } = view
  const open = board.cards.filter(isOpen)
  const select = (isWanted: (card: Card) => boolean): Card[] => inWorkOrder(board, open.filter(isWanted))
  const isLeftToAccept = (card: Card): boolean =>
    !isClaimed(card) && card.status !== 'paused' && awaitsAcceptance(board, card)
  return {
    questions: select(({ status }) => status === 'collaborating'),
    reviews: select((card) => card.status === 'validating' || isLeftToAccept(card)),
    unmerged: [...merged.keys()]
      .sort()
      .flatMap((stem) => board.cardsWith(stem).slice(0, 1))
      .filter((card) => card.status === 'done' && elsewhereOf(view, card)?.kind === 'finished'),
    quiet: select((card) => isQuiet(view, card)),
    conflicts: select((card) => conflictsOf(card).length > 0),
    overdue: select((card) => isOverdue(card, now)),
  }
}

/** The question or the hand-in: the notes since the card began to wait, or else the one that led up to that. */
export function notesForPerson(card: Card): Note[] {
  const { notes } = bodyOf(card)
  const record = recordOf(card.frontmatter)
  const line = statusLineOf(record)
  if (line?.by === undefined) return notes.slice(-1)
  const since = record.lines.flatMap((one) => (one.step >= line.step ? itemsIn(one, NOTE) : []))
  const later = notes.filter((note) => since.includes(noteDigest(note)))
  return later.length > 0 ? later : notes.slice(-1).filter(({ by }) => by === line.by)
}

/** When a command gave it its status. */
export function statusSince({ frontmatter }: Card): string | undefined {
  return statusLineOf(recordOf(frontmatter))?.at
}

/** A reply or an acceptance that its author has taken back leaves the card waiting as it was. */
function statusLineOf(record: CardRecord): Line | undefined {
  const { line, value } = record.originOf('status')
  if (line?.by === undefined) return line
  const settings = record.settingsOf('status')
  const before = settings.findLastIndex((one) => one.line.by !== line.by)
  const isRestored = settings[before]?.value === value && itemsIn(line, NOTE).length === 0
  return isRestored ? settings[before]?.line : line
}
