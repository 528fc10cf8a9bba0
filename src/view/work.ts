// Which checkouts have the work on a card. A write that was made beside the work travels with it through git. Every other
// checkout gets only a copy of its line.

import type { Card } from '../board/card.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { type Line, valueIn } from '../record/line.js'
import { recordOf } from '../record/record.js'

export interface Work {
  readonly holder: string
  readonly status: string
  /** None where the status was set by hand, or by a release that kept no record. */
  readonly line: Line | undefined
  readonly claim?: Line | undefined
}

/** Work on it has started. Anyone may pause or block a card, so those two need an assignee. */
export function isClaimed({ status, active, frontmatter }: Card): boolean {
  if (!active || status === 'drafting') return false
  return (status !== 'paused' && status !== 'blocked') || frontmatter.intendedValue('assignee') !== undefined
}

/** Its hand-in, or else the holder's last write. Nothing for a card that is neither claimed nor finished. */
export function workOf(card: Card): Work | undefined {
  if (card.active && !isClaimed(card)) return undefined
  const record = recordOf(card.frontmatter)
  const [holder, status] = [record.valueOf('assignee'), record.valueOf('status')]
  const last = record.originOf('status').line
  if (last?.by === undefined) return { holder, status, line: undefined }
  const before = record.settingsOf('status').at(-2)?.line
  const handIn = [last, ...(card.active || !before ? [] : [before])].find(
    (line) => line.by !== undefined && valueIn(line, 'status') === 'validating',
  )
  const claim = record.originOf('assignee').line
  // An agent whose card was given to another may still finish it.
  const wasHolder = !card.active && record.settingsOf('assignee').some(({ value }) => value === last.by)
  const until = card.active ? Infinity : last.step
  const own = record.lines.findLast(({ by, step }) => by === holder && step >= (claim?.step ?? 0) && step <= until)
  return { holder, status, claim, line: handIn ?? (wasHolder ? last : own) ?? last }
}

export function hasWork(version: Frontmatter, { holder, status, line }: Work): boolean {
  const record = recordOf(version)
  if (line) return record.hasOriginal(line)
  const isSame =
    record.valueOf('status') === status &&
    (/^(?:done|cancelled)$/i.test(status) || record.valueOf('assignee') === holder)
  return isSame && record.originOf('status').line?.isCopy !== true
}
