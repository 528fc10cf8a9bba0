import { cronFires } from './cron.lazy.js'
import { isIsoDate } from './dates.js'

/** Most cron lines: a step or a number for the minute and the hour, on any day or on a weekday. They need no parser. */
const COMMON_CRON = /^(?:\*(?:\/[1-9]\d?)?|[1-5]?\d) (?:\*(?:\/[1-9]\d?)?|1?\d|2[0-3]) \* \* (?:\*|[0-6]|1-5)$/

export function cadenceFires(text: string): boolean {
  if (COMMON_CRON.test(text)) return true
  const words = text.split(/\s+/)
  return words.length === 5 ? cronFires(words) : /^0*[1-9]\d*[mhd]$/.test(text)
}

/** Where a step such as `5/15` ends in each cron field. */
const FIELD_ENDS = [59, 23, 31, 12, 6] as const

/**
 * A valid cron line without `?` and steps such as `5/15`, which system cron rejects. Nothing if it has neither, or if
 * it has `L`, `W`, `#` or `+`, which standard cron cannot express.
 */
export function standardCron(text: string): string | undefined {
  const fields = text.split(/\s+/)
  if (fields.length !== 5 || /[lw#+]/i.test(text.replace(/jul|wed/gi, ''))) return undefined
  const standard = fields
    .map((field, index) =>
      field
        .replaceAll('?', '*')
        .replace(/(?<=^|,)(\w*)\//g, (_, start) =>
          start ? `${start}-${Math.max(FIELD_ENDS[index] ?? 0, Number(start) || 0)}/` : '*/',
        ),
    )
    .join(' ')
  return standard === fields.join(' ') ? undefined : standard
}

export const MONTH =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b/i
const WEEKDAY = /\b(?:(?:mon|fri|sun)(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|sat(?:urday)?)\b/i
/** With its zone, and the zone's name as `Date` prints it. */
const TIME_OF_DAY =
  /T?(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)? ?(?:Z|UTC?|GMT|[ECMP][SD]T)? ?(?:[+-]\d\d?(?::?\d\d)?)?(?: \(.*\))?/i
const MAX_DATE_LENGTH = 100

/** Why a `scheduledAt`, or another time, is not the one that its author expects. `Date` reads it, and accepts almost any text. */
export function scheduledAtFault(text: string): 'no-date' | 'no-year' | 'two-readings' | undefined {
  if (text.length > MAX_DATE_LENGTH || Number.isNaN(Date.parse(text))) return 'no-date'
  if (isIsoDate(text) && /^(?:19|2)/.test(text)) return undefined
  const day = text
    .replace(TIME_OF_DAY, ' ')
    .replace(WEEKDAY, ' ')
    .replace(/\b(?:UTC?|GMT)\b|Z$|\(.*\)/i, ' ')
    .trim()
  if (isPastMonthEnd(day)) return 'no-date'
  const [, first, second] = /^(\d\d?)[./-](\d\d?)[./-](?:\d\d){1,2}(?!\d)/.exec(day) ?? []
  if (!first && !/(?<!\d)(?:19|2\d)\d\d(?!\d)|[a-z]{3}\.? \d\d?, \d\d$/i.test(day)) return 'no-year'
  // `Date` skips the words that it does not know, and takes "maybe" for May.
  if (/\p{L}/u.test(day.replace(MONTH, ''))) return 'no-date'
  if (first) return Number(second) <= 12 && Number(first) !== Number(second) ? 'two-readings' : undefined
  return /^\d{4}(?:$|[-/.])|\d[-/.]\d\d?[-/.]\d/.test(day) || MONTH.test(day) ? undefined : 'no-date'
}

/** `Date` takes 30 February for a day in March. */
function isPastMonthEnd(day: string): boolean {
  const read = new Date(`${day} 12:00 UTC`)
  const late = day.match(/(?<!\d)(?:29|30|31)(?!\d)/g) ?? []
  const isYear = !/\d{4}/.test(day) && late.length === 1 && Number(late[0]) === read.getUTCFullYear() % 100
  return late.length > 0 && !isYear && read.getUTCDate() <= 3
}
