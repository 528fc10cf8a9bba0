// From the ids that tasks name to links between cards, less those that a board cannot hold.

import { backEdges } from '../board/graph.js'
import { groupBy } from '../text/collect.js'
import { type Format, idKey } from './formats.js'
import type { SourceTask } from './source.js'

/** A card that links may name: a new one, or one of an earlier import. */
export interface Place {
  readonly id: string
  readonly stem: string
  readonly isNew: boolean
  readonly isActive: boolean
  /** None for an earlier card whose task is not in this source. */
  readonly task?: SourceTask
}

export interface LinkedCard extends Place {
  parent: LinkedCard | undefined
  readonly dependsOn: Set<LinkedCard>
  /** The links that are not kept, by the field that would have had them. */
  readonly unlinked: [field: string, id: string][]
}

/** Only new cards get links. Each link that is not kept gets a line. */
export function linkCards(format: Format, places: readonly Place[]): { linked: LinkedCard[]; lostLinks: string[] } {
  const cards = places.map((place): LinkedCard => ({ ...place, parent: undefined, dependsOn: new Set(), unlinked: [] }))
  const lines: string[] = []
  const byKey = groupBy(cards, (card) => idKey(format, card.id))
  const byWhere = new Map(
    cards.flatMap((card) => (card.task ? [card.task.where, ...(card.task.alsoAt ?? [])] : []).map((at) => [at, card])),
  )
  const find = (id: string): LinkedCard | undefined => {
    const sharing = byKey.get(idKey(format, id)) ?? []
    const current = sharing.filter(({ task }) => task && !task.isRetired)
    return current.find((card) => card.id.toLowerCase() === id.toLowerCase()) ?? current[0] ?? sharing[0]
  }
  const drop = (card: LinkedCard, field: string, id: string, why: string): void => {
    card.unlinked.push([field, id])
    lines.push(`${card.task?.lacksId ? card.stem : card.id}: the link to ${id} (${field}) is not kept: ${why}`)
  }
  const resolve = (card: LinkedCard, field: string, ids: readonly string[] = []): LinkedCard[] =>
    ids.flatMap((id) => {
      const target = find(id)
      if (!target && card.isNew) drop(card, field, id, 'no such task was imported')
      return target ?? []
    })
  const adopt = (child: LinkedCard, parent: LinkedCard): void => {
    child.parent ??= parent
    if (child.parent !== parent)
      drop(child, 'parent', parent.id, `a card has one parent, and it has ${child.parent.id}`)
  }

  const fresh = cards.filter((card) => card.isNew)
  for (const card of fresh) {
    const { nestedIn, parents, dependsOn, follows = [] } = card.task as SourceTask
    card.parent = nestedIn === undefined ? undefined : byWhere.get(nestedIn)
    for (const parent of resolve(card, 'parent', parents)) adopt(card, parent)
    for (const target of resolve(card, 'depends_on', dependsOn)) card.dependsOn.add(target)
    for (const target of follows.flatMap((where) => byWhere.get(where) ?? [])) card.dependsOn.add(target)
  }
  // These are stored on the other card, which an import does not change if it is there already.
  for (const card of cards) {
    const reversed = (field: 'children' | 'blocks'): LinkedCard[] =>
      resolve(card, field, card.task?.[field]).filter((other) => {
        if (card.isNew && !other.isNew)
          drop(card, field, other.id, 'that card was imported earlier, and is not changed')
        return other.isNew
      })
    for (const child of reversed('children')) adopt(child, card)
    for (const waiting of reversed('blocks')) waiting.dependsOn.add(card)
  }
  for (const card of fresh) {
    const { impliedParent, parents = [] } = card.task as SourceTask
    if (impliedParent !== undefined && parents.length === 0) card.parent ??= find(impliedParent)
  }

  for (const [card, parent] of closingLinks(fresh, ({ parent }) => (parent ? [parent] : []))) {
    card.parent = undefined
    drop(card, 'parent', parent.id, 'it would close a cycle')
  }
  // A finished card waits for nothing, so a cycle through one holds nobody up.
  const waitsFor = (card: LinkedCard): LinkedCard[] =>
    [...card.dependsOn].filter((target) => card.isActive || target === card)
  for (const [card, target] of closingLinks(fresh, waitsFor)) {
    card.dependsOn.delete(target)
    drop(card, 'depends_on', target.id, 'it would close a cycle')
  }
  return { linked: cards, lostLinks: lines }
}

/** Without these links there is no cycle. */
function closingLinks(
  cards: readonly LinkedCard[],
  targetsOf: (card: LinkedCard) => LinkedCard[],
): [from: LinkedCard, to: LinkedCard][] {
  // One walk, from a start that leads to every card.
  const edges = backEdges<LinkedCard | null>(null, (card) => (card ? targetsOf(card) : cards))
  return edges as [LinkedCard, LinkedCard][]
}
