import { readDate } from '../card/date-readings.lazy.js'
import { daysAfter, isIsoDate } from '../card/dates.js'
import { MONTH } from '../card/schedule.js'
import { invalidInput } from '../errors.js'
import { quoted } from '../text/words.js'
import { DAY, MINUTE, type Moment, parseTime } from './moment.js'

const AGO = /^(\d{1,5}) ?(?:(m)(?:in(?:ute)?s?)?|(h)(?:ours?)?|(d)(?:ays?)?|(w)(?:eeks?)?)(?: ago)?$/
const UNITS = [MINUTE, 60 * MINUTE, DAY, 7 * DAY]

/** Such as `3h` or `2 days`, in milliseconds. */
export function durationOf(written: string): number | undefined {
  const [, count, ...units] = AGO.exec(written.trim().toLowerCase()) ?? []
  const unit = UNITS[units.findIndex(Boolean)]
  return unit && Number(count) * unit
}

/** The time that `--since` names, or a filter on what has happened. A day means its start. */
export function parseSince(written: string, now: Moment, what = 'since'): number {
  const text = written.trim().toLowerCase()
  const duration = durationOf(text)
  if (duration !== undefined) return now.time - duration
  const [date, other] = datesIn(text, now.day)
  const time = date === undefined ? undefined : parseTime(date)
  if (time !== undefined && other === undefined && (time <= now.time || isIsoDate(text.toUpperCase()))) return time
  const found = other ? `may mean ${date} or ${other}` : date ? `reads as ${date}, which has not come` : 'is no time'
  throw invalidInput(`${what} ${quoted(written)} ${found}; expected yesterday, monday, 3h, 2d or ${now.day}`)
}

/** The usual forms come first, as the parser of dates in words takes long to load. */
function datesIn(text: string, today: string): string[] {
  if (text === 'today' || text === 'yesterday') return [daysAfter(today, text === 'today' ? 0 : -1)]
  if (isIsoDate(text.toUpperCase())) return [text.toUpperCase()]
  // The parser looks ahead, and a weekday or a day of a month here is the last one.
  const back = /^(?:mon|tue|wed|thu|fri|sat|sun)\w*$/.test(text) ? 6 : MONTH.test(text) ? 364 : 0
  const { dates, usesAllWords } = readDate(text, daysAfter(today, -back))
  return usesAllWords ? dates : []
}
