// What was finished, as a bar for each day with a part for each person.

import type { VNode } from 'preact'
import type { ReportJson } from '../../../../tasks/contract.js'
import { dayName } from '../../components/dates.js'
import { counted } from '../../components/sentence.js'

/** More colours cannot be told apart. */
const MOST_SERIES = 6
const MOST_LABELS = 8
/** An address may ask for any period. */
const MOST_DAYS = 120
const NOBODY = 'Unknown'
const OTHERS = 'Others'

const startOfDay = (time: string): number => new Date(time).setHours(0, 0, 0, 0)

export function Chart({ report }: { report: ReportJson }): VNode {
  const events = finishesIn(report)
  const names = [...Map.groupBy(events, ({ by }) => by)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name]) => name)
  const series = names.length > MOST_SERIES ? [...names.slice(0, MOST_SERIES - 1), OTHERS] : names
  const partsOf = (some: typeof events): { name: string; index: number; count: number }[] =>
    series
      .map((name, index) => ({
        name,
        index,
        count: some.filter(({ by }) => (series.includes(by) ? by : OTHERS) === name).length,
      }))
      .filter(({ count }) => count > 0)
  const byDay = Map.groupBy(events, ({ day }) => day)
  const most = Math.max(1, ...Array.from(byDay.values(), ({ length }) => length))
  const runs = report.finished.flatMap((card) => card.runs).length
  const days = daysOf(report)
  const labelStep = Math.ceil(days.length / MOST_LABELS)

  return (
    <figure class="sheet chart">
      <figcaption>
        <h2>
          <span class="chart-total">{events.length.toLocaleString('en')}</span> finished
          {runs > 0 && `, with ${counted(runs, 'run')} of recurring cards`}
        </h2>
        <ul class="chart-legend">
          {partsOf(events).map(({ name, index, count }) => (
            <li key={name} class="person">
              <span class={`swatch series-${index}`} />
              <span class="clip">{name}</span> <span class="count">{count}</span>
            </li>
          ))}
        </ul>
      </figcaption>
      <div class="bars">
        {days.map((day, at) => {
          const own = byDay.get(day) ?? []
          const name = dayName(new Date(day).toISOString())
          const parts = partsOf(own)
          const label = `${name}: ${parts.map((part) => `${part.count} by ${part.name}`).join(', ') || 'none'}`
          return (
            <div key={day} class="bar" role="img" aria-label={label} title={label}>
              <div class="bar-parts">
                {parts.map(({ index, count }) => (
                  <span key={index} class={`series-${index}`} style={{ height: `${(100 * count) / most}%` }} />
                ))}
                {own.length > 0 && <span class="count">{own.length}</span>}
              </div>
              <span class="bar-day">{(days.length - 1 - at) % labelStep === 0 && name}</span>
            </div>
          )
        })}
      </div>
    </figure>
  )
}

/** Each run of a recurring card counts. */
function finishesIn({ finished }: ReportJson): { day: number; by: string }[] {
  return finished
    .flatMap(({ runs, status, finishedAt: at, finishedBy: by }) => [
      ...runs,
      ...(status === 'done' ? [{ at, by }] : []),
    ])
    .map(({ at, by }) => ({ day: startOfDay(at), by: by ?? NOBODY }))
}

function daysOf({ since, until }: ReportJson): number[] {
  const days: number[] = []
  for (
    const day = new Date(startOfDay(until));
    day.getTime() >= startOfDay(since) && days.length < MOST_DAYS;
    day.setDate(day.getDate() - 1)
  )
    days.unshift(startOfDay(day.toISOString()))
  return days
}
