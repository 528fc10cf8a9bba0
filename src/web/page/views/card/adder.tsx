import type { VNode } from 'preact'
import { useId } from 'preact/hooks'
import type { Failure } from '../../../protocol.js'
import { Form, useHandedFocus } from '../../components/forms.js'
import { Icon, IconButton } from '../../components/icon.js'
import { Problem } from '../../components/states.js'
import { draftOf, typedSince, useDraft, useSubmission } from '../../state/drafts.js'

interface Props {
  readonly draftKey: string
  readonly label: string
  /** On the button, where the label would say too much. */
  readonly text?: string
  readonly placeholder?: string
  readonly suggest?: (typed: string) => (readonly [value: string, title?: string])[]
  readonly add: Attempt
}

type Attempt = (text: string) => Promise<Failure | Question | undefined>

/** A refusal that the person may overrule. */
export interface Question extends Failure {
  readonly answer: string
  readonly goOn: Attempt
}

/** A button that turns into a line to type one more item on. */
export function Adder({ draftKey, label, text = label, placeholder, suggest, add }: Props): VNode {
  const key = `add ${draftKey}`
  const [typed, setTyped] = useDraft<string>(key)
  const { failure, submit, reset } = useSubmission()
  const control = useHandedFocus<HTMLButtonElement & HTMLInputElement>(typed !== undefined)
  const listId = useId()
  const close = (): void => {
    setTyped(undefined)
    reset()
  }
  if (typed === undefined)
    return (
      <button ref={control} type="button" class="button quiet adder" aria-label={label} onClick={() => setTyped('')}>
        <Icon name="plus" />
        {text}
      </button>
    )

  const run = (attempt: Attempt): Promise<void> =>
    submit(
      () => attempt(typed.trim()),
      () => setTyped(typedSince(typed, draftOf(key))),
    )
  const save = (): void => void (typed.trim() ? run(add) : close())
  const question = failure && 'goOn' in failure ? (failure as Question) : undefined
  return (
    <Form class="editing" onSubmit={save} onCancel={close}>
      <div class="editing-line">
        <input
          ref={control}
          class="input"
          aria-label={label}
          autocomplete="off"
          list={listId}
          placeholder={placeholder}
          value={typed}
          onInput={(event) => {
            setTyped(event.currentTarget.value)
            if (question) reset()
          }}
        />
        <IconButton icon="check" label="Save" onClick={save} />
        <IconButton icon="close" label="Cancel" onClick={close} />
      </div>
      <datalist id={listId}>
        {suggest?.(typed).map(([value, title]) => (
          <option key={value} value={value} label={title} />
        ))}
      </datalist>
      {question ? (
        <div class="callout warning stale" role="alert">
          <Icon name="alert" />
          <div>
            <p>{question.message}</p>
            <button type="button" class="button" onClick={() => run(question.goOn)}>
              {question.answer}
            </button>
          </div>
        </div>
      ) : (
        <Problem failure={failure} />
      )}
    </Form>
  )
}
