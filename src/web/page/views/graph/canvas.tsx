import type { VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import { Person } from '../../components/badges.js'
import { IconButton } from '../../components/icon.js'
import { StatusIcon } from '../../components/status.js'
import { cardHref } from '../../state/route.js'
import { NODE, type Picture } from './layout.js'

const MARGIN = 32
const ZOOM = { step: 1.25, least: 0.25, leastFitted: 0.75, most: 1.5 }

/** The server stops counting at a hundred. */
export function holdsUpText({ holdsUp = 0 }: CardRow): string {
  return holdsUp > 99 ? '99+' : String(holdsUp)
}

/** Why a card that nobody works on still holds others up. */
function faultOf({ status, holdsUp, issues }: CardRow): string | undefined {
  if (status === null) return issues ? 'Malformed' : 'No such card'
  if (!holdsUp) return undefined
  return status === 'done' ? 'Not merged' : status === 'cancelled' ? 'Cancelled' : undefined
}

interface Props {
  readonly picture: Picture
  readonly cards: ReadonlyMap<string, CardRow>
  readonly centre: string | undefined
  readonly isFaded: (row: CardRow) => boolean
}

export function Canvas({ picture: { width, height, nodes, edges }, cards, centre, isFaded }: Props): VNode {
  const viewport = useRef<HTMLDivElement>(null)
  const [zoom, setZoom] = useState(1)
  const [pointed, setPointed] = useState<string | undefined>(undefined)
  const zoomBy = (factor: number): void => setZoom(Math.min(ZOOM.most, Math.max(ZOOM.least, zoom * factor)))

  useLayoutEffect(() => {
    const fitted = ((viewport.current?.clientWidth ?? width) - 2 * MARGIN) / width
    setZoom(Math.min(1, Math.max(ZOOM.leastFitted, fitted)))
    // The first card is the centre, or else the one that holds up the most.
    requestAnimationFrame(() =>
      viewport.current?.querySelector('.node')?.scrollIntoView({ block: 'center', inline: 'center' }),
    )
  }, [])

  function pan({ buttons, pointerType, movementX, movementY }: PointerEvent): void {
    if (buttons === 1 && pointerType === 'mouse') viewport.current?.scrollBy(-movementX, -movementY)
  }

  return (
    <div class="canvas">
      <div ref={viewport} class="viewport" onPointerMove={pan}>
        <div class="picture" style={{ width: `${width}px`, height: `${height}px`, zoom }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
              <path d="M0 0.5L8 4 0 7.5z" />
            </marker>
            {edges
              .filter(({ from, to, isImplied }) => !isImplied || pointed === from || pointed === to)
              .map(({ from, to, kind, path }) => (
                <path
                  key={`${kind} ${from} ${to}`}
                  class={`edge ${kind} ${pointed === from || pointed === to ? 'lit' : ''}`}
                  d={path}
                />
              ))}
          </svg>
          {[...nodes].map(([stem, { x, y }]) => {
            const row = cards.get(stem) as CardRow
            const fault = faultOf(row)
            const looks = [
              row.ready && 'ready',
              ((row.finished && !fault) || isFaded(row)) && 'faded',
              stem === centre && 'centre',
            ]
            return (
              <a
                key={stem}
                class={['node', ...looks.filter(Boolean)].join(' ')}
                href={cardHref(stem)}
                title={row.title}
                style={{ left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` }}
                onPointerEnter={() => setPointed(stem)}
                onPointerLeave={() => setPointed(undefined)}
                onFocus={() => setPointed(stem)}
              >
                <span class="node-title">
                  <StatusIcon status={row.status} />
                  <span class="tile-title">{row.title}</span>
                </span>
                <span class="facts">
                  {row.ready && <span class="fact success">Ready</span>}
                  {fault && <span class="fact danger">{fault}</span>}
                  {!fault && row.assignee && <Person name={row.assignee} />}
                  {row.holdsUp && <span class="fact">Holds up {holdsUpText(row)}</span>}
                </span>
              </a>
            )
          })}
        </div>
      </div>
      <div class="zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)} />
        <span class="muted small">{Math.round(zoom * 100)}%</span>
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM.step)} />
      </div>
    </div>
  )
}
