import type { VNode } from 'preact'
import type { Status } from '../../../card/format.js'

/** In the order of the columns. */
export const STATUS_NAMES: Readonly<Record<Status, string>> = {
  drafting: 'Drafting',
  processing: 'Processing',
  validating: 'Validating',
  collaborating: 'Collaborating',
  blocked: 'Blocked',
  paused: 'Paused',
  done: 'Done',
  cancelled: 'Cancelled',
}

/** What stands inside the ring, so that no status is told by colour alone. */
const MARKS: Readonly<Record<Status, string>> = {
  drafting: '',
  processing: 'M8 4.5a3.5 3.5 0 0 1 0 7z',
  validating: 'M8 4.5A3.5 3.5 0 1 1 4.5 8H8z',
  collaborating: 'M5.3 8h.01M8 8h.01M10.7 8h.01',
  blocked: 'M5.2 8h5.6',
  paused: 'M6.5 5.9v4.2M9.5 5.9v4.2',
  done: 'M5.4 8.2l1.8 1.8 3.4-3.8',
  cancelled: 'M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2',
}

export function StatusIcon({ status }: { status: Status | null | undefined }): VNode {
  return (
    <svg class={`status status-${status}`} viewBox="0 0 16 16" role="img">
      <title>{status ? STATUS_NAMES[status] : 'No status'}</title>
      <circle cx="8" cy="8" r="6" />
      {status && <path d={MARKS[status]} />}
    </svg>
  )
}
