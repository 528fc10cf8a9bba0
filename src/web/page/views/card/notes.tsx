import type { VNode } from 'preact'
import type { LogJson } from '../../../../log/contract.js'
import { Person } from '../../components/badges.js'
import { dayAndTime } from '../../components/dates.js'
import { Form } from '../../components/forms.js'
import { Prose } from '../../components/prose.js'
import { asSentence } from '../../components/sentence.js'
import { Problem } from '../../components/states.js'
import { useQuery } from '../../state/api.js'
import { draftOf, typedSince, useDraft, useSubmission } from '../../state/drafts.js'
import { setCard, verbatim } from '../../state/writes.js'
import { Event } from '../activity.js'
import type { CardProps } from './panel.js'
import { linkResolver } from './work-files.js'

export function Notes({ page, target }: CardProps): VNode {
  const key = `note ${target.stem}`
  const [note = '', setNote] = useDraft<string>(key)
  const { failure, isBusy, submit } = useSubmission()
  const add = (): Promise<void> =>
    submit(
      () => setCard(target, { note: verbatim(note) }, `Added a note to “${target.title}”`),
      () => setNote(typedSince(note, draftOf(key))),
    )
  return (
    <section>
      <h3>Notes</h3>
      <ul class="notes">
        {page.card.notes.map(({ at, by, text }, index) => (
          <li key={index}>
            <p class="note-head">
              <Person name={by} />
              <time class="muted small" dateTime={at}>
                {dayAndTime(at)}
              </time>
            </p>
            <div class="note-text">
              <Prose text={text} isPlain={page.isPlain} resolve={linkResolver(page)} />
            </div>
          </li>
        ))}
      </ul>
      <Form class="composer" onSubmit={add}>
        <textarea
          required
          aria-label="Note"
          placeholder="Leave a note"
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
        <Problem failure={failure} />
        <div class="actions">
          <button type="submit" class={note ? 'button primary' : 'button'} aria-disabled={isBusy}>
            Add note
          </button>
        </div>
      </Form>
    </section>
  )
}

export function History({ target }: CardProps): VNode {
  const { data, error } = useQuery<LogJson>({ name: 'log', args: { card: target.stem } })
  return (
    <section>
      <h3>History</h3>
      {error && !data && <p class="muted sentence">{asSentence(error.message)}</p>}
      <ul class="events compact">
        {data?.events.map((event, index) => (
          <Event key={index} event={event} time={dayAndTime(event.at)} />
        ))}
      </ul>
    </section>
  )
}
