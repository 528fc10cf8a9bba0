import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type Range,
  Virtualizer,
} from '@tanstack/virtual-core'
import type { RefObject } from 'preact'
import { useCallback, useLayoutEffect, useState } from 'preact/hooks'

/** A list this short is drawn whole, so that the browser's own search finds all of it. */
const SHORT_LIST = 40

/** TanStack Virtual for Preact: only the items in sight are drawn, and the one at the index `kept`. */
export function useVirtualList(
  scroller: RefObject<HTMLElement | null>,
  items: readonly { readonly stem: string }[],
  kept: number,
): Virtualizer<HTMLElement, HTMLElement> {
  const [, redraw] = useState({})
  const options = {
    count: items.length,
    getItemKey: useCallback((index: number) => items[index]?.stem ?? index, [items]),
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), kept])].filter((index) => index >= 0).sort((a, b) => a - b),
      [kept],
    ),
    getScrollElement: () => scroller.current,
    estimateSize: () => 90,
    gap: 6,
    overscan: items.length <= SHORT_LIST ? SHORT_LIST : 2,
    initialRect: { width: 0, height: innerHeight },
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => redraw({}),
  }
  const [list] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options))
  list.setOptions(options)
  useLayoutEffect(() => list._didMount(), [])
  useLayoutEffect(() => list._willUpdate())
  return list
}
