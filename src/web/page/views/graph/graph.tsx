import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CardRow } from '../../../../app/page/rows.js'
import { CardLink, titleOf } from '../../components/badges.js'
import { Empty } from '../../components/states.js'
import { isFiltered, openRows, useFilteredRows } from '../../state/filter.js'
import { rows, rowsByStem } from '../../state/live.js'
import { params, viewHref } from '../../state/route.js'
import { Canvas, holdsUpText } from './canvas.js'
import { edgesOf, layOut, neighboursIn, reachedFrom } from './layout.js'

/** More is of no use to the eye, and takes dagre seconds. */
const MOST_NODES = 120
const MOST_EDGES = 300
const MOST_LISTED = 6

export function Graph(): VNode {
  const { around } = params.value
  const matching = useFilteredRows()
  const all = rows.value
  const allEdges = useMemo(() => edgesOf(around ? all : openRows.value), [all, around])

  const wanted = useMemo(() => {
    const neighbours = neighboursIn(allEdges)
    if (around) return rowsByStem.value.has(around) ? reachedFrom(around, neighbours) : []
    const linked = matching.filter((row) => neighbours(row.stem).length > 0).sort(byHoldsUp)
    return [...new Set(linked.flatMap(({ stem }) => [stem, ...neighbours(stem)]))]
  }, [around, matching, allEdges])

  const stems = wanted.slice(0, MOST_NODES)
  const drawn = new Set(stems)
  const edges = allEdges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)).slice(0, MOST_EDGES)
  const picture = useMemo(() => layOut(stems, edges), [JSON.stringify([stems, edges])])

  if (stems.length === 0)
    return (
      <Empty icon="graph" title={around ? 'This card is not on the board' : 'No links to draw'}>
        <p>{isFiltered.value && 'No card that matches has a link. '}Dependencies and parents are drawn here.</p>
      </Empty>
    )
  const cards = wanted.flatMap((stem) => rowsByStem.value.get(stem) ?? [])
  const matches = isFiltered.value && !around ? new Set(matching) : undefined
  return (
    <div class="graph">
      <Canvas key={around} picture={picture} centre={around} isFaded={(row) => matches?.has(row) === false} />
      <div class="graph-side">
        {around && (
          <p class="muted">
            Around “{titleOf(around)}”. <a href={viewHref('graph')}>Show all cards</a>
          </p>
        )}
        {wanted.length > stems.length && (
          <p class="muted">
            Showing {stems.length} of {wanted.length.toLocaleString('en')} linked cards. Filter them, or open a card’s
            own graph.
          </p>
        )}
        <Ranking title="Holds up the most" cards={cards.filter((row) => row.holdsUp)} />
        <Ranking title="Ready to start" cards={cards.filter((row) => row.ready)} />
        <p class="legend muted small">
          <span class="dependency">Must be done before</span>
          <span class="parent">Is part of</span>
          Point at a card to see the links that others imply.
        </p>
      </div>
    </div>
  )
}

function byHoldsUp(a: CardRow, b: CardRow): number {
  return (b.holdsUp ?? 0) - (a.holdsUp ?? 0)
}

function Ranking({ title, cards }: { title: string; cards: CardRow[] }): VNode | null {
  if (cards.length === 0) return null
  return (
    <section>
      <h2>{title}</h2>
      <ul class="link-list">
        {cards
          .sort(byHoldsUp)
          .slice(0, MOST_LISTED)
          .map((row) => (
            <li key={row.stem}>
              <CardLink stem={row.stem} />
              {row.holdsUp && <span class="count">{holdsUpText(row)}</span>}
            </li>
          ))}
      </ul>
    </section>
  )
}
