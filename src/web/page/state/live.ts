// The board as the server last sent it.

import { batch, computed, signal } from '@preact/signals'
import type { BoardSummary } from '../../../app/page/board-state.js'
import type { CardRow } from '../../../app/page/rows.js'
import { applyPatch, type BoardEvent, HEARTBEAT_MS } from '../../protocol.js'

const RETRY_MS = 1000
const SILENCE_MS = 4 * HEARTBEAT_MS
/** A server that is only busy goes on over the same stream, but a broken tunnel needs a new one. */
const GIVE_UP_MS = 30_000

export const summary = signal<BoardSummary | undefined>(undefined)
const allRows = signal<readonly CardRow[]>([])
/** In the order of work, then the recently finished. */
export const rows = computed(() => allRows.value.filter((row) => !row.unlisted))
/** Also the cards that are in no column, and that an open card waits on. */
export const rowsByStem = computed(() => new Map(allRows.value.map((row) => [row.stem, row])))
/** Counts the changes on disk, for the views that fetch something of their own. */
export const version = signal(0)
/** Counts the streams that have opened. A read that failed in between is worth another try. */
export const streams = signal(0)
/** `refused` is final: the server has another secret than this address. */
export const connection = signal<'live' | 'lost' | 'refused'>('live')
export const isOffline = computed(() => connection.value !== 'live')
/** Why the server cannot read the board now. */
export const boardFailure = signal<string | undefined>(undefined)

const awaitingReading: (() => void)[] = []

/** When the server next sends the board. */
export function nextReading(): Promise<void> {
  return new Promise((resolve) => awaitingReading.push(resolve))
}

export function followBoard(): void {
  let source: EventSource | undefined
  let timer: number | undefined

  function after(ms: number, act: () => void): void {
    clearTimeout(timer)
    timer = window.setTimeout(act, ms)
  }

  function connect(): void {
    source?.close()
    clearTimeout(timer)
    // A browser allows six connections to one server, so a hidden tab gives its own up.
    if ((document.hidden && summary.value) || connection.value === 'refused') return
    let received: readonly CardRow[] = []
    source = new EventSource('api/events')
    expectSignOfLife()
    source.addEventListener('heartbeat', () => {
      connection.value = 'live'
      expectSignOfLife()
    })
    source.onopen = () => streams.value++
    source.onerror = lose
    source.onmessage = ({ data }) => {
      const event: BoardEvent = JSON.parse(data)
      expectSignOfLife()
      batch(() => {
        connection.value = 'live'
        boardFailure.value = 'error' in event ? event.error.message : undefined
        if ('error' in event) return
        if (event.placed.length + event.removed.length > 0) received = applyPatch(received, event)
        allRows.value = received
        summary.value = event.summary
        version.value++
      })
      for (const resolve of awaitingReading.splice(0)) resolve()
    }
  }

  function expectSignOfLife(): void {
    after(SILENCE_MS, () => {
      connection.value = 'lost'
      after(GIVE_UP_MS, lose)
    })
  }

  async function lose(): Promise<void> {
    source?.close()
    clearTimeout(timer)
    connection.value = 'lost'
    // An event source does not tell why it failed.
    const probe = fetch('api/events', { method: 'HEAD', signal: AbortSignal.timeout(SILENCE_MS) })
    const response = await probe.catch(() => undefined)
    if (response?.status === 403) connection.value = 'refused'
    else after(response?.ok ? RETRY_MS / 4 : RETRY_MS, connect)
  }

  document.addEventListener('visibilitychange', connect)
  connect()
}
