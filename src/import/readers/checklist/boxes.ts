import type { Status } from '../../../card/format.js'
import type { SourceStatus } from '../../source.js'

const MARKS: Readonly<Record<string, Status>> = {
  '': 'drafting',
  x: 'done',
  '-': 'cancelled',
  '/': 'processing',
  '✓': 'done',
  '✔': 'done',
  '✅': 'done',
}
/** Not a link such as `[x](url)`, nor a citation such as `[1]`. */
const BOX = /^\[\s?([xX]|[^\p{L}\p{N}\s[\]])?\s?\](?![([])/u

export interface Box {
  readonly stated: SourceStatus
  readonly isEmpty: boolean
  /** What follows it. */
  readonly text: string
}

/** Kiro writes `[-]` for a task that it is working on. */
export function boxIn(text: string, isKiro = false): Box | undefined {
  const [box, mark = ''] = BOX.exec(text) ?? []
  if (box === undefined) return undefined
  const status = isKiro && mark === '-' ? undefined : MARKS[mark.toLowerCase()]
  const stated: SourceStatus = status
    ? { status }
    : { status: mark === '-' ? 'processing' : 'drafting', unknownStatus: box }
  return { stated, isEmpty: mark === '', text: text.slice(box.length) }
}
