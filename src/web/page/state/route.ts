// The address holds the view, the filter and the open card, so each has a URL and Back works.

import { computed, signal } from '@preact/signals'
import { VIEWS, type View } from '../../protocol.js'

export const FILTER_KEYS = ['q', 'is', 'assignee', 'label', 'priority'] as const
export type FilterKey = (typeof FILTER_KEYS)[number]

/** `around` is the card whose graph is shown, `file` a work file of the open card, and `since` the report's period. */
export type Params = Partial<Record<FilterKey | 'card' | 'file' | 'around' | 'issue' | 'since', string | undefined>>

const address = signal(new URL(location.href))

export const view = computed(() => VIEWS.find((name) => address.value.pathname.endsWith(`/${name}`)) ?? 'board')
export const params = computed((): Params => Object.fromEntries(address.value.searchParams))

export function viewHref(name: View, given: Params = {}): string {
  const query = new URLSearchParams(Object.entries(given).filter((entry): entry is [string, string] => !!entry[1]))
  return query.size > 0 ? `${name}?${query}` : name
}

/** This address with some parameters changed. */
export function hrefWith(changes: Params): string {
  return viewHref(view.value, { ...params.value, ...changes })
}

export function cardHref(stem: string): string {
  return hrefWith({ card: stem, file: undefined })
}

export function navigate(href: string, { replace = false } = {}): void {
  const url = new URL(href, location.href)
  if (url.href === location.href) return
  history[replace ? 'replaceState' : 'pushState'](null, '', url)
  address.value = url
}

export function followLinks(): void {
  addEventListener('popstate', () => {
    address.value = new URL(location.href)
  })
  addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a')
    const isPlainClick = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey || event.defaultPrevented)
    if (!link || link.target || link.hash || link.origin !== location.origin || !isPlainClick) return
    event.preventDefault()
    navigate(link.href)
  })
}
