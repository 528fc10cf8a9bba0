import type { ComponentChildren, RefObject, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { IconButton } from './icon.js'

/** Takes the focus when it appears, and hands it back when it goes. */
export function useFocus<Target extends HTMLElement>(): RefObject<Target | null> {
  const ref = useRef<Target>(null)
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null
    ref.current?.focus({ preventScroll: true })
    return () => {
      // After the render that makes it reachable again.
      setTimeout(() => document.activeElement === document.body && opener?.focus())
    }
  }, [])
  return ref
}

/** For a button and the field that takes its place: whichever appears gets the focus. */
export function useHandedFocus<Target extends HTMLElement>(isEditing: boolean): RefObject<Target | null> {
  const ref = useRef<Target>(null)
  const was = useRef(isEditing)
  useLayoutEffect(() => {
    // A save may end after the focus has moved on.
    if (was.current !== isEditing && (isEditing || document.activeElement === document.body)) ref.current?.focus()
    was.current = isEditing
  }, [isEditing])
  return ref
}

interface FormProps {
  readonly class?: string
  readonly onSubmit: () => void
  readonly onCancel?: (() => void) | undefined
  readonly children: ComponentChildren
}

/** Ctrl or Cmd with Enter submits it from a text area too, and Escape cancels it. */
export function Form({ onSubmit, onCancel, ...rest }: FormProps): VNode {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && (event.metaKey || event.ctrlKey)) {
          event.preventDefault()
          event.currentTarget.requestSubmit()
        }
        if (event.key !== 'Escape' || event.isComposing || !onCancel) return
        event.stopPropagation()
        onCancel()
      }}
    />
  )
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }): VNode {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    dialog?.querySelector('input')?.focus()
    return () => dialog?.close()
  }, [])
  return (
    <dialog ref={ref} class="dialog" aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  )
}

export interface SelectProps {
  readonly label: string
  readonly value: string
  readonly options: readonly (readonly [value: string, text: string])[]
  readonly onChange: (value: string) => void
  readonly class?: string
  readonly onBlur?: () => void
  readonly onKeyDown?: (event: KeyboardEvent) => void
  readonly onKeyUp?: () => void
}

/** A value that is not among the options, as one from a URL or a card may be, is added to them. */
export function Select({ label, value, options, onChange, class: look = '', ...handlers }: SelectProps): VNode {
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value] as const]
  return (
    <select
      {...handlers}
      class={`select ${look}`}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {all.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  )
}
