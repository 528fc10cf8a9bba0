import { cronFires } from './cron.lazy.js'
import { isIsoDate } from './dates.js'

export function cadenceFires(text: string): boolean {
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

/** Why a `scheduledAt` is not the time that its author expects. It is read by `Date`, which accepts almost any text. */
export function scheduledAtFault(text: string): 'no-date' | 'no-year' | 'two-readings' | undefined {
  const iso = /^\d{4}-\d\d-\d\d/.exec(text)?.[0]
  if (Number.isNaN(Date.parse(text)) || (iso && !isIsoDate(iso))) return 'no-date'
  const [, first, second] = /^(\d\d?)[./-](\d\d?)[./-](?:\d\d){1,2}(?!\d)/.exec(text) ?? []
  if (first) return Number(second) <= 12 && Number(first) !== Number(second) ? 'two-readings' : undefined
  if (!/(?<!\d)(?:19|2\d)\d\d(?!\d)|[a-z]{3}\.? \d\d?, \d\d$/i.test(text)) return 'no-year'
  return /^\d{4}(?:$|[-/.])|\d[-/.]\d\d?[-/.]\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec/i.test(text)
    ? undefined
    : 'no-date'
}
