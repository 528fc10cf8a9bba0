import { computed } from '@preact/signals'
import { useMemo } from 'preact/hooks'
import type { Matches } from '../../../app/page/reads.js'
import type { CardRow } from '../../../app/page/rows.js'
import type { Failure } from '../../protocol.js'
import { useQuery } from './api.js'
import { rows } from './live.js'
import { FILTER_KEYS, type Params, params } from './route.js'

/** The values of the `is` filter. The server says which cards are so. */
export const STATES = { ready: 'Ready', stuck: 'Stuck', overdue: 'Overdue' } as const

export const filter = computed((): Params => Object.fromEntries(FILTER_KEYS.map((key) => [key, params.value[key]])))
export const isFiltered = computed(() => Object.values(filter.value).some(Boolean))

export const openRows = computed(() => rows.value.filter((row) => !row.finished))
export const counts = computed(() => {
  const countOf = (key: keyof CardRow): number => rows.value.filter((row) => row[key]).length
  return { need: countOf('needs'), ready: countOf('ready'), stuck: countOf('stuck'), overdue: countOf('overdue') }
})
export const assignees = computed(() => tally(openRows.value.flatMap((row) => row.assignee ?? [])))
export const labels = computed(() => tally(openRows.value.flatMap((row) => row.labels ?? [])))

/** The most frequent first. */
function tally(names: readonly string[]): [name: string, count: number][] {
  const counts = new Map<string, number>()
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1)
  return [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b))
}

export interface Filtered {
  readonly rows: readonly CardRow[]
  /** Why the search has no result, such as a filter that is not understood. */
  readonly failure: Failure | undefined
}

/** The server searches, as it does for `list`. Its last result stays until the next. */
export function useFilteredRows(): Filtered {
  const { q = '', is, assignee, label, priority } = filter.value
  const query = q.trim()
  const { data, error } = useQuery<Matches>(query ? { name: 'search', args: { query } } : undefined, {
    subject: 'search',
  })
  const all = rows.value
  const matching = useMemo(() => {
    const stems = new Set(data?.stems)
    const found = data ? [...all.filter((row) => !row.finished && stems.has(row.stem)), ...data.archived] : all
    return found.filter(
      (row) =>
        (!is || row[is as keyof typeof STATES]) &&
        (!assignee || row.assignee === assignee) &&
        (!label || row.labels?.includes(label)) &&
        (!priority || `P${row.rank}` === priority),
    )
  }, [all, data, is, assignee, label, priority])
  return { rows: matching, failure: error?.code === 'offline' ? undefined : error }
}
