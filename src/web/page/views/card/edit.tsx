// An edit of one text, which is saved only over the text that it began from.

import type { VNode } from 'preact'
import type { Failure } from '../../../protocol.js'
import { Icon } from '../../components/icon.js'
import { Problem } from '../../components/states.js'
import { draftOf, useDraft, useSubmission } from '../../state/drafts.js'

export interface Edit {
  /** Nothing unless it is being edited. */
  readonly text: string | undefined
  readonly isBusy: boolean
  /** Why it was not saved, and the way on. */
  readonly refusal: VNode
  type(text: string): void
  save(): void
  cancel(): void
}

interface Draft {
  readonly text: string
  readonly base: string
}

export function useEdit(
  key: string,
  current: string,
  write: (text: string, base: string) => Promise<Failure | undefined>,
): Edit {
  const [draft, setDraft] = useDraft<Draft>(key)
  const { failure, isBusy, submit, reset } = useSubmission()
  const cancel = (): void => {
    setDraft(undefined)
    reset()
  }
  /** What was typed while it was being saved is a new edit, of the saved text. */
  const goOnFrom = (saved: string): void => {
    const text = draftOf<Draft>(key)?.text ?? saved
    setDraft(text === saved ? undefined : { text, base: saved })
  }
  const saveOver = (base: string): void => {
    if (draft && draft.text !== draft.base)
      submit(
        () => write(draft.text, base),
        () => goOnFrom(draft.text),
      )
    else cancel()
  }
  const isStale = failure?.code === 'condition-failed' && draft?.base !== current
  return {
    text: draft?.text,
    isBusy,
    refusal: isStale ? (
      <Stale current={current} onOverwrite={() => saveOver(current)} />
    ) : (
      <Problem failure={failure} />
    ),
    type: (text) => setDraft({ text, base: draft?.base ?? current }),
    save: () => saveOver(draft?.base ?? current),
    cancel,
  }
}

function Stale({ current, onOverwrite }: { current: string; onOverwrite: () => void }): VNode {
  return (
    <div class="callout danger stale" role="alert">
      <Icon name="alert" />
      <div>
        <p>Not saved: this changed while you were editing. {current ? 'It now reads:' : 'It is now empty.'}</p>
        {current && <pre class="plain">{current}</pre>}
        <button type="button" class="button" onClick={onOverwrite}>
          Replace it with mine
        </button>
      </div>
    </div>
  )
}
