import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { unfilteredHref } from '../../components/filter-bar.js'
import { Icon } from '../../components/icon.js'
import { Empty, Problem } from '../../components/states.js'
import { STATUS_NAMES, StatusIcon } from '../../components/status.js'
import { isFiltered, useFilteredRows } from '../../state/filter.js'
import { rows, summary } from '../../state/live.js'
import { viewHref } from '../../state/route.js'
import { startNewCard } from '../new-card.js'
import { Column } from './column.js'
import { afterMoves, COLUMNS, type Columns, columnOf, moves } from './moves.js'
import { focused, useBoardKeys } from './use-board-keys.js'

/** Where seven columns do not fit side by side, two share a lane. */
const LANES: readonly (readonly Status[])[] = [
  ['drafting'],
  ['processing'],
  ['validating', 'collaborating'],
  ['blocked', 'paused'],
  ['done'],
]

export function Board(): VNode {
  const { rows: matching, failure } = useFilteredRows()
  const shown = withFocused(matching)
  const columns: Columns = useMemo(() => {
    const groups = new Map<Status, CardRow[]>(COLUMNS.map((status) => [status, []]))
    for (const row of shown.map(afterMoves)) groups.get(columnOf(row))?.push(row)
    return groups
  }, [shown, moves.value])
  useBoardKeys(columns)
  const malformed = summary.value?.malformed.length ?? 0

  return (
    <>
      {malformed > 0 && (
        <p class="callout danger board-callout">
          <Icon name="alert" />
          <span>
            {malformed === 1 ? '1 malformed card is' : `${malformed} malformed cards are`} missing from the board.{' '}
            <a href={viewHref('health')}>Fix in Health</a>
          </span>
        </p>
      )}
      {failure && (
        <div class="board-callout">
          <Problem failure={failure} />
        </div>
      )}
      {shown.length === 0 ? (
        <NoCards />
      ) : (
        <>
          <ColumnTabs columns={columns} />
          <div class="board">
            {LANES.map((statuses) => (
              <div key={statuses[0]} class="lane">
                {statuses.map((status) => (
                  <Column key={status} status={status} cards={columns.get(status) ?? []} />
                ))}
              </div>
            ))}
          </div>
        </>
      )}
    </>
  )
}

/** The card in focus stays, also when a change takes it out of the filter. */
function withFocused(matching: readonly CardRow[]): readonly CardRow[] {
  const stem = focused.value
  if (stem === undefined || matching.some((row) => row.stem === stem)) return matching
  return [...rows.value.filter((row) => row.stem === stem), ...matching]
}

/** At a phone's width one column fills the screen, and these lead to the others. */
function ColumnTabs({ columns }: { columns: Columns }): VNode {
  const show = (status: Status): void =>
    document.getElementById(`column-${status}`)?.scrollIntoView({ behavior: 'smooth', inline: 'start' })
  return (
    <div class="column-tabs">
      {[...columns].map(
        ([status, { length }]) =>
          length > 0 && (
            <button key={status} type="button" class="button" title={STATUS_NAMES[status]} onClick={() => show(status)}>
              <StatusIcon status={status} />
              {length}
            </button>
          ),
      )}
    </div>
  )
}

function NoCards(): VNode {
  return isFiltered.value ? (
    <Empty icon="search" title="No card matches">
      <p>The search covers titles, labels, assignees and bodies, and filters such as priority=high.</p>
      <a class="button" href={unfilteredHref()}>
        Clear the filter
      </a>
    </Empty>
  ) : (
    <Empty icon="board" title="No cards yet">
      <p>
        Add one here, or bring your tasks along with <code>ouro-task-lint import</code>. What your agents add appears by
        itself.
      </p>
      <button type="button" class="button" onClick={() => startNewCard()}>
        Add the first card
      </button>
    </Empty>
  )
}
