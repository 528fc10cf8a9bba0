// Moving cards between columns, and the focus between cards.

import { signal } from '@preact/signals'
import type { Status } from '../../../../card/format.js'
import type { CardRow } from '../../../../tasks/board-rows.js'
import { STATUS_NAMES } from '../../components/status.js'
import { rowsByStem } from '../../state/live.js'
import { moveRow, report } from '../../state/writes.js'

export type Columns = ReadonlyMap<Status, readonly CardRow[]>

export const COLUMNS = (Object.keys(STATUS_NAMES) as Status[]).filter((status) => status !== 'cancelled')

/** The card that is to get the focus. Its column may first have to scroll to it, or to receive it. */
export const focusWanted = signal<{ readonly stem: string; readonly column: Status } | undefined>(undefined)

export function columnOf({ status }: CardRow): Status {
  return status === 'cancelled' ? 'done' : status
}

export async function moveTo(row: CardRow, column: Status): Promise<void> {
  if (column === columnOf(row)) return
  focusWanted.value = { stem: row.stem, column }
  const failure = await moveRow(row, column)
  if (failure) focusWanted.value = undefined
  report(failure)
}

export function onBoardKey(event: KeyboardEvent, columns: Columns): void {
  const row = rowsByStem.value.get((event.target as HTMLElement).dataset.stem ?? '')
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
  const down = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key]
  if (!row || !(across || down) || event.altKey || event.metaKey || event.ctrlKey) return
  event.preventDefault()

  const own = columnOf(row)
  const beside = (among: readonly Status[]): Status => among[among.indexOf(own) + (across ?? 0)] ?? own
  if (event.shiftKey) return void moveTo(row, beside(COLUMNS))

  const column = beside(COLUMNS.filter((status) => columns.get(status)?.length))
  const cards = columns.get(column) ?? []
  const index = (columns.get(own)?.indexOf(row) ?? 0) + (down ?? 0)
  const next = cards[Math.max(0, Math.min(index, cards.length - 1))]
  if (next) focusWanted.value = { stem: next.stem, column }
}
