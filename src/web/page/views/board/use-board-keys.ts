import { useLayoutEffect } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { COLUMNS, type Columns, columnOf, focusWanted, moveTo } from './moves.js'

/** They are heard on the window, as nothing has the focus on a new page or while a card changes its column. */
export function useBoardKeys(columns: Columns): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event, columns)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [columns])
}

function onKey(event: KeyboardEvent, columns: Columns): void {
  const target = event.target as HTMLElement
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
  const down = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key]
  if (!(across || down) || event.altKey || event.metaKey || event.ctrlKey) return
  if (!target.matches('body, #content, .tile, .views a') || document.querySelector('.panel, dialog')) return
  event.preventDefault()

  const shown = [...columns.values()].flat()
  const wanted = focusWanted.value
  const row = shown.find(({ stem }) => stem === (target.dataset.stem ?? wanted?.stem))
  if (!row) focus(shown[0])
  else if (event.shiftKey) {
    // A move that is still being written counts as made.
    const isMoving = wanted?.stem === row.stem && wanted.column !== columnOf(row)
    const moved = isMoving ? { ...row, status: wanted.column } : row
    moveTo(moved, beside(moved, COLUMNS, across))
  } else {
    const filled = COLUMNS.filter((status) => columns.get(status)?.length)
    const cards = columns.get(beside(row, filled, across)) ?? []
    const index = (columns.get(columnOf(row))?.indexOf(row) ?? 0) + (down ?? 0)
    focus(cards[Math.max(0, Math.min(index, cards.length - 1))])
  }
}

function beside(row: CardRow, among: readonly Status[], step = 0): Status {
  return among[among.indexOf(columnOf(row)) + step] ?? columnOf(row)
}

function focus(row: CardRow | undefined): void {
  if (row) focusWanted.value = { stem: row.stem, column: columnOf(row) }
}
