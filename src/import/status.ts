import { oneOf, STATUSES, type Status } from '../card/format.js'
import { foldKey } from '../card/keys.js'
import { statusesFor } from '../fixers/guess-status.js'
import type { SourceStatus } from './source.js'

/** A tool's own statuses, in lower case and with no separators. */
export type StatusTable = Readonly<Record<string, Status>>

export function statusOf(word: string | undefined, table: StatusTable): SourceStatus {
  if (word === undefined) return { status: 'drafting', lacksStatus: true }
  const key = foldKey(word).replace(/['’]/g, '')
  const known = Object.hasOwn(table, key) ? table[key] : oneOf(STATUSES, key)
  return known ? { status: known } : { status: statusesFor([word])[0] ?? 'drafting', unknownStatus: word }
}

export function isFinished(status: Status | undefined): boolean {
  return status === 'done' || status === 'cancelled'
}
