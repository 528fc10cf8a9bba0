// What the board shows, misreadings included.

import { type CardType, type Collection, STATUSES, type Status, type Value } from '../card/format.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { RECORD_KEY } from '../card/known-fields.js'
import type { BoardCard } from '../contract.js'
import { kindOf } from '../snapshot/snapshot.js'
import { groupBy } from '../text/collect.js'
import type { Board } from './board.js'
import type { Card } from './card.js'

/** The stems on the board, under each status. */
export function stemsByStatus(board: Board): Record<Status, string[]> {
  const groups = groupBy(board.cards, (card) => card.onBoard && card.boardValues.status)
  const entries = STATUSES.map((status) => [status, groups.get(status)?.map((card) => card.stem) ?? []])
  return Object.fromEntries(entries)
}

/** Without the card's record, which `log` tells. */
export function boardFields({ fields }: Frontmatter): Record<string, Value> {
  return Object.fromEntries(fields.flatMap(({ name, stored }) => (stored && name !== RECORD_KEY ? [stored] : [])))
}

export function boardCards(board: Board): BoardCard[] {
  const shown = board.cards.filter((card) => card.onBoard)
  const children = groupBy(shown, parentOf)
  return shown.map((card) => {
    const fields = boardFields(frontmatterOf(card))
    const hasWorkDir = kindOf(board.snapshot, card.workDir) === 'folder'
    return {
      stem: card.stem,
      collection: card.place.collection as Collection,
      type: card.boardValues.type as CardType,
      status: card.boardValues.status as Status,
      title: String(fields.title ?? card.stem),
      parent: parentOf(card),
      dependsOn: Array.isArray(fields.depends_on) ? fields.depends_on.filter(isText) : [],
      children: children.get(card.stem)?.map((child) => child.stem) ?? [],
      workDir: hasWorkDir ? [...board.snapshot.list(card.workDir).keys()].sort() : null,
      fields,
    }
  })
}

/** For a reformatted card that is still on the board, this is not the one that its author meant. */
function frontmatterOf(card: Card): Frontmatter {
  return card.document.frontmatter ?? card.frontmatter
}

function isText(value: Value | undefined): value is string {
  return typeof value === 'string' && value !== ''
}

function parentOf(card: Card): string | null {
  const frontmatter = frontmatterOf(card)
  const parent = frontmatter.boardValue('parent_task')
  return isText(parent) && !frontmatter.field('parent_task')?.isEmpty ? parent : null
}
