// Every write goes through here, so each is reported and can be undone.

import { signal } from '@preact/signals'
import type { CardRow } from '../../../app/page/rows.js'
import type { Status } from '../../../card/format.js'
import type { Failure } from '../../protocol.js'
import { STATUS_NAMES } from '../components/status.js'
import { type ApiError, type Call, callToWrite } from './api.js'
import { draftOf, keepDraft } from './drafts.js'
import { version } from './live.js'

export interface Notice {
  readonly text: string
  readonly details?: readonly string[]
  readonly isError?: true
  readonly undoes?: Undoable | undefined
  /** Brings a discarded draft back. */
  readonly restore?: () => void
  /** The stem of a new card, which its place in the order may put out of sight. */
  readonly created?: string | undefined
}

interface Written {
  readonly run?: number | null
  readonly warnings?: string[]
  readonly card?: { readonly stem: string }
}

interface Undoable {
  readonly run: number
  readonly text: string
}

export type Target = Pick<CardRow, 'stem' | 'title'>

/** The command line says this in run numbers, which the page never shows. */
const OVERTAKEN = 'Someone else has written to this checkout since. Change it back yourself.'

export const CHANGED = 'The card has changed since you saw it.'

export const notice = signal<Notice | undefined>(undefined)

const undoable: Undoable[] = []
let lastTurn: Promise<unknown> = Promise.resolve()

/** In the order in which they were asked for: a write may rest on the one before, and an undo means that one. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(work).finally(() => version.value++)
  lastTurn = turn
  return turn
}

/** Gives the reason if it was refused. */
export function write(request: Call, text: string, details: string[] = []): Promise<Failure | undefined> {
  return inTurn(async () => {
    try {
      const { run, card, warnings = [] } = await callToWrite<Written>(request)
      const undoes = run ? { run, text } : undefined
      if (undoes) undoable.push(undoes)
      notice.value = {
        text: run ? text : 'Nothing changed',
        details: [...(run ? details : []), ...warnings],
        undoes,
        created: request.name === 'new' ? card?.stem : undefined,
      }
      return undefined
    } catch (error) {
      return error as ApiError
    }
  })
}

export function setCard(
  { stem }: Target,
  args: object,
  text: string,
  details?: string[],
): Promise<Failure | undefined> {
  return write({ name: 'set', args: { cards: [stem], ...args } }, text, details)
}

/** Only from the status that the person saw. A card loses its reason as it leaves Blocked, and gets it back on return. */
export function moveCard(
  card: Pick<CardRow, 'stem' | 'title' | 'status' | 'reason'>,
  status: Status,
): Promise<Failure | undefined> {
  const reasonKey = `reason before ${card.stem}`
  if (card.status === 'blocked') keepDraft(reasonKey, card.reason)
  const reason = status === 'blocked' ? draftOf<string>(reasonKey) : undefined
  const args = {
    fields: [`status=${status}`, ...(reason ? [`reason=${reason}`] : [])],
    if: card.status ? [`status=${card.status}`] : [],
  }
  return setCard(card, args, `Moved “${card.title}” to ${STATUS_NAMES[status]}`, reason ? [`Reason: ${reason}`] : [])
}

/** As `done` does it: a recurring card records one run, and stays on the board. */
export function finishCard(row: CardRow): Promise<Failure | undefined> {
  const { stem, title, cadence, elsewhere } = row
  const text = cadence ? `Recorded a run of “${title}”` : `Moved “${title}” to Done`
  const details = elsewhere?.branch ? [`Its work comes here when you merge ${elsewhere.branch}.`] : []
  return write({ name: 'done', args: { cards: [stem], if: asSeen(row) } }, text, details)
}

export function replyTo(row: CardRow, text: string): Promise<Failure | undefined> {
  const args = { card: row.stem, text: verbatim(text), if: asSeen(row) }
  return write(
    { name: 'reply', args },
    row.status === 'validating' ? `Sent “${row.title}” back` : `Replied on “${row.title}”`,
  )
}

/** The conditions under which a card is still the question or the hand-in that the person read. */
function asSeen({ status, noteCount }: CardRow): string[] {
  return [`status=${status}`, ...(noteCount === undefined ? [] : [`notes=${noteCount}`])]
}

/** Only from the holder that the person saw. A field in conflict meets no condition. */
export async function releaseCard(row: CardRow): Promise<void> {
  const seen = (['status', 'assignee'] as const).filter((name) => !row.conflicts?.some(({ field }) => field === name))
  const args = { card: row.stem, if: seen.map((name) => `${name}=${row[name] ?? ''}`) }
  report(row, await write({ name: 'release', args }, `Released “${row.title}”`))
}

/** In a text of one line, `set` and `new` take a typed `\n` for a line break. A text area has real ones. */
export function verbatim(text: string | undefined): string | undefined {
  return text && `${text}\n`
}

/** For a write that has no form to show a refusal in. */
export function report({ title }: Target, failure: Failure | undefined): void {
  if (!failure) return
  const why = failure.code === 'condition-failed' ? CHANGED : failure.message
  notice.value = { text: `Not saved: “${title}”`, details: [why], isError: true }
}

/** The last write; or, if one is given, that one or none. */
export function undo(wanted?: Undoable): Promise<void> {
  return inTurn(async () => {
    const last = undoable.at(-1)
    if (wanted && wanted !== last) return
    if (!last) {
      notice.value = { text: 'Nothing to undo' }
      return
    }
    try {
      const { warnings = [] } = await callToWrite<Written>({ name: 'undo', args: { run: last.run } })
      undoable.pop()
      notice.value = { text: `Undone: ${last.text}`, details: warnings }
    } catch (error) {
      const { code, message } = error as ApiError
      const details = [code === 'condition-failed' ? OVERTAKEN : message]
      notice.value = {
        text: `Not undone: ${last.text}`,
        details,
        isError: true,
        undoes: code === 'offline' ? last : undefined,
      }
    }
  })
}
