import { Graph, layout } from '@dagrejs/dagre'
import type { CardRow } from '../../../../app/page/rows.js'

export const NODE = { width: 180, height: 80 }
const GAP = 36
/** More would take dagre seconds. */
const MOST_EDGES = 300
/** Groups of linked cards are set side by side up to about this width. */
const SHELF_WIDTH = 1000

export interface Point {
  readonly x: number
  readonly y: number
}

/** From what comes first: a dependency, or a child. */
export interface Edge {
  readonly from: string
  readonly to: string
  readonly kind: 'dependency' | 'parent'
}

export interface Picture {
  readonly width: number
  readonly height: number
  /** The top left corner of each card. */
  readonly nodes: ReadonlyMap<string, Point>
  readonly edges: readonly (Edge & { readonly path: string; readonly isImplied: boolean })[]
  /** How many links that no others imply are not drawn. */
  readonly omitted: number
}

export function edgesOf(rows: readonly CardRow[]): Edge[] {
  const stems = new Set(rows.map((row) => row.stem))
  return rows
    .flatMap(({ stem, dependsOn = [], parent }): Edge[] => [
      ...dependsOn.map((from) => ({ from, to: stem, kind: 'dependency' as const })),
      ...(parent ? [{ from: stem, to: parent, kind: 'parent' as const }] : []),
    ])
    .filter(({ from, to }) => from !== to && stems.has(from) && stems.has(to))
}

export function neighboursIn(edges: readonly Edge[]): (stem: string) => readonly string[] {
  const index = new Map<string, string[]>()
  const add = (stem: string, other: string): unknown => index.get(stem)?.push(other) ?? index.set(stem, [other])
  for (const { from, to } of edges) {
    add(from, to)
    add(to, from)
  }
  return (stem) => index.get(stem) ?? []
}

/** The cards that are linked to one by any path, nearest first. */
export function reachedFrom(stem: string, neighbours: (stem: string) => readonly string[]): string[] {
  const reached = new Set([stem])
  for (const near of reached) for (const next of neighbours(near)) reached.add(next)
  return [...reached]
}

/** Without those that a longer path implies: a step that every later one names would bury the picture in lines. */
function essential(edges: readonly Edge[]): Edge[] {
  const from = new Map(edges.map((edge) => [edge.from, new Set<Edge>()]))
  for (const edge of edges) from.get(edge.from)?.add(edge)
  const isImplied = (edge: Edge): boolean => {
    const reached = new Set([edge.from])
    for (const stem of reached)
      for (const step of from.get(stem) ?? []) {
        if (step === edge || (step.kind === 'parent' && edge.kind === 'dependency')) continue
        if (step.to === edge.to) return true
        reached.add(step.to)
      }
    return false
  }
  return edges.filter((edge) => !(isImplied(edge) && from.get(edge.from)?.delete(edge)))
}

/** Each group of linked cards is laid out by itself, or dagre would interleave them. */
export function layOut(stems: readonly string[], edges: readonly Edge[]): Picture {
  const neighbours = neighboursIn(edges)
  const needed = essential(edges)
  const drawn = new Set(needed.slice(0, MOST_EDGES))
  const picture = {
    width: 0,
    height: 0,
    omitted: needed.length - drawn.size,
    nodes: new Map<string, Point>(),
    edges: [] as Picture['edges'][number][],
  }
  let corner = { x: 0, y: 0 }
  for (const stem of stems) {
    if (picture.nodes.has(stem)) continue
    const group = reachedFrom(stem, neighbours)
    const own = edges.filter(({ from }) => group.includes(from))
    const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 16, edgesep: 12, ranksep: 48 })
    for (const member of group) graph.setNode(member, { ...NODE })
    for (const { from, to, kind } of own.filter((edge) => drawn.has(edge)))
      graph.setEdge(from, to, { weight: kind === 'parent' ? 1 : 3 })
    layout(graph)

    const { width = 0, height = 0 } = graph.graph()
    if (corner.x > 0 && corner.x + width > Math.max(SHELF_WIDTH, picture.width))
      corner = { x: 0, y: picture.height + GAP }
    const moved = ({ x, y }: Point, dx = 0, dy = 0): Point => ({ x: x + corner.x + dx, y: y + corner.y + dy })
    for (const member of group) picture.nodes.set(member, moved(graph.node(member), -NODE.width / 2, -NODE.height / 2))
    for (const edge of own) {
      const isImplied = !drawn.has(edge)
      const bends: Point[] = isImplied ? [] : graph.edge(edge.from, edge.to).points.slice(1, -1)
      const ends = [moved(graph.node(edge.from), NODE.width / 2), moved(graph.node(edge.to), -NODE.width / 2)] as const
      // Every second bend lies beside a rank of cards, which the line passes straight.
      const passes = bends.flatMap((bend, index) =>
        index % 2 ? [-1, 1].map((side) => moved(bend, (side * NODE.width) / 2)) : [],
      )
      picture.edges.push({ ...edge, isImplied, path: curveThrough([ends[0], ...passes, ends[1]]) })
    }
    picture.width = Math.max(picture.width, corner.x + width)
    picture.height = Math.max(picture.height, corner.y + height)
    corner = { x: corner.x + width + GAP, y: corner.y }
  }
  return picture
}

function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1]
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`
    })
    .join('')
}
