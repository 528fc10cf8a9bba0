// The board as the server last sent it.

import { batch, computed, signal } from '@preact/signals'
import type { BoardSummary } from '../../../app/page/board-state.js'
import type { CardRow } from '../../../app/page/rows.js'
import { applyPatch, type BoardEvent } from '../../protocol.js'

const RETRY_MS = 1000

export const summary = signal<BoardSummary | undefined>(undefined)
const allRows = signal<readonly CardRow[]>([])
/** In the order of work, then the recently finished. */
export const rows = computed(() => allRows.value.filter((row) => !row.unlisted))
/** Also the cards that are in no column, and that an open card waits on. */
export const rowsByStem = computed(() => new Map(allRows.value.map((row) => [row.stem, row])))
/** Counts the changes on disk, for the views that fetch something of their own. */
export const version = signal(0)
export const isOffline = signal(false)
/** Why the server cannot read the board now. */
export const boardFailure = signal<string | undefined>(undefined)

export function followBoard(): void {
  let source: EventSource | undefined
  let retry: number | undefined

  function connect(): void {
    source?.close()
    clearTimeout(retry)
    // A browser allows six connections to one server, so a hidden tab gives its own up.
    if (document.hidden && summary.value) return
    let received: readonly CardRow[] = []
    source = new EventSource('api/events')
    source.onmessage = ({ data }) => {
      const event: BoardEvent = JSON.parse(data)
      batch(() => {
        isOffline.value = false
        boardFailure.value = 'error' in event ? event.error.message : undefined
        if ('error' in event) return
        if (event.placed.length + event.removed.length > 0) received = applyPatch(received, event)
        allRows.value = received
        summary.value = event.summary
        version.value++
      })
    }
    source.onerror = () => {
      source?.close()
      isOffline.value = true
      retry = window.setTimeout(connect, RETRY_MS)
    }
  }

  document.addEventListener('visibilitychange', connect)
  connect()
}
