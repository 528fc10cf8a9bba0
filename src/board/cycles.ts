import type { LinkKey } from '../card/format.js'
import { LINK_KEYS } from '../card/known-fields.js'
import { append, type Group } from '../text/collect.js'
import { byCodeUnit } from '../text/words.js'
import type { Board } from './board.js'
import type { Card } from './card.js'
import { cyclicComponents, mayReach, type Successors } from './graph.js'
import { targetsOf } from './links.js'

const SEARCH_BUDGET = 500

/** Active cards that all reach each other through one key: one cycle, or several that share cards. */
export interface Cycle {
  readonly key: LinkKey
  /** In the order of their paths. */
  readonly cards: readonly Card[]
  /** The cards of this cycle that one of them links to. */
  readonly next: Successors<Card>
}

const canBeInCycle = (card: Card): boolean => card.active && card.state === 'ok'

function graphOf(board: Board, key: LinkKey): Map<Card, Card[]> {
  const graph = new Map<Card, Card[]>()
  for (const card of board.cards) {
    const stems = canBeInCycle(card) ? targetsOf(board, card, key) : []
    if (stems.length === 0) continue
    const targets = new Set<Card>()
    for (const stem of stems) for (const other of board.cardsWith(stem)) if (canBeInCycle(other)) targets.add(other)
    graph.set(card, [...targets])
  }
  return graph
}

/** Two graphs, not one: a parent may wait on its child. */
function graphsOf(board: Board): Record<LinkKey, Map<Card, Card[]>> {
  return { depends_on: graphOf(board, 'depends_on'), parent_task: graphOf(board, 'parent_task') }
}

/** Each cycle, under its first card. */
export function findCycles(board: Board): Map<Card, Group<Cycle>> {
  const cycles = new Map<Card, Group<Cycle>>()
  for (const key of LINK_KEYS) {
    const graph = board.once(graphsOf)[key]
    // Only a card that both links and is linked to can be in a cycle, and few are.
    const candidates = [...graph.values()].flat().filter((card) => graph.has(card))
    for (const cards of cyclicComponents(candidates, (card) => graph.get(card) ?? [])) {
      const members = new Set(cards)
      const next = (card: Card): Card[] => (graph.get(card) ?? []).filter((other) => members.has(other))
      const [first] = cards.sort((a, b) => byCodeUnit(a.path, b.path))
      if (first) append(cycles, first, { key, cards, next })
    }
  }
  return cycles
}

/** Whether a new link from this card to that stem might close a cycle. */
export function mayCreateCycle(board: Board, key: LinkKey, card: Card, stem: string): boolean {
  const graph = board.once(graphsOf)[key]
  return board.cardsWith(stem).some((target) => mayReach(target, card, (node) => graph.get(node) ?? [], SEARCH_BUDGET))
}
