import type { VNode } from 'preact'
import { cardHref } from '../state/route.js'
import { notice, undo } from '../state/writes.js'
import { Icon, IconButton } from './icon.js'
import { asSentence, Message } from './sentence.js'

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
            <p>
              <Message text={shown.text} />
            </p>
            {shown.details?.map((detail) => (
              <p key={detail} class="muted sentence">
                <Message text={asSentence(detail)} />
              </p>
            ))}
          </div>
          {shown.created && (
            <a class="button" href={cardHref(shown.created)}>
              Open
            </a>
          )}
          {shown.restore && (
            <button type="button" class="button" onClick={shown.restore}>
              Restore
            </button>
          )}
          {shown.undoes && (
            <button
              type="button"
              class="button"
              data-target={`undo ${shown.undoes.run}`}
              onClick={() => undo(shown.undoes)}
            >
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
