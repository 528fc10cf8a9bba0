import { Cron } from 'croner'
import { cronPattern } from '../card/cron.lazy.js'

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
  try {
    return new Cron(cronPattern(cadence.split(/\s+/)), { sloppyRanges: true })
  } catch {
    return undefined
  }
}
