import { cronFires } from './cron.lazy.js'
import { isIsoDate } from './dates.js'

export function cadenceFires(text: string): boolean {
  const words = text.split(/\s+/)
  return words.length === 5 ? cronFires(words) : /^0*[1-9]\d*[mhd]$/.test(text)
}

/** Why a `scheduledAt` will not fire when its author expects. The runtime hands it to `Date`, which takes nonsense. */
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
