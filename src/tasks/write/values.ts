// From what a user typed for a field to the value that the card gets. Whether that breaks the board is for the rules.

import { slugOf } from '../../board/names.js'
import { readDate } from '../../card/date-readings.lazy.js'
import { isIsoDate } from '../../card/dates.js'
import { oneOf, STATUSES, type Status } from '../../card/format.js'
import { knownField } from '../../card/known-fields.js'
import { PRIORITY_WORDS, priorityMeantBy } from '../../card/priority.js'
import { MONTH, scheduledAtFault } from '../../card/schedule.js'
import { invalidInput } from '../../errors.js'
import { statusNamed } from '../../fixers/guess-status.js'
import type { Call } from '../../report/calls.js'
import { unique } from '../../text/collect.js'
import { quoted } from '../../text/words.js'
import type { Parallel } from '../../view/source.js'
import type { Moment } from '../moment.js'
import { cardsNamed, findCard } from '../read/find-card.js'
import { type TaskView, taskView } from '../state.js'

/** What the reply should say beside its result, with the command that follows from it. */
export interface Remark {
  readonly text: string
  readonly call?: Call
}

export interface ValueContext extends TaskView {
  who(): string
  remark(remark: Remark): void
  /** The stem of a card that is being made in the same run. */
  planned?(name: string): string | undefined
}

/** With the list that its remarks go into. */
export function valueContext(
  { board, now, parallel }: Pick<TaskView, 'board' | 'now'> & { readonly parallel?: Parallel | undefined },
  who: () => string,
): ValueContext & { readonly remarks: Remark[] } {
  const remarks: Remark[] = []
  const remark = (one: Remark): void => {
    if (!remarks.some(({ text }) => text === one.text)) remarks.push(one)
  }
  return { ...taskView(board, now, parallel), who, remark, remarks }
}

/** Where a field is never prose, `null` can only mean no value, as a card shows it. */
export function isNone(name: string, value: string): boolean {
  const kind = knownField(name)?.kind ?? 'text'
  return (
    value === '' ||
    ((value === 'null' || value === '[]') && (name === 'assignee' || !/^(?:text|choice|list)$/.test(kind)))
  )
}

export function scalarOf(name: string, value: string, context: ValueContext): string | null {
  const { kind = 'text', choices } = knownField(name) ?? {}
  if (name === 'status') return statusOf(value, context)
  if (choices) return oneOf(choices, value) ?? refuseChoice(name, value, choices)
  if (isNone(name, value)) return null
  if (name === 'assignee') return value === 'me' ? context.who() : value.trim()
  if (kind === 'link') return stemNamed(value, context)
  if (kind === 'day' || kind === 'past-time') return pastDateOf(name, value.trim(), context.now)
  if (kind === 'time') return timeOf(name, value.trim(), context)
  if (kind === 'priority') checkPriority(value.toLowerCase())
  return kind === 'cadence' ? value.trim() : value
}

/** Each text may be several, joined by commas. */
export function statusesIn(texts: readonly string[], context: ValueContext, mayBeInvalid = false): Status[] {
  return texts
    .flatMap((text) => (text === '' ? [] : text.split(',')))
    .flatMap((word) => (mayBeInvalid && !oneOf(STATUSES, word) && !statusNamed(word) ? [] : statusOf(word, context)))
}

/** Cards, codes and names may be joined by commas. Any other item is kept whole, as a URL or a note may hold one. */
export function typedItems(
  name: string,
  value: string,
  context: ValueContext,
  present: readonly string[] = [],
): string[] {
  const kind = knownField(name)?.kind
  if (isNone(name, value)) return []
  if (present.includes(value) || (kind !== 'links' && kind !== 'codes' && kind !== 'names')) return [value]
  // The list's own item comes first: it may name no card, or an archived one whose slug is in use again.
  const stemFor = (part: string): string => {
    const [listed, another] = present.filter((item) => item === part || slugOf(item) === part)
    return listed !== undefined && another === undefined ? listed : stemNamed(part, context)
  }
  const isOneCard =
    kind === 'links' && value.includes(',') && (context.planned?.(value) || cardsNamed(context.board, value).length > 0)
  const parts = isOneCard
    ? [value]
    : value
        .replace(/^\[(?!\[)(.*)\]$/, '$1')
        .split(',')
        .map((part) => part.trim().replace(/^(["'])(.*)\1$/, '$2'))
  return unique(parts.filter(Boolean).map((part) => (kind === 'links' ? stemFor(part) : part)))
}

function stemNamed(name: string, context: ValueContext): string {
  return context.planned?.(name) ?? findCard(context.board, name).stem
}

function statusOf(typed: string, context: ValueContext): Status {
  const ours = oneOf(STATUSES, typed)
  const meant = ours ?? statusNamed(typed) ?? refuseChoice('status', typed, STATUSES)
  if (!ours) context.remark({ text: `the status ${quoted(typed)} is ${meant} here` })
  return meant
}

function refuseChoice(name: string, typed: string, choices: readonly string[]): never {
  throw invalidInput(`invalid ${name} ${quoted(typed)}; expected one of ${choices.join(', ')}`)
}

/** A run needs its time too: at the start of today, a card that recurs within the day would be due again. */
function pastDateOf(name: string, value: string, { day, time }: Moment): string {
  const isRun = knownField(name)?.kind === 'past-time'
  if (value === 'now' || value === 'today') return isRun ? new Date(time).toISOString() : day
  if (isIsoDate(value)) return value
  throw invalidInput(`invalid ${name} ${quoted(value)}; expected now, YYYY-MM-DD or an ISO timestamp`)
}

function timeOf(name: string, value: string, context: ValueContext): string {
  if (value === 'now') return new Date(context.now.time).toISOString()
  const isSchedule = name === 'scheduledAt'
  if ((isSchedule || isIsoDate(value)) && scheduledAtFault(value) === undefined) return value
  const { dates, usesAllWords, complete } = readDate(value, context.now.day)
  const [date, another] = dates
  // Hours would be counted from noon, and a month alone or 2026-13-01 would get a day that nobody chose.
  const lacksDay = /^[\d-]+$|^\p{L}+,? \d{4}$/u.test(value) || value.replace(MONTH, '') === ''
  const isGuess = !complete && (/T.*(?:Z|[+-][\d:]+)$/.test(date ?? '') || lacksDay)
  if (date && !another && usesAllWords && !isGuess && scheduledAtFault(date) === undefined) {
    context.remark({ text: `${name} ${quoted(value)} is ${date}` })
    return date
  }
  // The rule on schedules refuses it, with the likely fix.
  if (isSchedule) return value
  const cause = another && usesAllWords ? `it can be ${date} or ${another}` : 'that is not one day'
  throw invalidInput(`invalid ${name} ${quoted(value)}: ${cause}; expected YYYY-MM-DD, or words such as friday`)
}

/** A priority of the user's own is kept; a typo of one of ours would sort as medium without a word. */
function checkPriority(word: string): void {
  const meant = priorityMeantBy(word)
  if (meant === undefined) return
  throw invalidInput(
    `invalid priority ${quoted(word)}; did you mean ${meant}? The known ones are ${PRIORITY_WORDS.join(', ')} and P0 to P4`,
  )
}
