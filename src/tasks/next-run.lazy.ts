import { Cron } from 'croner'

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

/** When five cron fields next fire after a time, in the process's time zone. Nothing if they never do. */
export function nextCronRun(cadence: string, after: number): number | undefined {
  if (!parsed.has(cadence)) {
    if (parsed.size === MAX_PARSED) parsed.clear()
    parsed.set(cadence, parse(cadence))
  }
  return parsed.get(cadence)?.nextRun(new Date(after))?.getTime()
}

function parse(cadence: string): Cron | undefined {
  // cron takes a step wider than its range, such as */90, and fires at the range's start; croner refuses it.
  const fields = cadence.split(/\s+/).map((field, index) => {
    const [first, size] = RANGES[index] ?? RANGES[0]
    return field.replace(/(\*|\w+)(?:-\w+)?\/(\d+)/g, (whole, start: string, step: string) =>
      Number(step) < size ? whole : start.replace('*', String(first)),
    )
  })
  try {
    return new Cron(fields.join(' '), { sloppyRanges: true })
  } catch {
    return undefined
  }
}
