import type { VNode } from 'preact'
import type { CardRow, Need } from '../../../app/page/rows.js'
import type { Status } from '../../../card/format.js'
import { Facts, Holder } from '../components/badges.js'
import { Form, useFocus } from '../components/forms.js'
import { Icon } from '../components/icon.js'
import { IssueSummary } from '../components/issue.js'
import { Empty, LongList, Problem } from '../components/states.js'
import { StatusIcon } from '../components/status.js'
import { draftOf, useDraft, useSubmission } from '../state/drafts.js'
import { rows, summary } from '../state/live.js'
import { cardHref, viewHref } from '../state/route.js'
import { moveCard, report } from '../state/writes.js'

const SECTIONS: Readonly<Record<Need, readonly [title: string, meaning: string]>> = {
  validating: ['To validate', 'The work is handed in.'],
  collaborating: ['To answer', 'The work waits for a word from you.'],
  overdue: ['Overdue', 'The deadline has passed.'],
  due: ['Due', 'Its time has come.'],
  quiet: ['Gone quiet', 'Claimed, and unchanged for a day.'],
}

/** A note that is being typed, with the card as it was then. That keeps its place, whatever happens to it meanwhile. */
interface Answer {
  readonly row: CardRow
  readonly note: string
}

const answerKey = ({ stem }: CardRow): string => `send back ${stem}`

export function NeedsYou(): VNode {
  const waiting = rows.value.map((row) => draftOf<Answer>(answerKey(row))?.row ?? row).filter((row) => row.need)
  const { firstLiveIssues: issues = [], health } = summary.value ?? {}
  if (waiting.length + issues.length === 0)
    return (
      <Empty icon="inbox" title="Nothing needs you">
        <p>Work to validate, questions, missed deadlines, quiet claims and live issues will show up here.</p>
      </Empty>
    )
  return (
    <div class="page">
      {Object.entries(SECTIONS).map(([need, [title, meaning]]) => {
        const own = waiting.filter((row) => row.need === need)
        return (
          own.length > 0 && (
            <section key={need}>
              <header class="section-head">
                <h2>{title}</h2>
                <span class="count">{own.length.toLocaleString('en')}</span>
                <span class="muted">{meaning}</span>
              </header>
              <LongList class="rows" items={own}>
                {(row) => <Waiting key={row.stem} row={row} />}
              </LongList>
            </section>
          )
        )
      })}
      {issues.length > 0 && (
        <section>
          <header class="section-head">
            <h2>Live issues</h2>
            <span class="count">{health?.live.toLocaleString('en')}</span>
            <span class="muted">The board is wrong now.</span>
          </header>
          <ul class="rows">
            {issues.map((issue) => (
              <li key={issue.id}>
                <a class="row issue live" href={viewHref('health', { issue: issue.id })}>
                  <Icon name="alert" />
                  <IssueSummary issue={issue} />
                  <span class="button">Fix</span>
                </a>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  )
}

function Waiting({ row }: { row: CardRow }): VNode {
  const [{ note } = {} as Partial<Answer>, setAnswer] = useDraft<Answer>(answerKey(row))
  const setNote = (typed: string | undefined): void => setAnswer(typed === undefined ? undefined : { row, note: typed })
  const { need, lastNote } = row
  const awaitsAnswer = need === 'validating' || need === 'collaborating'
  // The second click of a double click would be refused, or accept the card that has moved up.
  const accept = ({ detail }: MouseEvent): unknown => detail < 2 && moveCard(row, 'done').then(report)
  return (
    <li>
      <div class="row waiting">
        <StatusIcon status={row.status} />
        <div class="waiting-text">
          <a class="row-title" href={cardHref(row.stem)}>
            {row.title}
          </a>
          {lastNote && (
            <p class="last-note muted">
              <strong>{lastNote.by}:</strong> {lastNote.text}
            </p>
          )}
          <span class="facts">
            <Holder row={row} />
            <Facts row={row} />
          </span>
        </div>
        {awaitsAnswer && (
          <div class="actions">
            <button type="button" class="button" aria-expanded={note !== undefined} onClick={() => setNote(note ?? '')}>
              Send back
            </button>
            <button type="button" class="button" onClick={accept}>
              <Icon name="check" />
              Accept
            </button>
          </div>
        )}
      </div>
      {note !== undefined && <SendBack row={row} note={note} setNote={setNote} />}
    </li>
  )
}

function SendBack(props: { row: CardRow; note: string; setNote: (note: string | undefined) => void }): VNode {
  const { row, note, setNote } = props
  const { failure, isBusy, submit } = useSubmission()
  const close = (): void => setNote(undefined)
  // With nobody to take it up again, it is offered as ready work.
  const status: Status = row.assignee ? 'processing' : 'drafting'
  return (
    <Form class="composer send-back" onCancel={close} onSubmit={() => submit(() => moveCard(row, status, note), close)}>
      <textarea
        ref={useFocus<HTMLTextAreaElement>()}
        required
        aria-label="Note"
        placeholder={`Tell ${row.assignee ?? 'whoever takes it'} what to do next`}
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <Problem failure={failure} />
      <div class="actions">
        <button type="button" class="button quiet" onClick={close}>
          Cancel
        </button>
        <button type="submit" class="button primary" aria-disabled={isBusy}>
          Send back with note
        </button>
      </div>
    </Form>
  )
}
