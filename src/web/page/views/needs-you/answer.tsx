// The reply to a question, or the note that a hand-in is sent back with.

import type { VNode } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import type { Failure } from '../../../protocol.js'
import { Form, useFocus } from '../../components/forms.js'
import { Icon } from '../../components/icon.js'
import { Problem } from '../../components/states.js'
import { draftOf, draftsOf, typedSince, useDraft, useSubmission } from '../../state/drafts.js'
import { CHANGED, replyTo, setCard, verbatim } from '../../state/writes.js'
import type { WaitingCard } from './waiting.js'

const KEY = 'answer '

/** With the need: a reply to a question must not send back the hand-in that follows it. */
const keyOf = ({ need, row }: WaitingCard): string => `${KEY}${need} ${row.stem}`

/** With the card as it last waited, to show if it stops waiting meanwhile. */
interface Answer extends WaitingCard {
  readonly note: string
}

/** A parent whose children are all finished is for review too, but nobody has handed it in. */
export function isAnswerable({ need, row }: WaitingCard): boolean {
  return need === 'questions' || (need === 'reviews' && row.status === 'validating')
}

export function unsentAnswers(): WaitingCard[] {
  return draftsOf<Answer>(KEY)
}

export function useAnswer({ need, row }: WaitingCard): [string | undefined, (note: string | undefined) => void] {
  const [answer, keep] = useDraft<Answer>(keyOf({ need, row }))
  return [answer?.note, (note) => keep(note === undefined ? undefined : { need, row, note })]
}

export function AnswerForm({ need, row, isGone }: WaitingCard & { isGone: boolean }): VNode {
  const [note = '', setNote] = useAnswer({ need, row })
  const { failure, isBusy, submit } = useSubmission()
  const close = (): void => setNote(undefined)
  const isLate = isGone && !isBusy
  const isStale = failure?.code === 'condition-failed'
  const send = (): Promise<Failure | undefined> =>
    isGone ? setCard(row, { note: verbatim(note) }, `Added a note to “${row.title}”`) : replyTo(row, note)
  const keepRest = (): void => setNote(typedSince(note, draftOf<Answer>(keyOf({ need, row }))?.note))
  useLayoutEffect(() => {
    if (!isGone && note) setNote(note)
  }, [row])
  return (
    <Form class="composer answer" onCancel={note ? undefined : close} onSubmit={() => submit(send, keepRest)}>
      <textarea
        ref={useFocus<HTMLTextAreaElement>()}
        required
        aria-label="Note"
        placeholder={need === 'reviews' ? `Tell ${row.assignee ?? 'whoever takes it'} what to change` : 'Your reply'}
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      {isLate && (
        <p class="callout warning" role="alert">
          <Icon name="alert" />
          This {need === 'reviews' ? 'hand-in' : 'question'} no longer waits for you. You can still leave your text on
          the card as a note.
        </p>
      )}
      <Problem failure={isStale ? (isLate ? undefined : { message: `Not sent. ${CHANGED}` }) : failure} />
      <div class="actions">
        <button type="button" class="button quiet" onClick={close}>
          Cancel
        </button>
        <button type="submit" class="button primary" aria-disabled={isBusy}>
          {isLate ? 'Add as a note' : need === 'reviews' ? 'Send back with note' : 'Send reply'}
        </button>
      </div>
    </Form>
  )
}
