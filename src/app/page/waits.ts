// What each open card waits on, and how many cards one holds up.

import type { Card } from '../../board/card.js'
import { unmergedDependencies } from '../../tasks/read/elsewhere.js'
import { obstacleOf } from '../../tasks/read/ready.js'
import { blockersOf, linkedStems } from '../../tasks/read/relations.js'
import { isOpen, type TaskView } from '../../tasks/state.js'
import { append, cached, type Group, unique } from '../../text/collect.js'
import { isClaimed } from '../../view/work.js'

const MOST_HELD_UP = 100

const byView = new WeakMap<TaskView, Waits>()

export function waitsIn(view: TaskView): Waits {
  return cached(byView, view, () => new Waits(view))
}

class Waits {
  readonly #awaited = new Map<string, readonly string[]>()
  readonly #waiters = new Map<string, Group<string>>()

  constructor(view: TaskView) {
    for (const card of view.board.cards.filter(isOpen)) {
      const stems = unique([...blockersOf(view.board, card), ...unmergedStems(view, card)])
      this.#awaited.set(card.stem, stems)
      for (const stem of stems) append(this.#waiters, stem, card.stem)
    }
  }

  of(stem: string): readonly string[] {
    return this.#awaited.get(stem) ?? []
  }

  /** Counting to the end from every card of a long chain would take the square of its length. */
  heldUpBy(stem: string): number {
    if (!this.#waiters.has(stem)) return 0
    const reached = new Set([stem])
    for (const next of reached)
      for (const waiter of this.#waiters.get(next) ?? [])
        if (reached.add(waiter).size > MOST_HELD_UP) return MOST_HELD_UP
    return reached.size - 1
  }
}

/** A card that is under way is in a checkout that may have that work. */
function unmergedStems(view: TaskView, card: Card): string[] {
  if (view.merged.size === 0 || isClaimed(card)) return []
  const own = unmergedDependencies(view, linkedStems(view.board, card, 'depends_on'))
  const obstacle = obstacleOf(view, card)
  return [...own, ...(obstacle?.kind === 'unmerged' ? [obstacle] : [])].map((one) => one.card.stem)
}
