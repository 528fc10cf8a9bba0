import { signal } from '@preact/signals'
import { useLayoutEffect } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { filter } from '../../state/filter.js'
import { COLUMNS, type Columns, carry, columnOf, drop, moveTo } from './moves.js'

const ACROSS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 }
const DOWN: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }

/** The stem of the card that the keys act on. The browser's focus is lost whenever a card changes its column; this is not. */
export const focused = signal<string | undefined>(undefined)

/** They are heard on the window, as nothing has the focus on a new page. */
export function useBoardKeys(columns: Columns): void {
  useLayoutEffect(() => {
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true }
    addEventListener('keydown', (event) => onKey(event, columns), options)
    addEventListener('focusin', follow, options)
    addEventListener('pointerdown', follow, options)
    addEventListener('pagehide', drop, options)
    return () => listening.abort()
  }, [columns])
  useLayoutEffect(() => () => focus(undefined), [JSON.stringify(filter.value)])
}

function follow({ target }: Event): void {
  const stem = (target as Element).closest?.<HTMLElement>('.tile')?.dataset.stem
  if (stem !== focused.value) drop()
  focused.value = stem
}

function onKey(event: KeyboardEvent, columns: Columns): void {
  const { key, shiftKey } = event
  const [across, down, isDone] = [ACROSS[key], DOWN[key], key.toLowerCase() === 'd']
  // Whatever else is asked for comes after the move.
  if (key !== 'Shift' && !(shiftKey && across) && !isDone) drop()
  if (!(across || down || isDone) || event.altKey || event.metaKey || event.ctrlKey) return
  if (!(event.target as Element).matches('body, #content, .tile, .views a') || document.querySelector('.panel, dialog'))
    return
  event.preventDefault()

  const shown = [...columns.values()].flat()
  const row = shown.find(({ stem }) => stem === focused.value)
  if (isDone || shiftKey) {
    // A recurring card comes back from Done, so a key that is held would record one run after another.
    if (event.repeat) return
    if (row && isDone) moveTo(row, 'done')
    else if (row) carry(row, beside(row, COLUMNS, across))
  } else if (row) {
    const filled = COLUMNS.filter((status) => columns.get(status)?.length)
    const cards = columns.get(beside(row, filled, across)) ?? []
    const index = (columns.get(columnOf(row))?.indexOf(row) ?? 0) + (down ?? 0)
    focus(cards[Math.max(0, Math.min(index, cards.length - 1))])
  } else focus(shown[0])
}

function beside(row: CardRow, among: readonly Status[], step = 0): Status {
  return among[among.indexOf(columnOf(row)) + step] ?? columnOf(row)
}

function focus(row: CardRow | undefined): void {
  focused.value = row?.stem
}
