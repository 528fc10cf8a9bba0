// What stands in for content that is missing, on its way, or cannot be shown.

import type { ComponentChildren, VNode } from 'preact'
import { useErrorBoundary, useState } from 'preact/hooks'
import type { Failure } from '../../protocol.js'
import { Icon, type IconName } from './icon.js'
import { asSentence, Message } from './sentence.js'

const PAGE_SIZE = 30

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon name={props.icon} />
      </span>
      <h2>{props.title}</h2>
      {props.children}
    </div>
  )
}

export function Loading(): VNode {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  )
}

export function Problem({ failure }: { failure: Pick<Failure, 'message'> | undefined }): VNode | null {
  if (!failure) return null
  return (
    <p class="callout danger" role="alert">
      <Icon name="alert" />
      <span class="sentence">
        <Message text={asSentence(failure.message)} />
      </span>
    </p>
  )
}

/** Keeps a fault in one part from blanking the page. */
export function Boundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary()
  return error ? <Problem failure={{ message: `This cannot be shown: ${error}` }} /> : children
}

/** A list that starts with its first items. */
export function LongList<Item>(props: {
  items: readonly Item[]
  class: string
  /** The index of an item that must be among them. */
  reach?: number
  /** How many it starts with. */
  first?: number
  children: (item: Item) => VNode
}): VNode {
  const [asked, setCount] = useState(props.first ?? PAGE_SIZE)
  const count = Math.max(asked, (props.reach ?? 0) + 1)
  const left = props.items.length - count
  return (
    <>
      <ul class={props.class}>{props.items.slice(0, count).map(props.children)}</ul>
      {left > 0 && (
        <button type="button" class="button quiet more" onClick={() => setCount(count * 3)}>
          Show more ({left.toLocaleString('en')} left)
        </button>
      )}
    </>
  )
}
