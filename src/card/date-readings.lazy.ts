import * as chrono from 'chrono-node'
import { unique } from '../text/collect.js'
import { isIsoDate } from './dates.js'

export interface DateReadings {
  /** ISO dates, with the time and zone where the text has them; month-first before day-first. */
  readonly dates: string[]
  /** Whether they use every word of the text. */
  readonly usesAllWords: boolean
  /** Whether they also assume nothing: the text has the day, a four-digit year and no ambiguous zone. */
  readonly complete: boolean
}

const LANGUAGES = [
  chrono.en.casual,
  chrono.en.GB,
  chrono.de,
  chrono.fr,
  chrono.es,
  chrono.pt,
  chrono.nl,
  chrono.ru,
  chrono.ja,
]

const MAX_LENGTH = 200

const two = (number: number | null): string => String(number ?? 0).padStart(2, '0')

/** What a date in words or digits may mean. `around` is the ISO date that "tomorrow" or a missing year counts from. */
export function readDate(written: string, around: string): DateReadings {
  const text = written
    .normalize('NFKC')
    .replace(/\p{Pd}/gu, '-')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/^(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)$/, '$1T$2:$3')
    .slice(0, MAX_LENGTH)
  const reference = { instant: new Date(`${around}T12:00Z`), timezone: 0 }
  const results = LANGUAGES.flatMap((language) => language.parse(text, reference, { forwardDate: true }).slice(0, 1))
  const longest = Math.max(...results.map((result) => result.text.length))
  const whole = results.filter((result) => result.text.length === longest)
  // Some languages also read "Dec 20" as December 2020.
  const withDay = /\d{4}/.test(text) ? [] : whole.filter(({ start }) => start.isCertain('day'))
  const best = withDay.length > 0 ? withDay : whole
  const dates = unique(best.map(({ start }) => toIso(start))).filter(isIsoDate)
  // chrono reads 2026-13-01 as 13 January, which is a guess.
  const swapped = Number(/^\d{4}\D(\d\d?)\D/.exec(text)?.[1]) > 12
  const spelledOut = best.every(
    ({ start, end }) => !end && start.isCertain('day') && text.includes(String(start.get('year'))),
  )
  // CST and IST each name several zones, and a date with no time has no place for one.
  const vagueZone = best.some(
    ({ start }) =>
      start.isCertain('timezoneOffset') && !(start.isCertain('hour') && /(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$/i.test(text)),
  )
  const usesAllWords = dates.length > 0 && written.length <= MAX_LENGTH && best.every((result) => usesAll(text, result))
  return {
    dates,
    usesAllWords,
    complete: usesAllWords && longest === text.length && spelledOut && !swapped && !vagueZone,
  }
}

/** A range has a second date, which no one value can hold. */
function usesAll(text: string, result: chrono.ParsedResult): boolean {
  return !result.end && !/[\p{L}\p{N}]/u.test(text.replace(result.text, '').replace(/\b(?:on|at|the)\b/gi, ''))
}

function toIso(parts: chrono.ParsedComponents): string {
  const date = `${parts.get('year')}-${two(parts.get('month'))}-${two(parts.get('day'))}`
  if (!parts.isCertain('hour')) return date
  const fraction = parts.get('millisecond') ? `.${String(parts.get('millisecond')).padStart(3, '0')}` : ''
  const time = `${date}T${two(parts.get('hour'))}:${two(parts.get('minute'))}:${two(parts.get('second'))}${fraction}`
  if (!parts.isCertain('timezoneOffset')) return time
  const offset = parts.get('timezoneOffset') ?? 0
  const minutes = Math.abs(offset)
  return offset === 0
    ? `${time}Z`
    : `${time}${offset < 0 ? '-' : '+'}${two(Math.floor(minutes / 60))}:${two(minutes % 60)}`
}
