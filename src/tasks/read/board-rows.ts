// The board as the page shows it. Whatever takes a rule to say is said here, so the page has no copy of one.

import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import type { Status } from '../../card/format.js'
import type { Health, IssueJson } from '../../contract.js'
import { type Issue, isLive } from '../../engine/issue.js'
import { groupBy } from '../../text/collect.js'
import { shortened } from '../../text/words.js'
import { viewFor } from '../made-elsewhere.js'
import { isDue, isOpen, isOverdue, type TaskView, waitsForPerson } from '../state.js'
import { assigneeOf, bodyOf, deadlineOf, labelsOf, titleOf } from './attributes.js'
import { inWorkOrder, priorityOf, rankOfWord } from './order.js'
import { quietStems } from './overview.js'
import { isReady, reasonOf } from './ready.js'
import { linkedStems, type Progress, progressOf, waitsOn } from './relations.js'

const MOST_HELD_UP = 100
const LONGEST_TEXT = 200

/** Why a card waits for a person. Of several reasons it has the first. */
export type Need = 'validating' | 'collaborating' | 'overdue' | 'due' | 'quiet'

type Optional<Fields> = { readonly [Name in keyof Fields]?: Fields[Name] | undefined }

/** What is empty or false is left out, as a page gets thousands of these. */
export type CardRow = { readonly stem: string; readonly title: string; readonly status: Status } & Optional<{
  assignee: string
  labels: readonly string[]
  /** From 0, the most urgent. */
  priority: number
  deadline: string
  cadence: string
  reason: string
  progress: Progress
  parent: string
  dependsOn: readonly string[]
  waitsOn: readonly string[]
  /** How many open cards wait on it, also through others. The count stops at 100. */
  holdsUp: number
  ready: true
  due: true
  overdue: true
  /** Blocked, waiting on a dependency, or claimed and gone quiet. */
  stuck: true
  finished: true
  need: Need
  /** On a card that needs a person. */
  lastNote: { readonly by: string; readonly text: string }
  /** How many live issues it has. */
  issues: number
  /** The row is then of the card as it is there. `root` is the task root of that branch's worktree. */
  elsewhere: { readonly branch: string; readonly root: string | undefined }
}>

export interface BoardSummary {
  readonly name: string
  readonly branch: string | null
  readonly health: Health
  /** The paths of the cards that the board leaves out. */
  readonly malformed: readonly string[]
  readonly firstLiveIssues: readonly Pick<IssueJson, 'id' | 'code' | 'target' | 'line' | 'description'>[]
  readonly warnings: readonly string[]
}

/** The open cards in the order of work, also those made in other worktrees; then the finished ones that are given. */
export function boardRows(view: TaskView, issues: readonly Issue[], finished: readonly Card[]): CardRow[] {
  const { board } = view
  const madeElsewhere = [...view.elsewhere.values()].flatMap((one) => (one.isOnlyThere && one.card()) || [])
  const open = inWorkOrder(board, board.cards.filter(isOpen))
  const liveIssues = groupBy(issues.filter(isLive), (issue) => issue.target)
  const quiet = new Set(quietStems(view, open))
  // Two files with one stem are a live issue, and one card here.
  return Array.from(groupBy([...open, ...madeElsewhere, ...finished], (card) => card.stem).values(), ([card]) =>
    rowOf(viewFor(view, card), card, quiet.has(card.stem), liveIssues.get(card.path)?.length),
  )
}

function rowOf(view: TaskView, own: Card, isQuiet: boolean, issues: number | undefined): CardRow {
  const { board, now } = view
  const elsewhere = view.elsewhere.get(own.stem)
  const card = elsewhere?.card() ?? own
  const status = card.status ?? 'drafting'
  const waits = card.active ? waitsOn(board, card) : []
  const [ready, due, overdue] = [isReady(view, own), isDue(card, now), isOverdue(card, now)]
  const needs = [waitsForPerson(card) && status, overdue && 'overdue', due && 'due', isQuiet && 'quiet']
  const need = needs.find(Boolean) as Need | undefined
  const note = need && bodyOf(card).notes.at(-1)
  return {
    stem: card.stem,
    title: excerpt(titleOf(card)),
    status,
    assignee: assigneeOf(card),
    labels: unlessEmpty(labelsOf(card)),
    priority: rankOfWord(priorityOf(board, card) ?? ''),
    deadline: deadlineOf(card),
    cadence: card.frontmatter.intendedValue('cadence'),
    reason: reasonOf(card),
    progress: progressOf(board, card),
    parent: linkedStems(board, card, 'parent_task')[0],
    dependsOn: unlessEmpty(linkedStems(board, card, 'depends_on')),
    waitsOn: unlessEmpty(waits),
    holdsUp: (card.active && heldUpBy(board, card.stem)) || undefined,
    ready: ready || undefined,
    due: due || undefined,
    overdue: overdue || undefined,
    stuck: waits.length > 0 || isQuiet || (status === 'blocked' && !ready) || undefined,
    finished: !card.active || undefined,
    need,
    lastNote: note && { by: note.by, text: excerpt(note.text) },
    issues,
    elsewhere: elsewhere && { branch: elsewhere.name, root: elsewhere.root ?? undefined },
  }
}

const excerpt = (text: string): string => shortened(text, LONGEST_TEXT)

function unlessEmpty(items: readonly string[]): readonly string[] | undefined {
  return items.length > 0 ? [...new Set(items)] : undefined
}

function waitersByStem(board: Board): Map<string, readonly { readonly waiter: string }[]> {
  const waits = board.cards
    .filter(isOpen)
    .flatMap((card) => waitsOn(board, card).map((stem) => ({ stem, waiter: card.stem })))
  return groupBy(waits, ({ stem }) => stem)
}

/** Counting to the end from every card of a long chain would take the square of its length. */
function heldUpBy(board: Board, stem: string): number {
  const waiters = board.once(waitersByStem)
  if (!waiters.has(stem)) return 0
  const reached = new Set([stem])
  for (const next of reached)
    for (const { waiter } of waiters.get(next) ?? []) if (reached.add(waiter).size > MOST_HELD_UP) return MOST_HELD_UP
  return reached.size - 1
}
