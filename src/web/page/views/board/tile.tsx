import { draggable } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter'
import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import { Facts, Holder, titleOf } from '../../components/badges.js'
import { Icon } from '../../components/icon.js'
import { cardHref } from '../../state/route.js'

export function Tile({ row }: { row: CardRow }): VNode {
  const link = useRef<HTMLAnchorElement>(null)
  const [isDragged, setDragged] = useState(false)
  useEffect(
    () =>
      draggable({
        element: link.current as HTMLElement,
        getInitialData: () => ({ row }),
        onDragStart: () => setDragged(true),
        onDrop: () => setDragged(false),
      }),
    [row],
  )

  const { parent, waitsOn: [awaited, ...alsoAwaited] = [], reason, heldAbove, assignee, elsewhere } = row
  return (
    <a
      ref={link}
      class={`tile ${row.finished ? `finished ${row.status}` : ''} ${isDragged ? 'dragged' : ''}`}
      href={cardHref(row.stem)}
      data-stem={row.stem}
    >
      {parent && !row.finished && <span class="tile-parent clip">{titleOf(parent)}</span>}
      <span class="tile-title">{row.title}</span>
      {row.status === 'cancelled' && <span class="visually-hidden">Cancelled</span>}
      {(awaited || reason || heldAbove) && (
        <span class="fact tile-wait">
          <Icon name="wait" />
          <span class="clip">
            {awaited ? `Waits on ${titleOf(awaited)}` : reason ? `Reason: ${reason}` : 'Waits with its parent'}
          </span>
          {alsoAwaited.length > 0 && <span>+{alsoAwaited.length}</span>}
        </span>
      )}
      <span class="facts">
        {!row.finished && <Facts row={row} />}
        {row.finished && elsewhere && <span class="fact warning">Not merged</span>}
        {row.ready && <span class="fact success tile-ready">Ready</span>}
      </span>
      {(assignee || elsewhere) && (
        <span class="tile-holder">
          <Holder row={row} />
        </span>
      )}
    </a>
  )
}
