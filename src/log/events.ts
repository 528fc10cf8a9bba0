// What happened to the cards. Their records tell of each command; the rest is worked out from their versions.

import type { Card } from '../board/card.js'
import { type PlacedNote, readBody } from '../card/body.js'
import { oneOf, TERMINAL_STATUSES } from '../card/format.js'
import { idOf, itemsIn, valueIn } from '../record/line.js'
import { fieldOf, NOTE, noteDigest } from '../record/parts.js'
import { type CardRecord, recordOf } from '../record/record.js'
import { createdAt, parseTime, timeIn } from '../tasks/moment.js'
import { groupBy, unique } from '../text/collect.js'
import type { LogEvent } from './contract.js'
import { differencesOf } from './differences.js'
import { summaryOf } from './writes.js'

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

/** `write` names the line of the record that it comes from. */
type TimedEvent = Omit<LogEvent, 'at'> & { readonly time: number; readonly write?: string }

/** Revisions come oldest first, and events newest first. */
export function eventsOf(revisions: readonly Revision[], exists: (stem: string) => boolean): LogEvent[] {
  const known = new Map<string, Card | undefined>()
  const events = revisions.flatMap((revision) => {
    // A move may be split over two commits, as by `git commit -a`, and a deleted card may be restored.
    const before = revision.before ?? known.get(revision.stem)
    known.set(revision.stem, revision.after ?? before)
    const found = revision.after || !exists(revision.stem) ? eventsIn({ ...revision, before }) : []
    // Two branches may each add the file of one card. The one that lacks the other's writes has not taken them back.
    const isBeside = !revision.before && before && revision.after && !hasLastWriteOf(before, revision.after)
    return found.filter(({ write }) => write || !isBeside).map((event) => ({ ...event, written: revision.time }))
  })
  // An event's time has only the second, in which an agent makes several runs.
  events.sort((a, b) => a.written - b.written)
  // A cherry-picked commit keeps its author and time.
  const distinct = new Map<string, LogEvent>()
  for (const { time, written: _, write, ...rest } of events) {
    const event = { at: `${new Date(time).toISOString().slice(0, -5)}Z`, ...rest }
    const key = write ?? JSON.stringify({ ...event, title: undefined, commit: undefined })
    const isRepeat = distinct.has(key) && (write !== undefined || event.commit !== null)
    if (!isRepeat) distinct.set(distinct.has(key) ? String(distinct.size) : key, event)
  }
  return [...distinct.values()].reverse().sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
}

function hasLastWriteOf(earlier: Card, card: Card): boolean {
  const last = recordOf(earlier.frontmatter).lines.findLast(({ by }) => by !== undefined)
  const record = recordOf(card.frontmatter)
  return !last || record.id !== last.card || record.has(last)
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
  const record = recordOf(after.frontmatter)
  const earlier = before && recordOf(before.frontmatter)
  const lines = record.lines.filter((line) => line.by !== undefined && !earlier?.has(line))
  const notes = new Set(newNotes(before, after))
  const noteEvent = (note: PlacedNote): TimedEvent => event('noted', note.text, parseTime(note.at), note.by)
  const written = lines.flatMap((line) => {
    const own = [...notes].filter((note) => itemsIn(line, NOTE).includes(noteDigest(note)) && notes.delete(note))
    const summary = line.step === 0 ? title : summaryOf(line, record)
    const isEnd = oneOf(TERMINAL_STATUSES, valueIn(line, 'status')) !== undefined
    const told = (kind: LogEvent['kind'], text: string): TimedEvent =>
      event(kind, text, parseTime(line.at ?? ''), line.by)
    return [
      ...own.map(noteEvent),
      ...(summary ? [told(line.step === 0 ? 'created' : isEnd ? 'finished' : 'changed', summary)] : []),
      ...(line.step === 0 && isEnd ? [told('finished', `status ${valueIn(line, 'status')}`)] : []),
    ].map((one, index) => ({ ...one, write: `${line.card} ${idOf(line)} ${one.kind === 'noted' ? index : one.kind}` }))
  })
  const noted = [...notes].map(noteEvent)
  if (!before) {
    const times = [...noted, ...written].map((one) => one.time)
    const made = Math.min(time, (lacksPast && createdAt(after)) || time, ...times)
    const ended = lacksPast ? Math.max(made, Math.min(time, timeIn(after, 'updated') ?? time), ...times) : time
    const isEndTold = record.originOf('status').line?.by !== undefined
    return [
      ...(lines[0]?.step === 0 ? [] : [event('created', title, made)]),
      ...written,
      ...noted,
      ...(isFinished(after) && !isEndTold ? [event('finished', `status ${after.status}`, ended)] : []),
    ]
  }
  const told = toldParts(record, earlier as CardRecord)
  const { changes, incidental } = differencesOf(before, after, told)
  const summary = (changes.length + noted.length + written.length > 0 || told.size > 0 ? changes : incidental).join(
    '; ',
  )
  const isEnd = isFinished(after) && !isFinished(before) && !told.has('status')
  return [...written, ...noted, ...(summary ? [event(isEnd ? 'finished' : 'changed', summary)] : [])]
}

/** The fields whose change a new line accounts for. The copy of a hand edit is told where the edit was made. */
function toldParts(record: CardRecord, earlier: CardRecord): Set<string> {
  const isTold = (part: string): boolean => {
    const { line } = record.originOf(part)
    return line !== undefined && !earlier.has(line) && (line.by !== undefined || line.isCopy)
  }
  const parts = unique([...record.parts.keys(), ...earlier.parts.keys()])
  const changed = groupBy(
    parts.filter((part) => record.valueOf(part) !== earlier.valueOf(part)),
    fieldOf,
  )
  const isNoteRemoved = record.lines.some((line) => !earlier.has(line) && itemsIn(line, NOTE, '-=').length > 0)
  return new Set([
    ...[...changed].flatMap(([field, all]) => (all.every(isTold) ? field : [])),
    ...(isNoteRemoved ? [NOTE] : []),
  ])
}

function isFinished({ status }: Card): boolean {
  return oneOf(TERMINAL_STATUSES, status) !== undefined
}

function newNotes(before: Card | undefined, after: Card): PlacedNote[] {
  const notesOf = ({ frontmatter }: Card): readonly PlacedNote[] =>
    readBody(frontmatter.source, frontmatter.bodyStart).notes
  const old = before ? [...notesOf(before)] : []
  // By author and time alone, as a move may change the links in a note's text.
  return notesOf(after).filter(({ at, by }) => {
    const index = old.findIndex((note) => note.at === at && note.by === by)
    return index < 0 || old.splice(index, 1).length === 0
  })
}
