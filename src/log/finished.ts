// Which cards were finished in a period, and who did the work.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { idOf, inOrder, type Line, valueIn } from '../record/line.js'
import { recordOf } from '../record/record.js'
import { parseTime } from '../tasks/moment.js'
import { assigneeOf, isRecurring } from '../tasks/read/attributes.js'
import { groupBy } from '../text/collect.js'
import type { Revision } from './events.js'

export interface Finish {
  readonly time: number
  /** The holder or, on a card that had none, whoever finished it. */
  readonly by: string | undefined
}

/** Of a recurring card, its last run. */
export interface Finished extends Finish {
  readonly card: Card
  /** Oldest first. */
  readonly runs: readonly Finish[]
}

/** Done and cancelled cards, and those that have run. Oldest first, as `revisions` are. */
export function finishedSince(board: Board, revisions: readonly Revision[], since: number): Finished[] {
  const finished = [...groupBy(revisions, ({ stem }) => stem)].flatMap(([stem, ofCard]) => {
    const [card] = board.cardsWith(stem)
    if (!card) return []
    const runs = isRecurring(card) ? runsOf(card, ofCard).filter(({ time }) => time >= since) : []
    const end = card.status === 'done' || card.status === 'cancelled' ? endOf(card, ofCard, since) : undefined
    const last = end && end.time >= since ? end : runs.at(-1)
    return last ? { ...last, card, runs } : []
  })
  return finished.sort((a, b) => a.time - b.time)
}

function endOf(card: Card, revisions: readonly Revision[], since: number): Finish | undefined {
  const holder = assigneeOf(card)
  const { line } = recordOf(card.frontmatter).originOf('status')
  if (line?.at) return { time: Date.parse(line.at), by: holder ?? line.by }
  const edit = revisions.findLast(({ before, after }) => before?.active && after && !after.active)
  if (edit) return { time: edit.time, by: holder ?? edit.by }
  // It came to the board finished, as by an import, so only its own date tells when that was.
  const { frontmatter } = revisions.find(({ before, after }) => !before && after)?.after ?? {}
  const updated = frontmatter?.intendedValue('updated') ?? ''
  const time = parseTime(updated)
  // An import gives both the time of the import where its source has no date.
  const isUndated = frontmatter?.intendedValue('imported_from') && updated === frontmatter.intendedValue('created')
  if (time === undefined || isUndated) return undefined
  const isOnFirstDay = !updated.includes(':') && new Date(since).setHours(0, 0, 0, 0) === time
  return { time: isOnFirstDay ? since : time, by: holder }
}

/** A record keeps only its last runs, so the earlier ones come from the card's earlier versions. */
function runsOf(card: Card, revisions: readonly Revision[]): Finish[] {
  const versions = [...revisions.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()), card]
  const { id } = recordOf(card.frontmatter)
  const all = versions.flatMap(({ frontmatter }) => recordOf(frontmatter).lines).filter((line) => line.card === id)
  const lines = [...new Map(all.map((line) => [idOf(line), line])).values()].sort(inOrder)
  const runs = new Map<string, Finish>()
  let holder: string | undefined
  let lastRun = ''
  for (const line of lines) {
    const value = valueIn(line, 'lastRun')
    // An undo sets the earlier value again.
    if (value !== undefined && value < lastRun) runs.delete(lastRun)
    else if (value && isCommand(line)) runs.set(value, { time: parseTime(value) ?? 0, by: holder ?? line.by })
    lastRun = value ?? lastRun
    const assignee = valueIn(line, 'assignee')
    if (assignee !== undefined) holder = assignee || undefined
  }
  // The Ouroboros runtime sets the field itself.
  for (const { frontmatter } of versions) {
    const value = recordOf(frontmatter).originOf('lastRun')
    const time = value.line?.by === undefined ? parseTime(value.value) : undefined
    if (time !== undefined && !runs.has(value.value)) runs.set(value.value, { time, by: undefined })
  }
  const latest = parseTime(card.frontmatter.intendedValue('lastRun') ?? '') ?? 0
  return [...runs.values()].filter(({ time }) => time <= latest).sort((a, b) => a.time - b.time)
}

const isCommand = ({ by, step }: Line): boolean => by !== undefined && step > 0
