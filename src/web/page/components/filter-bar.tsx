import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { assignees, filter, isFiltered, labels, STATES } from '../state/filter.js'
import { FILTER_KEYS, type FilterKey, hrefWith, navigate } from '../state/route.js'
import { PRIORITY_NAMES } from './badges.js'
import { Select } from './forms.js'
import { Icon } from './icon.js'

/** A key shows at once. The cards follow when the next has not come for this long. */
const TYPING_PAUSE_MS = 120

export function unfilteredHref(): string {
  return hrefWith(Object.fromEntries(FILTER_KEYS.map((key) => [key, undefined])))
}

export function FilterBar(): VNode {
  const named = (counts: [string, number][]): [string, string][] => counts.map(([name]) => [name, name])
  return (
    <search class="filters">
      <SearchBox />
      <Choice name="is" label="State" options={Object.entries(STATES)} />
      <Choice name="assignee" label="Assignee" options={named(assignees.value)} />
      <Choice name="label" label="Label" options={named(labels.value)} />
      <Choice name="priority" label="Priority" options={PRIORITY_NAMES.map((name, level) => [`P${level}`, name])} />
      {isFiltered.value && (
        <a class="button quiet" href={unfilteredHref()}>
          Clear
        </a>
      )}
    </search>
  )
}

function SearchBox(): VNode {
  const { q = '' } = filter.value
  const input = useRef<HTMLInputElement>(null)
  const timer = useRef(0)
  useLayoutEffect(() => {
    if (input.current && input.current.value !== q) input.current.value = q
    return () => clearTimeout(timer.current)
  }, [q])

  function onInput(): void {
    clearTimeout(timer.current)
    // One search is one step of the history, however many keys it took.
    const search = (): void => navigate(hrefWith({ q: input.current?.value }), { replace: q !== '' })
    timer.current = window.setTimeout(search, TYPING_PAUSE_MS)
  }
  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={input}
        id="search"
        type="search"
        aria-label="Search cards"
        placeholder="Search"
        autocomplete="off"
        onInput={onInput}
      />
      <kbd>/</kbd>
    </label>
  )
}

function Choice({ name, label, options }: { name: FilterKey; label: string; options: [string, string][] }): VNode {
  const value = filter.value[name] ?? ''
  return (
    <Select
      class={value ? 'chosen' : 'unset'}
      label={`Filter by ${label.toLowerCase()}`}
      value={value}
      options={[['', value ? `Any ${label.toLowerCase()}` : label], ...options]}
      onChange={(chosen) => navigate(hrefWith({ [name]: chosen }))}
    />
  )
}
