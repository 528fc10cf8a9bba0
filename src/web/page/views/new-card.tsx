import type { VNode } from 'preact'
import type { Status } from '../../../card/format.js'
import { PRIORITY_NAMES } from '../components/badges.js'
import { Dialog, Form, Select } from '../components/forms.js'
import { Problem } from '../components/states.js'
import { STATUS_NAMES } from '../components/status.js'
import { draftOf, keepDraft, typedSince, useDraft, useSubmission } from '../state/drafts.js'
import { filter } from '../state/filter.js'
import { notice, verbatim, write } from '../state/writes.js'

const KEY = 'new card'

type Draft = Partial<
  Record<'status' | 'title' | 'body' | 'priority' | 'assignee' | 'labels' | 'deadline', string | undefined>
>

/** The dialog is open for as long as there is a draft. */
export function isAddingCard(): boolean {
  return draftOf(KEY) !== undefined
}

/** It starts with the filter's values, or it would be out of sight as soon as it is made. */
export function startNewCard(status: Status = 'drafting'): void {
  const { assignee, label, priority } = filter.value
  keepDraft(KEY, { status, assignee, labels: label, priority })
}

/** The next card starts afresh, so a toast offers the way back to what was typed. */
function close(): void {
  const draft = draftOf<Draft>(KEY)
  keepDraft(KEY, undefined)
  if (!draft?.title && !draft?.body) return
  const restore = (): void => {
    keepDraft(KEY, draft)
    notice.value = undefined
  }
  notice.value = { text: draft.title ? `Discarded the draft “${draft.title}”` : 'Discarded the draft', restore }
}

export function NewCard(): VNode {
  const [draft = {}, setDraft] = useDraft<Draft>(KEY)
  const { failure, isBusy, submit } = useSubmission()
  const bound = (name: keyof Draft, label: string) => ({
    'aria-label': label,
    placeholder: label,
    value: draft[name] ?? '',
    onInput: (event: { currentTarget: { value: string } }) => setDraft({ ...draft, [name]: event.currentTarget.value }),
  })

  function create(): void {
    const { title, body, ...rest } = draft
    const fields = Object.entries(rest).flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    submit(
      () => write({ name: 'new', args: { title, body: verbatim(body || undefined), fields } }, `Added “${title}”`),
      () => {
        const now = draftOf<Draft>(KEY)
        const next = { title: typedSince(title ?? '', now?.title), body: typedSince(body ?? '', now?.body) }
        setDraft(next.title || next.body ? { ...now, ...next } : undefined)
      },
    )
  }

  return (
    <Dialog title="New card" onClose={close}>
      <Form class="new-card" onSubmit={create}>
        <input class="new-title" required autocomplete="off" {...bound('title', 'Title')} />
        <textarea
          {...bound('body', 'Description')}
          placeholder="Describe the work. A line like “- [ ] step” makes a box to tick."
        />
        <div class="new-fields">
          <Select
            label="Status"
            value={draft.status ?? 'drafting'}
            options={Object.entries(STATUS_NAMES).slice(0, -2)}
            onChange={(chosen) => setDraft({ ...draft, status: chosen })}
          />
          <Select
            label="Priority"
            value={draft.priority ?? ''}
            options={[['', 'No priority'], ...PRIORITY_NAMES.map((name, level) => [`P${level}`, name] as const)]}
            onChange={(chosen) => setDraft({ ...draft, priority: chosen })}
          />
          <input class="input" {...bound('assignee', 'Assignee')} />
          <input class="input" {...bound('labels', 'Labels')} />
          <input class="input" {...bound('deadline', 'Deadline')} />
        </div>
        <Problem failure={failure} />
        <div class="actions">
          <button type="button" class="button quiet" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="button primary" aria-disabled={isBusy}>
            Create card
          </button>
        </div>
      </Form>
    </Dialog>
  )
}
