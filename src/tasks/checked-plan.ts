// A change to cards is a plan like any fix: made in memory, checked by the rules, and only then written.

import { archiveOf, type Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { stemOf } from '../board/names.js'
import { COLLECTION_OF, type Collection, oneOf, TERMINAL_STATUSES, TYPES } from '../card/format.js'
import type { Linter, Report } from '../engine/check-board.js'
import { cardsToCompare, compare } from '../engine/compare.js'
import { bestFix, type Issue, isLive } from '../engine/issue.js'
import { TaskLintError } from '../errors.js'
import type { Draft } from '../snapshot/draft.js'
import type { Step } from '../snapshot/edits.js'
import { folderOf, nameOf } from '../text/paths.js'
import type { Assignment } from './assignments.js'
import { isAbout } from './details.js'
import type { Moment } from './moment.js'
import { isReady, linkedStems } from './state.js'

export interface TaskPlan {
  readonly steps: readonly Step[]
  readonly after: Report
  readonly now: Moment
  /** The cards that were named, as they are afterwards. */
  readonly cards: readonly Card[]
  /** Other cards that were waiting, and are ready now. */
  readonly madeReady: readonly Card[]
  /** The active children of the cards that it finishes. */
  readonly openChildren: readonly Card[]
  /** The migration issues that it adds, and the live ones that its cards still have. */
  readonly issues: readonly Issue[]
}

export interface Drafted {
  readonly before: Board
  readonly draft: Draft
  readonly now: Moment
  /** Of the cards that were named, afterwards. */
  readonly paths: readonly string[]
  readonly assignments: readonly Assignment[]
}

/** Refuses a draft that adds a live issue, or assigns a value that has one. */
export function checkedPlan(lint: Linter, { before, draft, now, paths, assignments }: Drafted): TaskPlan {
  const after = lint(draft, before.config)
  const added = addedIssues(lint, before, after)
  const own = after.issues.filter((issue) => isLive(issue) && paths.some((path) => isAbout(issue, path)))
  const isAssigned = ({ code, subject }: Issue): boolean =>
    code === 'schedule-invalid' && assignments.some(({ name }) => name === subject)
  const fault = added.find(isLive) ?? own.find(isAssigned)
  if (fault) throw refusalFor(fault)
  const cards = paths.map((path) => cardAt(after.board, path))
  return {
    steps: draft.steps,
    after,
    now,
    cards,
    madeReady: madeReady(before, after.board, cards),
    openChildren: assignments.some(({ name }) => name === 'status') ? openChildren(after.board, cards) : [],
    issues: [...own, ...added],
  }
}

/** Where assignments put a card: a `type` picks the collection, and a `status` whether it is archived. */
export function folderFor(assignments: readonly Assignment[], collection: Collection, archived: boolean): string {
  const assigned = (name: string): string | undefined => assignments.findLast((one) => one.name === name)?.value
  const type = oneOf(TYPES, assigned('type'))
  const status = assigned('status')
  const folder = type ? COLLECTION_OF[type] : collection
  return (status === undefined ? archived : oneOf(TERMINAL_STATUSES, status)) ? archiveOf(folder) : folder
}

/** A clean board, which is the usual one, needs no second lint. */
function addedIssues(lint: Linter, before: Board, after: Report): Issue[] {
  if (after.issues.length === 0) return []
  const baseline = compare(after, [lint(before.snapshot, before.config, cardsToCompare(after, after.issues))])
  return after.issues.filter((issue) => baseline.get(issue)?.new)
}

function refusalFor(issue: Issue): TaskLintError {
  const { key, title } = bestFix(issue)
  const likely = /^(?:set|use)-/.test(key) ? ` The likely fix: ${title}.` : ''
  return new TaskLintError(
    'refused',
    `nothing was written, as it would break the board (${issue.code}): ${issue.description}${likely}`,
  )
}

function cardAt(board: Board, path: string): Card {
  const card = [...board.cardsWith(stemOf(nameOf(path))), ...board.rootCards].find((one) => one.path === path)
  if (card) return card
  throw new TaskLintError(
    'refused',
    `nothing was written, as ${nameOf(path)} would no longer be a card in ${folderOf(path) || 'the task root'}`,
  )
}

function openChildren(board: Board, changed: readonly Card[]): Card[] {
  const finished = new Set(changed.filter((card) => !card.active).map((card) => card.stem))
  const isChild = (card: Card): boolean => linkedStems(board, card, 'parent_task').some((stem) => finished.has(stem))
  return finished.size === 0 ? [] : board.cards.filter((card) => card.active && isChild(card))
}

function madeReady(before: Board, after: Board, changed: readonly Card[]): Card[] {
  const finished = new Set(changed.filter((card) => card.status === 'done').map((card) => card.stem))
  if (finished.size === 0) return []
  return after.cards.filter(
    (card) =>
      linkedStems(after, card, 'depends_on').some((stem) => finished.has(stem)) &&
      isReady(after, card) &&
      !before.cardsWith(card.stem).some((earlier) => isReady(before, earlier)),
  )
}
