// Walks over a directed graph. None recurses: a cycle can be longer than the stack is deep.

export type Successors<Node> = (node: Node) => readonly Node[]

interface Visitor<Node> {
  enter(node: Node): void
  /** An edge to a node that was entered before. */
  revisit(from: Node, to: Node): void
  leave(node: Node, parent: Node | undefined): void
}

function depthFirst<Node>(starts: Iterable<Node>, successors: Successors<Node>, visitor: Visitor<Node>): void {
  const entered = new Set<Node>()
  const path: { node: Node; rest: Iterator<Node> }[] = []
  const enter = (node: Node): void => {
    entered.add(node)
    visitor.enter(node)
    path.push({ node, rest: successors(node).values() })
  }
  for (const start of starts) {
    if (!entered.has(start)) enter(start)
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.rest.next()
      if (next.done) {
        path.pop()
        visitor.leave(top.node, path.at(-1)?.node)
      } else if (entered.has(next.value)) visitor.revisit(top.node, next.value)
      else enter(next.value)
    }
  }
}

/** The strongly connected components that hold a cycle, by Tarjan's algorithm. */
export function cyclicComponents<Node>(nodes: Iterable<Node>, successors: Successors<Node>): Node[][] {
  const components: Node[][] = []
  const pending: Node[] = []
  // A pending node's lowest reachable position in `pending`. Settled nodes have none.
  const lowest = new Map<Node, number>()
  const lower = (node: Node, via: Node): void => {
    lowest.set(node, Math.min(lowest.get(node) ?? Infinity, lowest.get(via) ?? Infinity))
  }
  depthFirst(nodes, successors, {
    enter: (node) => lowest.set(node, pending.push(node) - 1),
    revisit: lower,
    leave(node, parent) {
      const position = lowest.get(node) ?? 0
      if (pending[position] === node) {
        const component = pending.splice(position)
        for (const member of component) lowest.delete(member)
        if (component.length > 1 || successors(node).includes(node)) components.push(component)
      } else if (parent !== undefined) lower(parent, node)
    },
  })
  return components
}

/** The edges that close a cycle on a walk from `start`. Without them, what it reaches has no cycle. */
export function backEdges<Node>(start: Node, successors: Successors<Node>): [from: Node, to: Node][] {
  const edges: [Node, Node][] = []
  const onPath = new Set<Node>()
  depthFirst([start], successors, {
    enter: (node) => onPath.add(node),
    revisit: (from, to) => onPath.has(to) && edges.push([from, to]),
    leave: (node) => onPath.delete(node),
  })
  return edges
}

/** Whether `to` may be reachable. It gives up after `budget` nodes, and then says yes. */
export function mayReach<Node>(from: Node, to: Node, successors: Successors<Node>, budget: number): boolean {
  const reached = new Set([from])
  for (const node of reached) {
    if (node === to) return true
    for (const next of successors(node)) if (reached.add(next).size > budget) return true
  }
  return false
}
