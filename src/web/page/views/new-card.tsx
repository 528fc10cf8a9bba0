import { signal } from '@preact/signals'
import type { VNode } from 'preact'
import type { Status } from '../../../card/format.js'
import { PRIORITY_NAMES } from '../components/badges.js'
import { Dialog, Form, Select } from '../components/forms.js'
import { Problem } from '../components/states.js'
import { STATUS_NAMES } from '../components/status.js'
import { useDraft, useSubmission } from '../state/drafts.js'
import { filter } from '../state/filter.js'
import { verbatim, write } from '../state/writes.js'

type Draft = Partial<Record<'title' | 'body' | 'priority' | 'assignee' | 'labels' | 'deadline', string>>

/** Set while the dialog is open. */
export const newCardStatus = signal<Status | undefined>(undefined)

export function startNewCard(status: Status = 'drafting'): void {
  newCardStatus.value = status
}

function close(): void {
  newCardStatus.value = undefined
}

export function NewCard(): VNode {
  const { assignee, label, priority } = filter.value
  // It starts with the filter's values, or it would be out of sight as soon as it is made.
  const [draft = { assignee, labels: label, priority } as Draft, setDraft] = useDraft<Draft>('new')
  const { failure, isBusy, submit } = useSubmission()
  const status = newCardStatus.value ?? 'drafting'
  const bound = (name: keyof Draft, label: string) => ({
    'aria-label': label,
    placeholder: label,
    value: draft[name] ?? '',
    onInput: (event: { currentTarget: { value: string } }) => setDraft({ ...draft, [name]: event.currentTarget.value }),
  })

  function create(): void {
    const { title, body, ...rest } = draft
    const fields = Object.entries({ status, ...rest }).flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    submit(
      () => write({ name: 'new', args: { title, body: verbatim(body || undefined), fields } }, `Added “${title}”`),
      () => {
        setDraft(undefined)
        close()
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
            value={status}
            options={Object.entries(STATUS_NAMES).slice(0, -2)}
            onChange={(chosen) => startNewCard(chosen as Status)}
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
