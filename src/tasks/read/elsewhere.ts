// Who holds a card and where, and what is in conflict on it, in words.

import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import { LINK_KEYS } from '../../card/known-fields.js'
import { isAway } from '../../record/append.js'
import { parseLine } from '../../record/line.js'
import { BODY, shown } from '../../record/parts.js'
import { recordedLines, recordOf } from '../../record/record.js'
import { shortened } from '../../text/words.js'
import { type Elsewhere, elsewhereOf } from '../../view/one-board.js'
import type { Place } from '../../view/source.js'
import type { CardConflict } from '../contract.js'
import { DAY } from '../moment.js'
import type { TaskView } from '../state.js'
import { assigneeOf, isSameName } from './attributes.js'

const MAX_NAME = 60

/** `on fix-login`, or for a detached HEAD `in the worktree agent-a`. */
export function whereOf({ branch, name }: Place): string {
  return `${branch === null ? 'in the worktree' : 'on'} ${shortened(name, MAX_NAME)}`
}

/** `by agent-a on fix-login`. An agent that goes by its branch is named once. */
export function holderText(card: Card, place: Place): string {
  const by = assigneeOf(card) ?? place.name
  return `${by === place.name ? '' : `by ${shortened(by, MAX_NAME)} `}${whereOf(place)}`
}

/** Whether the caller holds a card, or is assigned to it. */
export function isHolder(view: TaskView & { who(): string }, card: Card): boolean {
  const assignee = assigneeOf(card)
  return assignee !== undefined && isSameName(assignee, view.who()) && !isHeldByAnotherClonesBranch(view, card)
}

/** An agent goes by its branch, and two clones may each have a branch of that name. */
export function isHeldByAnotherClonesBranch(view: TaskView, card: Card): boolean {
  const { kind, place } = elsewhereOf(view, card) ?? {}
  return kind !== 'new' && place?.clone !== undefined && isSameName(place.branch ?? undefined, assigneeOf(card))
}

/** Beside the card's status and assignee. */
export function elsewhereTag({ kind, place }: Elsewhere): string {
  return kind === 'new' ? `made ${whereOf(place)}` : `${whereOf(place)}${kind === 'finished' ? ', not merged' : ''}`
}

/** The dependencies that are done, and whose work this checkout does not have. */
export function unmergedDependencies(view: TaskView, stems: readonly string[]): { card: Card; place: Place }[] {
  return stems.flatMap((stem) => {
    const [card] = view.merged.has(stem) ? view.board.cardsWith(stem) : []
    const there = card && elsewhereOf(view, card)
    return card && there?.kind === 'finished' ? { card, place: there.place } : []
  })
}

export function whereDamaged({ parallel }: TaskView, { stem }: Card): Place | undefined {
  return parallel.sources.find(({ damaged }) => damaged.includes(stem))?.place
}

export function conflictsOf({ frontmatter }: Card): CardConflict[] {
  if (!recordedLines(frontmatter).some((line) => line.includes('?='))) return []
  const record = recordOf(frontmatter)
  return record.conflicts.map((part) => ({
    field: part === BODY ? 'body' : part,
    values: record
      .originsOf(part)
      // The body has the lines of both, which is a third value.
      .filter(({ value, line }) => part !== BODY || line || value !== record.valueOf(part))
      .map(({ value, line }) => ({ value: part === BODY ? null : shown(value), by: line?.by ?? null })),
  }))
}

/** `priority is high (ann) or low (by hand)`. */
export function conflictText({ field, values }: CardConflict): string {
  const author = (by: string | null): string => shortened(by ?? 'by hand', MAX_NAME)
  if (values.some(({ value }) => value === null))
    return `the body has the lines of two edits (${values.map(({ by }) => author(by)).join(', ')})`
  return `${field} is ${values.map(({ value, by }) => `${value || 'empty'} (${author(by)})`).join(' or ')}`
}

/** A claim whose card and branch have not changed for a day. */
export function isQuiet(view: TaskView, card: Card): boolean {
  if (card.status !== 'processing') return false
  const { parallel, now } = view
  const { root, time } = elsewhereOf(view, card)?.place ?? parallel.here
  const isOld = (one: number): boolean => one <= now.time - DAY
  const written = parseLine(recordedLines(card.frontmatter).at(-1) ?? '')?.at
  const isFileOld = (): boolean =>
    root === null ? !written && view.merged.has(card.stem) : isOld(parallel.fileTime(root, card.stem))
  if (written === undefined || !isOld(Date.parse(written))) return isFileOld() && isOld(time())
  // A checkout gives every file a new time, which the record shows to be no change.
  return isOld(time()) && (isFileOld() || recordOf(card.frontmatter).editedParts().length === 0)
}

/** The links to cards that no place has any more, where this checkout's lint cannot know that. */
export function linksToNowhere({ board, deleted }: TaskView): string[] {
  return board.cards.flatMap((card) =>
    LINK_KEYS.flatMap((key) => (card.active && card.plainLinks[key]) || []).flatMap((stem) =>
      !board.has(stem) && (deleted.has(stem) || isAway(card.frontmatter, stem))
        ? `${slugOf(card.stem)} links to ${stem}, which is gone`
        : [],
    ),
  )
}
