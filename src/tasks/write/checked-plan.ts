// A change to cards is a plan like any fix: made in memory, checked by the rules, and only then written.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { archiveOf, stemAt } from '../../board/places.js'
import { COLLECTION_OF, type Collection, oneOf, TERMINAL_STATUSES, TYPES } from '../../card/format.js'
import { BOARD_KEYS, LINK_KEYS } from '../../card/known-fields.js'
import type { Linter, Report } from '../../engine/check-board.js'
import { cardsToCompare, compare } from '../../engine/compare.js'
import { bestFix, type Issue, isLive } from '../../engine/issue.js'
import { TaskLintError } from '../../errors.js'
import { partsOf } from '../../record/parts.js'
import type { Draft } from '../../snapshot/draft.js'
import { pathsOf, type Step } from '../../snapshot/edits.js'
import { unique } from '../../text/collect.js'
import { folderOf, nameOf } from '../../text/paths.js'
import { isAbout } from '../read/details.js'
import { inWorkOrder } from '../read/order.js'
import { isReady, obstacleOnBoard } from '../read/ready.js'
import { type TaskView, taskView } from '../state.js'
import type { Assignment } from './assignments.js'
import {
  assigned,
  remarkOnBothSides,
  remarkOnFinished,
  remarkOnGivenBack,
  remarkOnHolder,
  remarkOnRun,
} from './implied.js'
import { reachOf } from './reach.js'
import type { Remark, ValueContext } from './values.js'

export interface TaskPlan {
  readonly steps: readonly Step[]
  /** How many of the first steps only bring the merged cards here. */
  readonly copies: number
  /** Of this checkout, with the issues of the cards that the steps can reach. */
  readonly before: Report
  readonly after: Report
  /** Of the board afterwards. */
  readonly view: TaskView
  /** The cards that were named, as they are afterwards. */
  readonly cards: readonly Card[]
  /** Other cards that were held back, and are ready now. */
  readonly madeReady: readonly Card[]
  /** The migration issues that it adds, and the live ones that its cards still have. */
  readonly issues: readonly Issue[]
  readonly remarks: readonly Remark[]
}

export interface Drafted {
  readonly draft: Draft
  /** Of the cards that were named, afterwards. */
  readonly paths: readonly string[]
  /** Those cards as they were, unless they are new. */
  readonly named?: readonly Card[]
  readonly assignments: readonly Assignment[]
  readonly copies?: number
  /** The same, where this checkout also gets these cards as the merged board has them. Nothing if it gets them all already. */
  withCopies?(cards: readonly Card[]): Drafted | undefined
}

/** Refuses a draft that adds a live issue, or assigns a value that has one. */
export function checkedPlan(
  lint: Linter,
  context: ValueContext & { readonly remarks: readonly Remark[] },
  drafted: Drafted,
): TaskPlan {
  const { draft, paths, named = [], assignments, copies = 0 } = drafted
  const { board, own: here } = context
  const reach = lint.isBuiltIn ? reachOf(here, [...paths, ...draft.steps.flatMap(pathsOf)]) : undefined
  const before = lint(here.snapshot, board.config, reach)
  const after = lint(draft, board.config, reach)
  const view = { ...context, ...taskView(after.board, context.now, context.parallel) }
  const added = addedIssues(after, () => before)
  // A link can close a cycle with one that was made elsewhere, and so can a card that comes back.
  const mayReachOthers = assignments.some(({ name }) => oneOf(LINK_KEYS, name)) || named.some(({ active }) => !active)
  if (view.board !== after.board && mayReachOthers) {
    const merged = lint(view.board.snapshot, board.config)
    const base = (): Report => lint(board.snapshot, board.config, cardsToCompare(merged, merged.issues))
    const fault = addedIssues(merged, base).find(isLive)
    if (fault) throw refusalFor(fault)
  }
  const stale = staleCardsIn(added.filter(isLive), view)
  const withCopies = drafted.withCopies?.(stale.flatMap((stem) => board.cardsWith(stem)))
  if (withCopies) return checkedPlan(lint, context, withCopies)
  const own = after.issues.filter((issue) => isLive(issue) && paths.some((path) => isAbout(issue, path)))
  const isAssigned = ({ code, subject }: Issue): boolean =>
    code === 'schedule-invalid' && assignments.some(({ name }) => name === subject)
  // A run that has not happened does no harm until the card gets a schedule, but nobody can mean it.
  const isImpossibleRun = (issue: Issue): boolean => issue.subject === 'lastRun' && isAssigned(issue)
  const fault = added.find(isLive) ?? own.find(isAssigned) ?? added.find(isImpossibleRun)
  if (fault) throw refusalFor(fault)
  const cards = paths.map((path) => cardAt(view.board, path))
  for (const [index, card] of cards.entries())
    if (named[index]?.active && !card.active) remarkOnFinished(card, cards.length === 1, view)
  for (const [index, card] of cards.entries())
    if (named[index] && !card.active) remarkOnHolder(named[index], card, view)
  for (const [index, card] of cards.entries()) remarkOnGivenBack(named[index], card, view)
  if (assigned(assignments, 'status')) for (const card of named.length > 0 ? cards : []) remarkOnBothSides(card, view)
  for (const card of assigned(assignments, 'lastRun') ? cards : []) remarkOnRun(card, view)
  const mayFreeOthers =
    named.length > 0 && assignments.some(({ name }) => name === 'reason' || BOARD_KEYS.includes(name))
  return {
    steps: draft.steps,
    copies,
    before,
    after,
    view,
    cards,
    madeReady: mayFreeOthers ? madeReady(board, view, cards) : [],
    issues: [...own, ...added],
    remarks: context.remarks,
  }
}

/** Where assignments put a card: a `type` picks the collection, and a `status` whether it is archived. */
export function folderFor(assignments: readonly Assignment[], collection: Collection, archived: boolean): string {
  const type = oneOf(TYPES, assigned(assignments, 'type'))
  const status = assigned(assignments, 'status')
  const folder = type ? COLLECTION_OF[type] : collection
  return (status === undefined ? archived : oneOf(TERMINAL_STATUSES, status)) ? archiveOf(folder) : folder
}

/** A clean board, which is the usual one, needs no second lint. */
function addedIssues(after: Report, before: () => Report): Issue[] {
  if (after.issues.length === 0) return []
  const baseline = compare(after, [before()])
  return after.issues.filter((issue) => baseline.get(issue)?.new)
}

/** The cards that these issues name, and that another checkout has changed since this one's file. */
function staleCardsIn(issues: readonly Issue[], { merged, own }: TaskView): string[] {
  const stems = issues.flatMap(({ target, subject = '', links = [] }) => [target, subject, ...links.flat()].map(stemAt))
  return unique(stems).filter((stem) => {
    const [card, here] = [merged.get(stem), own.cardsWith(stem)[0]]
    const [theirs, ours] = [card?.document.frontmatter, here?.frontmatter].map(
      (one) => one && [...partsOf(one)].sort().join(),
    )
    return card?.ownPath !== undefined && theirs !== ours
  })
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
  const cards = board.cardsWith(stemAt(path))
  const card = [...cards, ...board.rootCards].find((one) => one.path === path) ?? cards[0]
  if (card) return card
  throw new TaskLintError(
    'refused',
    `nothing was written, as ${nameOf(path)} would no longer be a card in ${folderOf(path) || 'the task root'}`,
  )
}

function madeReady(before: Board, view: TaskView, changed: readonly Card[]): Card[] {
  const wasHeld = ({ stem }: Card): boolean =>
    before.cardsWith(stem).every((earlier) => obstacleOnBoard(before, earlier))
  const { board } = view
  const freed = board.cards.filter((card) => !obstacleOnBoard(board, card) && wasHeld(card) && !changed.includes(card))
  return inWorkOrder(
    board,
    freed.filter((card) => isReady(view, card)),
  )
}
