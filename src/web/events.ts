import { Readable } from 'node:stream'
import { constants, createGzip } from 'node:zlib'
import type { LiveBoard } from '../app/page/live-board.js'
import type { CardRow } from '../app/page/rows.js'
import { failureJson } from '../report/failure.js'
import { type BoardEvent, HEARTBEAT_MS, patchBetween } from './protocol.js'

/** Server-sent events: the whole board, then what changes. It is gzipped here, so that each event is flushed. */
export function eventStream(board: LiveBoard): ReadableStream {
  const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH, level: constants.Z_BEST_SPEED })
  const send = (event: BoardEvent): unknown => gzip.write(`data: ${JSON.stringify(event)}\n\n`)
  let sent: readonly CardRow[] = []
  const unsubscribe = board.subscribe((reading) => {
    if ('error' in reading) return send(failureJson(reading.error))
    send({ summary: reading.summary, ...patchBetween(sent, reading.rows) })
    sent = reading.rows
  })
  const heartbeat = setInterval(() => gzip.write('event: heartbeat\ndata:\n\n'), HEARTBEAT_MS)
  gzip.on('close', () => {
    clearInterval(heartbeat)
    unsubscribe()
  })
  return Readable.toWeb(gzip) as ReadableStream
}
