import { computed } from '@preact/signals'
import { useMemo } from 'preact/hooks'
import type { CardRow } from '../../../app/page/rows.js'
import { useQuery } from './api.js'
import { rows } from './live.js'
import { FILTER_KEYS, type Params, params } from './route.js'

/** The values of the `is` filter. The server says which cards are so. */
export const STATES = { ready: 'Ready', stuck: 'Stuck', overdue: 'Overdue' } as const

export const filter = computed((): Params => Object.fromEntries(FILTER_KEYS.map((key) => [key, params.value[key]])))
export const isFiltered = computed(() => Object.values(filter.value).some(Boolean))

export const openRows = computed(() => rows.value.filter((row) => !row.finished))
export const counts = computed(() => {
  const countOf = (key: keyof CardRow): number => openRows.value.filter((row) => row[key]).length
  return { need: countOf('need'), ready: countOf('ready'), stuck: countOf('stuck'), overdue: countOf('overdue') }
})
export const assignees = computed(() => tally(openRows.value.flatMap((row) => row.assignee ?? [])))
export const labels = computed(() => tally(openRows.value.flatMap((row) => row.labels ?? [])))

/** The most frequent first. */
function tally(names: readonly string[]): [name: string, count: number][] {
  const counts = new Map<string, number>()
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1)
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b))
}

const searchTexts = new WeakMap<CardRow, string>()

export function hasWords(row: CardRow, words: readonly string[]): boolean {
  const text = searchTexts.get(row) ?? [row.title, row.stem, row.assignee, row.labels].join(' ').toLowerCase()
  searchTexts.set(row, text)
  return words.every((word) => text.includes(word))
}

/** What a card shows is matched here, at once. The server adds the matches in bodies. */
export function useFilteredRows(): readonly CardRow[] {
  const { q = '', is, assignee, label, priority } = filter.value
  const query = q.trim().normalize().toLowerCase()
  const { data } = useQuery<{ stems: string[] }>(query ? { name: 'search', args: { query } } : undefined)
  const all = rows.value
  return useMemo(() => {
    const words = query.split(' ')
    const found = new Set(data?.stems)
    return all.filter(
      (row) =>
        (!is || row[is as keyof typeof STATES]) &&
        (!assignee || row.assignee === assignee) &&
        (!label || row.labels?.includes(label)) &&
        (!priority || `P${row.rank}` === priority) &&
        (!query || found.has(row.stem) || hasWords(row, words)),
    )
  }, [all, data, query, is, assignee, label, priority])
}
