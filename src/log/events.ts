// What happened to the cards, worked out from their versions.

import type { Card } from '../board/card.js'
import { type Note, readBody } from '../card/body.js'
import { oneOf, TERMINAL_STATUSES } from '../card/format.js'
import { createdAt, parseTime, timeIn } from '../tasks/moment.js'
import type { LogEvent } from './contract.js'
import { differencesOf } from './differences.js'

/** One card before and after a commit, a run or a hand edit. A side on which it is no card is missing. */
export interface Revision {
  readonly stem: string
  readonly before: Card | undefined
  readonly after: Card | undefined
  /** Milliseconds since 1970. */
  readonly time: number
  readonly by: string | undefined
  readonly commit?: string | undefined
  /** The card may be older than `time`, and nothing has its earlier versions. */
  readonly lacksPast?: boolean
}

type TimedEvent = Omit<LogEvent, 'at'> & { readonly time: number }

/** Revisions come oldest first, and events newest first. */
export function eventsOf(revisions: readonly Revision[], exists: (stem: string) => boolean): LogEvent[] {
  const known = new Map<string, Card | undefined>()
  const events = revisions.flatMap((revision) => {
    // A move may be split over two commits, as by `git commit -a`, and a deleted card may be restored.
    const before = revision.before ?? known.get(revision.stem)
    known.set(revision.stem, revision.after ?? before)
    const found = revision.after || !exists(revision.stem) ? eventsIn({ ...revision, before }) : []
    return found.map((event) => ({ ...event, written: revision.time }))
  })
  // An event's time has only the second, in which an agent makes several runs.
  events.sort((a, b) => a.written - b.written)
  // A cherry-picked commit keeps its author and time.
  const distinct = new Map<string, LogEvent>()
  for (const { time, written: _, ...rest } of events) {
    const event = { at: `${new Date(time).toISOString().slice(0, -5)}Z`, ...rest }
    const key = JSON.stringify({ ...event, title: undefined, commit: undefined })
    const isRepeat = distinct.has(key) && event.commit !== null
    if (!isRepeat) distinct.set(distinct.has(key) ? String(distinct.size) : key, event)
  }
  return [...distinct.values()].reverse().sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
}

function eventsIn({ stem, before, after, time, by, commit, lacksPast }: Revision): TimedEvent[] {
  const card = after ?? before
  if (!card) return []
  const title = card.frontmatter.intendedValue('title') ?? stem
  const event = (kind: LogEvent['kind'], summary: string, at = time, who = by): TimedEvent => ({
    time: at,
    by: who ?? null,
    stem,
    title,
    kind,
    summary,
    commit: commit ?? null,
  })
  if (!after) return [event('changed', 'removed from the board')]
  const noted = newNotes(before, after).map((note) => event('noted', note.text, parseTime(note.at), note.by))
  if (!before) {
    const made = Math.min(time, (lacksPast && createdAt(after)) || time, ...noted.map((note) => note.time))
    const ended = lacksPast
      ? Math.max(made, Math.min(time, timeIn(after, 'updated') ?? time), ...noted.map((note) => note.time))
      : time
    return [
      event('created', title, made),
      ...noted,
      ...(isFinished(after) ? [event('finished', `status ${after.status}`, ended)] : []),
    ]
  }
  const { changes, incidental } = differencesOf(before, after)
  const summary = (changes.length > 0 || noted.length > 0 ? changes : incidental).join('; ')
  return summary ? [...noted, event(isFinished(after) && !isFinished(before) ? 'finished' : 'changed', summary)] : noted
}

function isFinished({ status }: Card): boolean {
  return oneOf(TERMINAL_STATUSES, status) !== undefined
}

function newNotes(before: Card | undefined, after: Card): Note[] {
  const notesOf = ({ frontmatter }: Card): readonly Note[] => readBody(frontmatter.source, frontmatter.bodyStart).notes
  const old = before ? [...notesOf(before)] : []
  // By author and time alone, as a move may change the links in a note's text.
  return notesOf(after).filter(({ at, by }) => {
    const index = old.findIndex((note) => note.at === at && note.by === by)
    return index < 0 || old.splice(index, 1).length === 0
  })
}
