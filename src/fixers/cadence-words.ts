// A cadence in English. Each part is taken out of the text, and nothing but filler may be left.

const HOUR = 60
const DAY = 24 * HOUR
const WEEK = 7 * DAY

const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ')
const WEEKDAYS = 'sun mon tue wed thu fri sat'.split(' ')

const ADVERBS: Readonly<Record<string, string>> = {
  hourly: 'hour',
  daily: 'day',
  everyday: 'day',
  nightly: 'night',
  weekly: 'week',
  biweekly: '2 weeks',
  'bi-weekly': '2 weeks',
  fortnight: '2 weeks',
  fortnightly: '2 weeks',
  monthly: 'month',
  quarter: '3 months',
  quarterly: '3 months',
  yearly: 'year',
  annual: 'year',
  annually: 'year',
  other: '2',
  noon: '12:00',
  midnight: '0:00',
}

const MINUTES_IN: Readonly<Record<string, number>> = { s: 1 / 60, m: 1, h: HOUR, d: DAY, w: WEEK }
const USUAL_HOUR: Readonly<Record<string, number>> = { morning: 9, afternoon: 15, evening: 18, night: 0 }

const DAY_NAME = '(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:days?)?'
const DAYS = new RegExp(
  `\\b(?:(week|work|working |business )days?|(weekends?)|(${DAY_NAME})(?:(?: ?- ?| to | through )(${DAY_NAME}))?)\\b`,
  'g',
)
const EXCEPTION = new RegExp(`\\b(?:except|excluding|but not)(?: |,|\\band\\b|\\bon\\b|${DAYS.source})+`, 'g')
const DURATION =
  /(?<![\w.:-])(?:\d+(?:\.\d+)? ?(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?)(?![a-z]) ?)+|\b(?:minute|hour|day|week)\b/g
const MONTHS = /(?<![\w.:-])(?:(\d+) ?)?(mo|months?|years?)\b/g
const TIME = /(?<![\w.:-])(?:at (?=\d)|(?=\d\d?(?::| ?[ap]m)))(\d\d?)(?::(\d\d))? ?([ap]m|o'clock)?(?![\w:])/g
const FILLER = /\b(?:every|each|once|an?|per|on|at|in|of|the|and)\b|[@,&]|\.\s*$/g

interface Parts {
  readonly minutes: readonly number[]
  readonly months: readonly number[]
  readonly daysOfMonth: readonly number[]
  readonly weekdays: readonly number[] | undefined
  readonly times: readonly { readonly hour: number; readonly minute: number }[]
}

/** An interval or a cron line for a lower-case text, if one says all that the text does. */
export function cadenceFromWords(text: string): string | undefined {
  if (/^(?:every )?\d+$/.test(text)) return interval(Number(text.replace('every', '')))
  const parts = readParts(text.replace(/\s+/g, ' ').replace(/[a-z-]+/g, (word) => synonymOf(word) ?? word))
  return parts && toCadence(parts)
}

function synonymOf(word: string): string | undefined {
  if (NUMBERS.includes(word)) return String(NUMBERS.indexOf(word) + 1)
  return Object.hasOwn(ADVERBS, word) ? ADVERBS[word] : undefined
}

function readParts(text: string): Parts | undefined {
  let rest = text
  const take = (pattern: RegExp): RegExpExecArray[] => {
    const matches = [...rest.matchAll(pattern)]
    rest = rest.replace(pattern, ' ')
    return matches
  }
  const exceptions = take(EXCEPTION).map(([phrase]) => [...phrase.matchAll(DAYS)].flatMap(daysIn))
  const named = take(DAYS).flatMap(daysIn)
  const [partOfDay, anotherPart] = take(/\b(morning|afternoon|evening|night)s?\b/g).map(([, part]) => part)
  const times = take(TIME).map(([, hour, minute = 0, half]) => ({
    hour: hourOfDay(Number(hour), half === 'am' || half === 'pm' ? half : partOfDay),
    minute: Number(minute),
  }))
  if (times.length === 0 && partOfDay) times.push({ hour: USUAL_HOUR[partOfDay] ?? 0, minute: 0 })
  const daysOfMonth = take(/\b(\d\d?)(?:st|nd|rd|th)\b/g).map(([, day]) => Number(day))
  const months = take(MONTHS).map(([, count = 1, unit]) => Number(count) * (unit?.startsWith('y') ? 12 : 1))
  const minutes = take(DURATION).map(([duration]) => minutesIn(duration))
  take(FILLER)
  if (rest.trim() !== '' || anotherPart || exceptions.some((days) => days.length === 0)) return undefined

  const isChosen = (day: number): boolean =>
    (named.length === 0 || named.includes(day)) && !exceptions.flat().includes(day)
  const weekdays = named.length + exceptions.length > 0 ? [...WEEKDAYS.keys()].filter(isChosen) : undefined
  return { minutes, months, daysOfMonth, weekdays, times }
}

function daysIn([, working, weekend, from = '', to = from]: RegExpExecArray): number[] {
  if (working || weekend) return working ? [1, 2, 3, 4, 5] : [0, 6]
  const first = WEEKDAYS.indexOf(from.slice(0, 3))
  const length = ((WEEKDAYS.indexOf(to.slice(0, 3)) - first + 7) % 7) + 1
  return Array.from({ length }, (_, index) => (first + index) % 7)
}

function hourOfDay(hour: number, qualifier: string | undefined): number {
  if (!qualifier || hour > 12) return hour
  const isBeforeNoon = qualifier === 'am' || qualifier === 'morning' || (qualifier === 'night' && hour % 12 < 6)
  return (hour % 12) + (isBeforeNoon ? 0 : 12)
}

function minutesIn(duration: string): number {
  return [...duration.matchAll(/([\d.]+)? ?([smhdw])[a-z]*/g)].reduce(
    (sum, [, count = 1, unit = 'm']) => sum + Number(count) * (MINUTES_IN[unit] ?? 1),
    0,
  )
}

function toCadence({ minutes, months, daysOfMonth, weekdays, times }: Parts): string | undefined {
  const [period] = minutes
  const [monthStep] = months
  const minute = times[0]?.minute ?? 0
  if (minutes.length + months.length > 1 || times.some((time) => time.minute !== minute)) return undefined
  const time = `${minute} ${times.map(({ hour }) => hour).join() || 0}`

  if (monthStep !== undefined) {
    const month = monthStep === 1 ? '*' : monthStep === 12 ? '1' : `*/${monthStep}`
    // Not every month has a 29th.
    const fits = 12 % monthStep === 0 && !weekdays && daysOfMonth.every((day) => day <= 28)
    return fits ? `${time} ${daysOfMonth.join() || 1} ${month} *` : undefined
  }
  if (daysOfMonth.length > 0) return undefined
  if (!weekdays && times.length === 0) return period === undefined ? undefined : interval(period)

  const days = `* * ${weekdays ? dayList(weekdays) : '*'}`
  if (period === undefined || period === DAY || (period === WEEK && weekdays?.length === 1)) return `${time} ${days}`
  if (times.length > 0) return undefined
  // A cron step starts again each hour or day, so it must divide that.
  if (period < HOUR) return HOUR % period === 0 ? `*/${period} * ${days}` : undefined
  if (period === HOUR) return `0 * ${days}`
  return period % HOUR === 0 && DAY % period === 0 ? `0 */${period / HOUR} ${days}` : undefined
}

function interval(minutes: number): string {
  if (minutes % DAY === 0) return `${minutes / DAY}d`
  return minutes % HOUR === 0 ? `${minutes / HOUR}h` : `${minutes}m`
}

function dayList(days: readonly number[]): string {
  const [first = 0] = days
  const isRange = days.length > 2 && days.at(-1) === first + days.length - 1
  return isRange ? `${first}-${days.at(-1)}` : days.join()
}
