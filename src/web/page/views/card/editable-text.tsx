import type { ComponentChildren, VNode } from 'preact'
import type { Failure } from '../../../protocol.js'
import { Form, useHandedFocus } from '../../components/forms.js'
import { IconButton } from '../../components/icon.js'
import { setCard, type Target } from '../../state/writes.js'
import { useEdit } from './edit.js'

interface Props {
  readonly target: Target
  /** The field's key. */
  readonly name: string
  readonly value: string
  readonly empty?: string
  /** Set where it cannot be cleared. */
  readonly isRequired?: true
  readonly placeholder?: string
  readonly suggestions?: readonly string[]
  /** What stands for a value that is not empty. */
  readonly children?: ComponentChildren
}

export function required(name: string): Failure {
  return { code: 'invalid-input', message: `A card needs a ${name}.` }
}

/** A one-line field that is edited in place. */
export function EditableText(props: Props): VNode {
  const { target, name, value, empty = 'None', children = value } = props
  const edit = useEdit(`${name} ${target.stem}`, value, async (text, base) => {
    if (props.isRequired && !text.trim()) return required(name)
    const args = { fields: [`${name}=${text}`], if: [`${name}=${base}`] }
    return setCard(target, args, `${text ? 'Changed' : 'Cleared'} the ${name} of “${target.title}”`)
  })
  const control = useHandedFocus<HTMLButtonElement & HTMLInputElement>(edit.text !== undefined)
  if (edit.text === undefined)
    return (
      <button ref={control} type="button" class="editable" title={`Edit the ${name}`} onClick={() => edit.type(value)}>
        <span class="visually-hidden">Edit the {name}: </span>
        {value ? children : <span class="muted">{empty}</span>}
      </button>
    )
  return (
    <Form class="editing" onSubmit={edit.save} onCancel={edit.cancel}>
      <div class="editing-line">
        <input
          ref={control}
          class="input"
          aria-label={name}
          autocomplete="off"
          list={props.suggestions && `${name}-suggestions`}
          placeholder={props.placeholder}
          value={edit.text}
          onInput={(event) => edit.type(event.currentTarget.value)}
        />
        <IconButton icon="check" label="Save" onClick={edit.save} />
        <IconButton icon="close" label="Cancel" onClick={edit.cancel} />
      </div>
      {props.suggestions && (
        <datalist id={`${name}-suggestions`}>
          {props.suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {edit.refusal}
    </Form>
  )
}
