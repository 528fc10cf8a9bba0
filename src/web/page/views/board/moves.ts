// Moving cards between columns.

import { signal } from '@preact/signals'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { STATUS_NAMES } from '../../components/status.js'
import { moveCard, report } from '../../state/writes.js'

export type Columns = ReadonlyMap<Status, readonly CardRow[]>

export const COLUMNS = (Object.keys(STATUS_NAMES) as Status[]).filter((status) => status !== 'cancelled')

/** The card that is to get the focus. Its column may first have to scroll to it, or to receive it. */
export const focusWanted = signal<{ readonly stem: string; readonly column: Status } | undefined>(undefined)

export function columnOf({ status }: CardRow): Status {
  return status === 'cancelled' ? 'done' : (status ?? 'drafting')
}

let lastMove = Promise.resolve()

/** Each move waits for the one before, as it is written only over the status that that one leaves. */
export function moveTo(row: CardRow, column: Status): void {
  if (column === columnOf(row)) return
  focusWanted.value = { stem: row.stem, column }
  lastMove = lastMove.then(async () => {
    const failure = await moveCard(row, column)
    if (failure) focusWanted.value = undefined
    report(failure)
  })
}
