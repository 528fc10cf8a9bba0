// Every write goes through here, so each is reported and can be undone.

import { signal } from '@preact/signals'
import type { CardRow } from '../../../app/page/rows.js'
import type { Status } from '../../../card/format.js'
import type { Failure } from '../../protocol.js'
import { STATUS_NAMES } from '../components/status.js'
import { type ApiError, type Call, call } from './api.js'
import { version } from './live.js'

export interface Notice {
  readonly text: string
  readonly details?: readonly string[]
  readonly isError?: true
  readonly canUndo?: boolean
  /** The stem of a new card, which its place in the order may put out of sight. */
  readonly created?: string | undefined
}

interface Written {
  readonly run?: number | null
  readonly warnings?: string[]
  readonly card?: { readonly stem: string }
}

export type Target = Pick<CardRow, 'stem' | 'title'>

/** The command line says this in run numbers, which the page never shows. */
const OVERTAKEN = 'Someone else has written to that checkout since. Change it back yourself.'

export const notice = signal<Notice | undefined>(undefined)

const undoable: { readonly run: number; readonly text: string }[] = []

/** Gives the reason if it was refused. */
export async function write(request: Call, text: string, details: string[] = []): Promise<Failure | undefined> {
  try {
    const { run, card, warnings = [] } = await call<Written>(request)
    if (run) undoable.push({ run, text })
    notice.value = {
      text: run ? text : 'Nothing changed',
      details: [...(run ? details : []), ...warnings],
      canUndo: !!run,
      created: request.name === 'new' ? card?.stem : undefined,
    }
    return undefined
  } catch (error) {
    return error as ApiError
  } finally {
    version.value++
  }
}

export function setCard({ stem }: Target, args: object, text: string): Promise<Failure | undefined> {
  return write({ name: 'set', args: { cards: [stem], ...args } }, text)
}

export function moveCard(
  card: Pick<CardRow, 'stem' | 'title' | 'status'>,
  status: Status,
  note?: string,
): Promise<Failure | undefined> {
  const args = { fields: [`status=${status}`], if: card.status ? [`status=${card.status}`] : [], note: verbatim(note) }
  return setCard(card, args, `Moved “${card.title}” to ${STATUS_NAMES[status]}`)
}

/** In a text of one line, `set` and `new` take a typed `\n` for a line break. A text area has real ones. */
export function verbatim(text: string | undefined): string | undefined {
  return text && `${text}\n`
}

/** For a write that has no form to show a refusal in. */
export function report(failure: Failure | undefined): void {
  if (failure) notice.value = { text: 'Not saved', details: [failure.message], isError: true }
}

export async function undoLast(): Promise<void> {
  const last = undoable.pop()
  if (!last) {
    notice.value = { text: 'Nothing to undo' }
    return
  }
  try {
    const { warnings } = await call<Written>({ name: 'undo', args: { run: last.run } })
    notice.value = { text: `Undone: ${last.text}`, details: warnings ?? [] }
  } catch (error) {
    undoable.push(last)
    const { code, message } = error as ApiError
    const why = code === 'condition-failed' ? OVERTAKEN : message
    notice.value = { text: `Not undone: ${last.text}`, details: [why], isError: true, canUndo: code === 'offline' }
  }
  version.value++
}
