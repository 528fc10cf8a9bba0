// Moving cards between columns.

import { signal } from '@preact/signals'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { STATUS_NAMES } from '../../components/status.js'
import { nextReading } from '../../state/live.js'
import { finishCard, moveCard, report } from '../../state/writes.js'

/** Keys that follow each other this closely make one write. */
const PAUSE_MS = 400

export type Columns = ReadonlyMap<Status, readonly CardRow[]>

export const COLUMNS = (Object.keys(STATUS_NAMES) as Status[]).filter((status) => status !== 'cancelled')

interface Move {
  /** As the person saw it. */
  readonly row: CardRow
  readonly to: Status
}

/** Those that the board does not have yet. They are shown as made. */
export const moves = signal<readonly Move[]>([])
/** The last of them, while another key may still carry it further. */
let open: { readonly move: Move; readonly timer: number } | undefined

export function columnOf({ status }: CardRow): Status {
  return status === 'cancelled' ? 'done' : (status ?? 'drafting')
}

export function afterMoves(row: CardRow): CardRow {
  const apply = (now: CardRow, move: Move): CardRow =>
    move.row.stem === now.stem && move.row.status === now.status ? { ...now, status: move.to } : now
  return moves.value.reduce(apply, row)
}

/** Shows the move at once. It is written by `drop`, or after a pause. */
export function carry(row: CardRow, to: Status): void {
  if (to === columnOf(row)) return
  if (open?.move.row.stem !== row.stem) drop()
  const move = { row: open?.move.row ?? row, to }
  clearTimeout(open?.timer)
  moves.value = [...moves.value.filter((one) => one !== open?.move), move]
  open = { move, timer: window.setTimeout(drop, PAUSE_MS) }
}

export async function drop(): Promise<void> {
  if (!open) return
  const { move, timer } = open
  const { row, to } = move
  clearTimeout(timer)
  open = undefined
  if (to !== columnOf(row)) {
    const reading = nextReading()
    const failure = await (to === 'done' ? finishCard(row) : moveCard(row, to))
    report(row, failure)
    // The server sends the board before it replies, but on another connection.
    if (!failure) await reading
  }
  moves.value = moves.value.filter((one) => one !== move)
}

export function moveTo(row: CardRow, column: Status): void {
  carry(row, column)
  drop()
}
