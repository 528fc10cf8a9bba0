// A guess uses every word of the cadence, or there is none.

import { cadenceFires, standardCron } from '../card/schedule.js'
import { cadenceFromWords } from './cadence-words.js'

const MAX_LENGTH = 200

/** What a cadence in words, or in another scheduler's syntax, is likely to mean. */
export function guessCadence(written: string): string | undefined {
  if (written.length > MAX_LENGTH) return undefined
  const text = written.normalize('NFKC').replace(/\p{Pd}/gu, '-')
  const lower = text.toLowerCase()
  const guess = [fromMonths(text), fromCron(lower), cadenceFromWords(lower)].find(
    (cadence) => cadence !== undefined && cadenceFires(cadence),
  )
  return guess && (standardCron(guess) ?? guess)
}

/** Cron counts months evenly only where they divide a year, which also tells `3M` from the minutes of `30M`. */
function fromMonths(text: string): string | undefined {
  const count = Number(/^(?:[Ee]very\s+)?(\d+)\s*M$/.exec(text)?.[1])
  return 12 % count === 0 ? `0 0 1 ${count === 1 ? '*' : `*/${count}`} *` : undefined
}

/** Cron with days spelled out, or with fields for the second and the year that say nothing. */
function fromCron(text: string): string | undefined {
  const fields = text.replace(/\b(sun|mon|tue|wed|thu|fri|sat)(?:s|nes|rs|r|ur)?(?:days?)?\b/g, '$1').split(/\s+/)
  if (fields.length === 5) return fields.join(' ')
  const [second, minute, hour, day, month, weekday, ...year] = fields
  if (second !== '0' || weekday === undefined || !['', '*'].includes(year.join())) return undefined
  // Quartz, which has `?`, counts weekdays from 1; and AWS, whose `?` is one field earlier, has no seconds.
  if (month === '?' || (day === '?' && /\d/.test(weekday))) return undefined
  return [minute, hour, day, month, weekday].join(' ')
}
