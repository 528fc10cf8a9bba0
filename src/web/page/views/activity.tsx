import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { LogEvent, LogJson } from '../../../log/contract.js'
import { dayName, timeOfDay } from '../components/dates.js'
import { Icon } from '../components/icon.js'
import { NoteText } from '../components/prose.js'
import { asSentence } from '../components/sentence.js'
import { Empty, Loading, Problem } from '../components/states.js'
import { StatusIcon } from '../components/status.js'
import { useQuery } from '../state/api.js'
import { summary } from '../state/live.js'
import { cardHref } from '../state/route.js'

const PAGE_SIZE = 60
const VERBS = { created: 'created', changed: 'changed', noted: 'noted on', finished: 'finished' }
const ICONS = { created: 'plus', changed: 'edit', noted: 'note' } as const

export function Activity(): VNode {
  const [limit, setLimit] = useState(PAGE_SIZE)
  const { data, error } = useQuery<LogJson & { warnings?: string[] }>(
    { name: 'log', args: { limit } },
    { subject: 'log' },
  )
  if (!data) return <div class="page">{error ? <Problem failure={error} /> : <Loading />}</div>
  if (data.events.length === 0)
    return (
      <Empty icon="activity" title="Nothing has happened yet">
        <p class="sentence">
          {asSentence(data.warnings?.[0] ?? 'What is created, changed, noted and finished shows up here.')}
        </p>
      </Empty>
    )

  // Those of the board already stand above every view.
  const warnings = data.warnings?.filter((warning) => !summary.value?.warnings.includes(warning))
  const days = new Map<string, LogEvent[]>()
  for (const event of data.events) days.set(dayName(event.at), [...(days.get(dayName(event.at)) ?? []), event])
  return (
    <div class="page">
      {warnings?.map((warning) => (
        <p key={warning} class="callout sentence">
          {asSentence(warning)}
        </p>
      ))}
      {[...days].map(([day, events]) => (
        <section key={day}>
          <header class="section-head">
            <h2>{day}</h2>
          </header>
          <ul class="rows events">
            {events.map((event, index) => (
              <Event key={index} event={event} time={timeOfDay(event.at)} isNamed />
            ))}
          </ul>
        </section>
      ))}
      {data.more && (
        <button type="button" class="button" onClick={() => setLimit(limit * 2)}>
          Show earlier
        </button>
      )}
    </div>
  )
}

/** In a card's own history it needs no name, and its notes stand above. */
export function Event({ event, time, isNamed }: { event: LogEvent; time: string; isNamed?: true }): VNode {
  const { at, by, stem, title, kind, summary, commit } = event
  return (
    <li>
      {kind === 'finished' ? <StatusIcon status="done" /> : <Icon name={ICONS[kind]} />}
      <div class="event-text">
        <strong>{by ?? 'Someone'}</strong> {VERBS[kind]} {isNamed ? <a href={cardHref(stem)}>{title}</a> : 'it'}
        {kind === 'noted' && isNamed && <NoteText text={summary} />}
        {summary && kind !== 'created' && kind !== 'noted' && (
          <span class="event-details">{summary.replaceAll(' -> ', ' → ')}</span>
        )}
      </div>
      <time
        class="muted small"
        dateTime={at}
        title={commit ? `Commit ${commit.slice(0, 7)}` : 'In no commit of this branch'}
      >
        {time}
      </time>
    </li>
  )
}
