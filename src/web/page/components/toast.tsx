import type { VNode } from 'preact'
import { cardHref } from '../state/route.js'
import { notice, undoLast } from '../state/writes.js'
import { Icon, IconButton } from './icon.js'
import { asSentence } from './sentence.js'

/** It stays until the next write, so Undo never has to be caught in time. */
export function Toast(): VNode {
  const shown = notice.value
  const dismiss = (): void => {
    notice.value = undefined
  }
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={shown.isError ? 'toast failed' : 'toast'}>
          <Icon name={shown.isError ? 'alert' : 'check'} />
          <div class="toast-text">
            <p>{shown.text}</p>
            {shown.details?.map((detail) => (
              <p key={detail} class="muted sentence">
                {asSentence(detail)}
              </p>
            ))}
          </div>
          {shown.created && (
            <a class="button" href={cardHref(shown.created)}>
              Open
            </a>
          )}
          {shown.canUndo && (
            <button type="button" class="button" onClick={undoLast}>
              <Icon name="undo" />
              Undo
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  )
}
