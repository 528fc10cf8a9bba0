import { Cron, CronPattern } from 'croner'

const OPTIONS = { sloppyRanges: true, utcOffset: 0 }

/** The first value of each cron field, and how many it has. */
const RANGES = [
  [0, 60],
  [0, 24],
  [1, 31],
  [1, 12],
  [0, 7],
] as const

const parsed = new Map<string, Cron | undefined>()
const MAX_PARSED = 100

/** Whether five cron fields name a minute that will come. */
export function cronFires(fields: readonly string[]): boolean {
  try {
    // With every step as 1, so that the end of each range is checked too.
    new CronPattern(fields.join(' ').replace(/\/[1-9]\d*/g, '/1'), undefined, OPTIONS)
    return fields[2] === '*' || new Cron(cronPattern(fields), OPTIONS).nextRun(new Date(0)) !== null
  } catch {
    return false
  }
}

/** When five cron fields next fire after a time, in the process's time zone. Nothing if they never do. */
export function nextCronRun(cadence: string, after: number): number | undefined {
  if (!parsed.has(cadence)) {
    if (parsed.size === MAX_PARSED) parsed.clear()
    parsed.set(cadence, parse(cadence))
  }
  return parsed.get(cadence)?.nextRun(new Date(after))?.getTime()
}

function parse(cadence: string): Cron | undefined {
  try {
    return new Cron(cronPattern(cadence.split(/\s+/)), { sloppyRanges: true })
  } catch {
    return undefined
  }
}

/** For croner, which refuses a step wider than its range. cron takes one, and fires at the range's start. */
function cronPattern(fields: readonly string[]): string {
  const narrowed = fields.map((field, index) => {
    const [first, size] = RANGES[index] ?? RANGES[0]
    return field.replace(/(\*|\w+)(?:-\w+)?\/(\d+)/g, (whole, start: string, step: string) =>
      Number(step) < size ? whole : start.replace('*', String(first)),
    )
  })
  return narrowed.join(' ')
}
