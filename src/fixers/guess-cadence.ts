import { cadenceFires } from '../card/schedule.js'

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat']

const MINUTES_IN: Readonly<Record<string, number>> = { m: 1, h: 60, d: 1440, w: 10_080 }

const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/hourly|\bhour\b/, '1h'],
  [/fortnight|bi-?weekly/, '14d'],
  [/\bweek(?:ly)?\b/, '7d'],
  [/\bmonth/, '0 0 1 * *'],
  [/quarter/, '0 0 1 */3 *'],
  [/year|annual/, '0 0 1 1 *'],
  [/daily|night|\bday\b|morning|evening/, '1d'],
]

/** What a cadence in words, or in another scheduler's spelling, is likely to mean. */
export function guessCadence(written: string): string | undefined {
  const text = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Pd}/gu, '-')
    .slice(0, 200)
  const asCron = text
    .replace(/\b(sun|mon|tue|wed|thu|fri|sat)[a-z]+/g, '$1')
    .split(/\s+/)
    .slice(-5)
    .join(' ')
  // No guess is better than one that drops a word of the rhythm.
  const isPlain = !/other|twice|times|\d\s*(?:day|week|month|year)|\*/.test(text)
  const inWords = isPlain ? [timeOfWeek(text), PHRASES.find(([phrase]) => phrase.test(text))?.[1]] : []
  return [months(written), interval(text), asCron, ...inWords].find(
    (guess) => guess !== undefined && cadenceFires(guess),
  )
}

/** Cron counts months evenly only where they divide a year, which also tells `3M` from the minutes of `30M`. */
function months(written: string): string | undefined {
  const count = Number(/^(?:[Ee]very\s+)?(\d+)\s*(?:M|[Mm]o(?:nths?)?)$/.exec(written)?.[1])
  return 12 % count === 0 ? `0 0 1 ${count === 1 ? '*' : `*/${count}`} *` : undefined
}

function interval(text: string): string | undefined {
  const part = /(\d+(?:\.\d+)?)\s*(?:(m(?!o)|h|d|w)[a-z]*\s*|$)/g
  if (!/^(?:every\s+)?$/.test(text.replace(part, ''))) return undefined
  let minutes = 0
  for (const [, count, unit = 'm'] of text.matchAll(part)) minutes += Number(count) * (MINUTES_IN[unit] ?? 1)
  if (minutes % 1440 === 0) return `${minutes / 1440}d`
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes}m`
}

function timeOfWeek(text: string): string | undefined {
  const named = WEEKDAYS.flatMap((day, number) => (new RegExp(`\\b${day}(?!th)`).test(text) ? [number] : []))
  const days = text.includes('weekday')
    ? '1-5'
    : named.join(named.length === 2 && /[a-z](?:-| to )[a-z]/.test(text) ? '-' : ',')
  const [, hour, minute = '0', half] =
    /(?:\bat\s+|\b(?=\d\d?(?::|\s*[ap]m)))(\d\d?)(?::(\d\d))?\s*([ap]m)?/.exec(text) ?? []
  if (!days && (!hour || /week|month|year/.test(text))) return undefined
  const hourOfDay = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour ?? 0)
  return `${Number(minute)} ${hourOfDay} * * ${days || '*'}`
}
