import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import type { Status } from '../../../../card/format.js'
import { IconButton } from '../../components/icon.js'
import { STATUS_NAMES, StatusIcon } from '../../components/status.js'
import { startNewCard } from '../new-card.js'
import { columnOf, moveTo } from './moves.js'
import { Tile } from './tile.js'
import { focused } from './use-board-keys.js'
import { useVirtualList } from './use-virtual-list.js'

export function Column({ status, cards }: { status: Status; cards: readonly CardRow[] }): VNode {
  const section = useRef<HTMLElement>(null)
  const scroller = useRef<HTMLDivElement>(null)
  const [isTarget, setTarget] = useState(false)
  const focusedAt = cards.findIndex(({ stem }) => stem === focused.value)
  const list = useVirtualList(scroller, cards, focusedAt)
  const name = STATUS_NAMES[status]

  useEffect(
    () =>
      dropTargetForElements({
        element: section.current as HTMLElement,
        canDrop: ({ source }) => columnOf(source.data.row as CardRow) !== status,
        onDragEnter: () => setTarget(true),
        onDragLeave: () => setTarget(false),
        onDrop({ source }) {
          setTarget(false)
          moveTo(source.data.row as CardRow, status)
        },
      }),
    [status],
  )

  useLayoutEffect(() => {
    const link = scroller.current?.querySelector<HTMLElement>(`[data-index="${focusedAt}"] a`)
    if (!link || link === document.activeElement) return
    link.focus()
    list.scrollToIndex(focusedAt)
  })

  return (
    <section
      ref={section}
      id={`column-${status}`}
      class={`column ${cards.length === 0 ? 'collapsed' : ''} ${isTarget ? 'target' : ''}`}
      aria-label={name}
    >
      <header>
        <StatusIcon status={status} />
        <h2>{name}</h2>
        <span class="count">{cards.length.toLocaleString('en')}</span>
        {status === 'done' ? (
          <span class="muted column-note">latest</span>
        ) : (
          <IconButton icon="plus" label={`Add a card to ${name}`} onClick={() => startNewCard(status)} />
        )}
      </header>
      <div ref={scroller} class="column-cards">
        <ul style={{ height: `${list.getTotalSize()}px` }}>
          {list.getVirtualItems().map(({ key, index, start }) => (
            <li
              key={key}
              ref={list.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={cards.length}
              style={{ top: `${start}px` }}
            >
              <Tile row={cards[index] as CardRow} />
            </li>
          ))}
        </ul>
      </div>
    </section>
  )
}
