import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { unfilteredHref } from '../../components/filter-bar.js'
import { Icon } from '../../components/icon.js'
import { Empty } from '../../components/states.js'
import { STATUS_NAMES, StatusIcon } from '../../components/status.js'
import { isFiltered, useFilteredRows } from '../../state/filter.js'
import { summary } from '../../state/live.js'
import { viewHref } from '../../state/route.js'
import { startNewCard } from '../new-card.js'
import { Column } from './column.js'
import { COLUMNS, type Columns, columnOf } from './moves.js'
import { useBoardKeys } from './use-board-keys.js'

export function Board(): VNode {
  const shown = useFilteredRows()
  const columns: Columns = useMemo(() => {
    const groups = new Map<Status, CardRow[]>(COLUMNS.map((status) => [status, []]))
    for (const row of shown) groups.get(columnOf(row))?.push(row)
    return groups
  }, [shown])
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
      {shown.length === 0 ? (
        <NoCards />
      ) : (
        <>
          <ColumnTabs columns={columns} />
          <div class="board">
            {[...columns].map(([status, cards]) => (
              <Column key={status} status={status} cards={cards} />
            ))}
          </div>
        </>
      )}
    </>
  )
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
      <p>The search covers the open cards and the recently finished.</p>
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
