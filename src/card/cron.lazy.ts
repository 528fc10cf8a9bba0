import { Cron, CronPattern } from 'croner'

const OPTIONS = { sloppyRanges: true, utcOffset: 0 }

/** Whether five cron fields name a minute that will come. */
export function cronFires(fields: readonly string[]): boolean {
  // cron takes a step wider than its range, such as */90, and fires at the range's start; croner refuses it.
  const pattern = fields.join(' ').replace(/\/[1-9]\d*/g, '/1')
  try {
    new CronPattern(pattern, undefined, OPTIONS)
    return fields[2] === '*' || new Cron(pattern, OPTIONS).nextRun(new Date(0)) !== null
  } catch {
    return false
  }
}
