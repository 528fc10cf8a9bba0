import type { VNode } from 'preact'
import { assignees, filter, isFiltered, labels, STATES } from '../state/filter.js'
import { FILTER_KEYS, type FilterKey, hrefWith, navigate } from '../state/route.js'
import { PRIORITY_NAMES } from './badges.js'
import { Select } from './forms.js'
import { Icon } from './icon.js'

export function unfilteredHref(): string {
  return hrefWith(Object.fromEntries(FILTER_KEYS.map((key) => [key, undefined])))
}

export function FilterBar(): VNode {
  const { q = '' } = filter.value
  const named = (counts: [string, number][]): [string, string][] => counts.map(([name]) => [name, name])
  return (
    <search class="filters">
      <label class="search">
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label="Search cards"
          placeholder="Search"
          autocomplete="off"
          value={q}
          // One search is one step of the history, however many keys it took.
          onInput={(event) => navigate(hrefWith({ q: event.currentTarget.value }), { replace: q !== '' })}
        />
        <kbd>/</kbd>
      </label>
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
