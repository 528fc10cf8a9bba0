import { computed } from '@preact/signals'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { CardRow } from '../../../tasks/board-rows.js'
import { useQuery } from './api.js'
import { rows } from './live.js'
import { FILTER_KEYS, type Params, params } from './route.js'

const TYPING_PAUSE_MS = 200

/** The values of the `is` filter. The server says which cards are so. */
export const STATES = { ready: 'Ready', stuck: 'Stuck', overdue: 'Overdue' } as const

export const filter = computed((): Params => Object.fromEntries(FILTER_KEYS.map((key) => [key, params.value[key]])))
export const isFiltered = computed(() => Object.values(filter.value).some(Boolean))

export const openRows = computed(() => rows.value.filter((row) => !row.finished))
export const assignees = computed(() => tally(openRows.value.flatMap((row) => row.assignee ?? [])))
export const labels = computed(() => tally(openRows.value.flatMap((row) => row.labels ?? [])))

/** The most frequent first. */
function tally(names: readonly string[]): [name: string, count: number][] {
  const counts = new Map<string, number>()
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1)
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b))
}

const searchTexts = new WeakMap<CardRow, string>()

export function hasWords(row: CardRow, query: string): boolean {
  const text = searchTexts.get(row) ?? [row.title, row.stem, row.assignee, row.labels].join(' ').toLowerCase()
  searchTexts.set(row, text)
  return query.split(' ').every((word) => text.includes(word))
}

/** What a card shows is matched at each key. The server adds the matches in bodies once the typing pauses. */
export function useFilteredRows(): readonly CardRow[] {
  const { q = '', is, assignee, label, priority } = filter.value
  const query = q.trim().normalize().toLowerCase()
  const settled = useSettled(query)
  const { data } = useQuery<{ stems: string[] }>(
    query && settled === query ? { name: 'search', args: { query } } : undefined,
  )
  const all = rows.value
  return useMemo(() => {
    const found = new Set(data?.stems)
    return all.filter(
      (row) =>
        (!is || row[is as keyof typeof STATES]) &&
        (!assignee || row.assignee === assignee) &&
        (!label || row.labels?.includes(label)) &&
        (!priority || `P${row.priority}` === priority) &&
        (!query || found.has(row.stem) || hasWords(row, query)),
    )
  }, [all, data, query, is, assignee, label, priority])
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [text])
  return settled
}
