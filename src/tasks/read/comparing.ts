// `deadline<friday` and `priority>=high`: the filters that compare.

import type { Card } from '../../board/card.js'
import { daysAfter } from '../../card/dates.js'
import { COMPARISON } from '../../card/keys.js'
import { fieldNameOf, fieldsOfKind, knownField } from '../../card/known-fields.js'
import { PRIORITY_WORDS, rankOfWord } from '../../card/priority.js'
import { scheduledAtFault } from '../../card/schedule.js'
import { invalidInput } from '../../errors.js'
import { quoted, unknownName } from '../../text/words.js'
import { createdAt, parseTime } from '../moment.js'
import { durationOf, parseSince } from '../since.js'
import { checkName } from '../write/assignments.js'
import { scalarOf, type ValueContext } from '../write/values.js'
import { keyOn } from './attributes.js'
import type { CardTest } from './matching.js'
import { priorityRank } from './order.js'

const COMPARED = fieldsOfKind('day', 'time', 'past-time', 'priority')
const RANKS = [0, 1, 2, 3, 4]

/** Up to its end, and without it. A day is one, and so is an instant or a rank. */
type Range = readonly [start: number, end: number]

const OPERATORS: Readonly<Record<string, (own: Range, given: Range) => boolean>> = {
  '<': ([, end], [start]) => end <= start,
  '<=': ([start], [, end]) => start < end,
  '>': ([start], [, end]) => start >= end,
  '>=': ([, end], [start]) => end > start,
}

/** Nothing for a text with no `<` or `>` after its name. A card that lacks the date does not match. */
export function comparisonTest(text: string, context: ValueContext): CardTest | undefined {
  const [, name = '', operator = '', value = ''] = COMPARISON.exec(text) ?? []
  const holds = OPERATORS[operator]
  if (!holds) return undefined
  checkName(name)
  if (!COMPARED.includes(fieldNameOf(name)))
    throw invalidInput(`${quoted(text)} is not understood; < and > compare ${COMPARED.join(', ')}`)
  if (value === '') throw invalidInput(`${quoted(text)} has nothing to compare with`)

  if (knownField(name)?.kind === 'priority') {
    const rank = rankOfWord(value)
    if (rank === undefined) throw invalidInput(unknownName('priority', value, [...PRIORITY_WORDS, 'P0 to P4']))
    // P1 is less than P2, and high is more than medium.
    const rangeOf = (one: number): Range => (/\d/.test(value) ? [one, one + 1] : [-one, 1 - one])
    const ranks = RANKS.filter((one) => holds(rangeOf(one), rangeOf(rank)))
    context.remark({ text: `${text} is ${ranks.map((one) => `P${one}`).join(', ') || 'no priority'}` })
    return (card) => ranks.includes(priorityRank(context.board, card))
  }
  const given = givenRange(fieldNameOf(name), value, context)
  return (card) => {
    const own = ownRange(card, fieldNameOf(name))
    return own !== undefined && holds(own, given)
  }
}

/** For `list --since`. A finished card was last changed when it was finished. */
export function changedSince(when: string, { now }: ValueContext): CardTest {
  const from = parseSince(when, now)
  return (card) => ((ownRange(card, 'updated') ?? ownRange(card, 'created'))?.[1] ?? -Infinity) > from
}

/** `friday` and `7d` look ahead for a deadline or a start, and back for what has happened. */
function givenRange(name: string, value: string, context: ValueContext): Range {
  const { now } = context
  const duration = durationOf(value)
  const isAhead = knownField(name)?.kind === 'time'
  if (duration !== undefined || value === 'now') return instant(now.time + (duration ?? 0) * (isAhead ? 1 : -1))
  if (!isAhead) {
    const start = parseSince(value, now, name)
    return /\d:\d/.test(value) ? instant(start) : dayFrom(start)
  }
  const range = rangeIn(scalarOf(name, value, context) ?? '')
  if (range) return range
  throw invalidInput(`invalid ${name} ${quoted(value)}; expected ${daysAfter(now.day, 7)}, friday or 7d`)
}

function ownRange(card: Card, name: string): Range | undefined {
  const written = card.frontmatter.intendedValue(keyOn(card.frontmatter, name))
  if (written !== undefined) return rangeIn(written)
  const made = name === 'created' ? createdAt(card) : undefined
  return made === undefined ? undefined : instant(made)
}

function rangeIn(text: string): Range | undefined {
  const start = scheduledAtFault(text) === undefined ? parseTime(text) : undefined
  return start === undefined ? undefined : text.includes(':') ? instant(start) : dayFrom(start)
}

const instant = (time: number): Range => [time, time + 1]
const dayFrom = (start: number): Range => [start, new Date(start).setHours(24)]
