import { slugOf } from '../board/names.js'
import type { LogEvent, LogJson } from '../log/contract.js'
import { groupBy } from '../text/collect.js'
import { shortened } from '../text/words.js'
import { printableText } from './output.js'

const MAX_SUMMARY = 160

/** By day, in local time. One card's log does not repeat its name. */
export function logText({ events, more }: LogJson, isOneCard: boolean): string {
  const lineOf = ({ at, by, stem, kind, summary }: LogEvent): string => {
    const words = [localTime(at).slice(11, 16), by, kind, !isOneCard && slugOf(stem)].filter(Boolean).join(' ')
    // The slug already has the words of a new card's title.
    return kind === 'created' && !isOneCard
      ? words
      : `${words}: ${shortened(summary.replace(/\s+/g, ' '), MAX_SUMMARY)}`
  }
  const days = groupBy(events, ({ at }) => localTime(at).slice(0, 10))
  return printableText([
    ...[...days].flatMap(([day, ofDay]) => [day, ...ofDay.map(lineOf)]),
    more ? 'there are earlier events; raise the limit' : events.length === 0 && 'no events',
  ])
}

function localTime(at: string): string {
  const date = new Date(at)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString()
}
