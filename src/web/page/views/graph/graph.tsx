import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CardPage } from '../../../../app/page/reads.js'
import type { CardRow } from '../../../../app/page/rows.js'
import { CardLink } from '../../components/badges.js'
import { Empty, Loading, LongList, Problem } from '../../components/states.js'
import { useQuery } from '../../state/api.js'
import { isFiltered, useFilteredRows } from '../../state/filter.js'
import { rowsByStem } from '../../state/live.js'
import { params, viewHref } from '../../state/route.js'
import { Canvas, holdsUpText } from './canvas.js'
import { edgesOf, layOut, neighboursIn, reachedFrom } from './layout.js'

/** More is of no use to the eye, and takes dagre seconds. */
const MOST_NODES = 120
const MOST_LISTED = 6

export function Graph(): VNode {
  const { around } = params.value
  const { rows: matching, failure } = useFilteredRows()
  // The page has only the latest finished cards, and this one or its neighbours may be older.
  const { data: page, error } = useQuery<CardPage>(around ? { name: 'card', args: { card: around } } : undefined)
  const centre = page?.card.stem ?? around
  const cards = useMemo(() => cardsToDraw(rowsByStem.value, page?.linked), [rowsByStem.value, page])
  const allEdges = useMemo(() => edgesOf([...cards.values()]), [cards])

  const wanted = useMemo(() => {
    const neighbours = neighboursIn(allEdges)
    if (centre) return cards.has(centre) ? reachedFrom(centre, neighbours) : []
    const linked = matching.filter((row) => neighbours(row.stem).length > 0).sort(byHoldsUp)
    return [...new Set(linked.flatMap(({ stem }) => [stem, ...neighbours(stem)]))]
  }, [centre, matching, allEdges])

  const stems = wanted.slice(0, MOST_NODES)
  const drawn = new Set(stems)
  const edges = allEdges.filter(({ from, to }) => drawn.has(from) && drawn.has(to))
  const picture = useMemo(() => layOut(stems, edges), [JSON.stringify([stems, edges])])

  if (around && !page) return <div class="page">{error ? <Problem failure={error} /> : <Loading />}</div>
  if (stems.length === 0)
    return (
      <Empty icon="graph" title="No links to draw">
        <Problem failure={failure} />
        <p>{isFiltered.value && 'No card that matches has a link. '}Dependencies and parents are drawn here.</p>
      </Empty>
    )
  const linked = wanted.flatMap((stem) => cards.get(stem) ?? [])
  const matches = isFiltered.value && !around ? new Set(matching) : undefined
  return (
    <div class="graph">
      <Canvas
        key={centre}
        picture={picture}
        cards={cards}
        centre={centre}
        isFaded={(row) => matches?.has(row) === false}
      />
      <div class="graph-side">
        <Problem failure={failure} />
        {page && (
          <p class="muted">
            Around “{page.card.title}”. <a href={viewHref('graph')}>Show all cards</a>
          </p>
        )}
        {wanted.length > stems.length && (
          <p class="muted">
            Showing {stems.length} of {wanted.length.toLocaleString('en')} linked cards. Filter them, or open a card’s
            own graph.
          </p>
        )}
        {picture.omitted > 0 && (
          <p class="muted">
            {picture.omitted.toLocaleString('en')} more links show only when you point at their cards.
          </p>
        )}
        <Ranking title="Holds up the most" cards={linked.filter((row) => row.holdsUp)} />
        <Ranking title="Ready to start" cards={(around ? linked : matching).filter((row) => row.ready)} />
        <p class="legend muted small">
          <span class="dependency">Must be done before</span>
          <span class="parent">Is part of</span>
          Point at a card to see the links that others imply.
        </p>
      </div>
    </div>
  )
}

/** The open cards and whatever holds one up. Around one card, also the finished ones. */
function cardsToDraw(all: ReadonlyMap<string, CardRow>, linked: readonly CardRow[] | undefined): Map<string, CardRow> {
  if (linked) return new Map([...linked.map((row) => [row.stem, row] as const), ...all])
  return new Map([...all].filter(([, row]) => !row.finished || row.holdsUp))
}

function byHoldsUp(a: CardRow, b: CardRow): number {
  return (b.holdsUp ?? 0) - (a.holdsUp ?? 0)
}

function Ranking({ title, cards }: { title: string; cards: CardRow[] }): VNode | null {
  if (cards.length === 0) return null
  return (
    <section>
      <h2>
        {title} <span class="count">{cards.length.toLocaleString('en')}</span>
      </h2>
      <LongList class="link-list" items={cards.toSorted(byHoldsUp)} first={MOST_LISTED}>
        {(row) => (
          <li key={row.stem}>
            <CardLink stem={row.stem} />
            {row.holdsUp && <span class="count">{holdsUpText(row)}</span>}
          </li>
        )}
      </LongList>
    </section>
  )
}
