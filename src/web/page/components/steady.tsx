// Lists whose rows keep their places while the person is in them.

import type { ComponentChildren, RefObject, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { isInSteadyList } from '../state/pointer.js'

export interface Placed<Item> {
  readonly key: string
  /** As it was last, if it is gone. */
  readonly item: Item
  readonly isGone: boolean
}

/** While the person is in the list, an item that goes leaves its row, and a new one comes last. */
export function useSteady<Item>(items: readonly Item[], keyOf: (item: Item) => string): Placed<Item>[] {
  const last = useRef<Placed<Item>[]>([])
  const rows = new Map<string, Placed<Item>>()
  if (isInSteadyList.value && items.length > 0)
    for (const row of last.current) rows.set(row.key, { ...row, isGone: true })
  for (const item of items) rows.set(keyOf(item), { key: keyOf(item), item, isGone: false })
  last.current = [...rows.values()]
  return last.current
}

/** For a row that loses its buttons as it goes: its link takes the focus that one of them had. */
export function useKeptFocus<Row extends HTMLElement>(): RefObject<Row | null> {
  const row = useRef<Row>(null)
  const hadFocus = row.current?.matches(':has(:focus-visible)')
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body)
      row.current?.querySelector('a')?.focus({ preventScroll: true })
  })
  return row
}

export function Section(props: { title: string; meaning: string; count: number; children: ComponentChildren }): VNode {
  return (
    <section>
      <header class="section-head">
        <h2>{props.title}</h2>
        <span class="count">{props.count.toLocaleString('en')}</span>
        <span class="muted">{props.meaning}</span>
      </header>
      {props.children}
    </section>
  )
}
