// The board as the page shows it. Whatever takes a rule to say is said here, so the page has no copy of one.

import type { Card } from '../../board/card.js'
import { rankOfWord } from '../../card/priority.js'
import { type Issue, isLive } from '../../engine/issue.js'
import { type CardFacts, cardFacts } from '../../report/tasks/json.js'
import { bodyOf } from '../../tasks/read/attributes.js'
import { whereDamaged } from '../../tasks/read/elsewhere.js'
import { type InboxSection, inboxOf, notesForPerson } from '../../tasks/read/inbox.js'
import { inWorkOrder } from '../../tasks/read/order.js'
import { obstacleOf, reasonOf } from '../../tasks/read/ready.js'
import { isOpen, type TaskView, waitsForPerson } from '../../tasks/state.js'
import { append, type Group, groupBy, unique } from '../../text/collect.js'
import { shortened } from '../../text/words.js'
import { elsewhereOf } from '../../view/one-board.js'
import { waitsIn } from './waits.js'

const LONGEST_TITLE = 200
const LONGEST_MESSAGE = 1000
const MOST_MESSAGES = 4

/** The sections of `inbox`, and the cards whose time has come. */
export type Need = InboxSection | 'due'

/** What is empty or false is left out, as a page gets thousands of rows. */
type Sparse<Fields> = { readonly [Name in keyof Fields]?: Exclude<Fields[Name], null | false> | undefined }

interface Additions {
  /** Of its priority, from 0, the most urgent. */
  rank: number
  cadence: string
  reason: string
  /** What must be done, or merged, before it can start: also what the cards above it wait on. */
  waitsOn: readonly string[]
  /** A card above it is paused, blocked or waits. */
  heldAbove: true
  /** The name of a place where it cannot be read. */
  damagedIn: string
  /** How many open cards wait on it, also through others. The count stops at 100. */
  holdsUp: number
  /** Blocked, waiting on another card, in conflict, or claimed and gone quiet. */
  stuck: true
  finished: true
  /** In no column: the page has it only because a card that it shows is linked with it. */
  unlisted: true
  needs: readonly Need[]
  /** The question, or the hand-in's note, and the notes since. */
  messages: readonly { readonly by: string; readonly text: string }[]
  /** Set where those are cut short. */
  hasMore: true
  /** On a card that waits for a person. A reply is written only if it has no newer note. */
  noteCount: number
  /** The last commit of the branch that has its work, on a card to review or to merge. */
  tip: string
  /** How many live issues it has. */
  issues: number
}

type Always = 'stem' | 'title' | 'status'

/** The card that `list` and `show` give as JSON, and what only the page needs. */
export type CardRow = Pick<CardFacts, Always> & Sparse<Omit<CardFacts, Always | 'priority'> & Additions>

/** The open cards in the order of work; the finished ones that are given or not merged; and whatever else an open card waits on. */
export function boardRows(view: TaskView, issues: readonly Issue[], finished: readonly Card[]): CardRow[] {
  const { board } = view
  const open = inWorkOrder(board, board.cards.filter(isOpen))
  const liveIssues = groupBy(issues.filter(isLive), (issue) => issue.target)
  const inbox = inboxOf(view)
  const needs = new Map<Card, Group<Need>>()
  for (const [section, cards] of Object.entries(inbox)) for (const card of cards) append(needs, card, section as Need)
  // Two files with one stem are a live issue, and one card here.
  const listed = groupBy([...open, ...finished, ...inbox.unmerged], (card) => card.stem)
  const rows = Array.from(listed.values(), ([card]) =>
    rowOf(view, card, needs.get(card), liveIssues.get(card.path)?.length),
  )
  const awaited = unique(rows.flatMap((row) => row.waitsOn ?? [])).filter((stem) => !listed.has(stem))
  return [...rows, ...awaited.map((stem) => unlistedRow(view, stem))]
}

/** A malformed card has no status, and neither has a link that names no card. */
export function unlistedRow(view: TaskView, stem: string): CardRow {
  const [card] = view.board.cardsWith(stem)
  if (!card) return { stem, title: shortened(stem, LONGEST_TITLE), status: null, unlisted: true }
  const row = rowOf(view, card)
  return { ...row, unlisted: true, ...(!card.onBoard && !card.place.archived && { status: null, issues: 1 }) }
}

export function rowOf(view: TaskView, card: Card, needs: readonly Need[] = [], issues?: number): CardRow {
  const obstacle = obstacleOf(view, card)
  const facts = cardFacts(view, card, obstacle)
  const { stem, status, ready, due, conflicts } = facts
  const waits = waitsIn(view)
  const isHeldAbove = obstacle?.kind === 'ancestor'
  const isBlocked = waits.of(stem).length > 0 || isHeldAbove || (status === 'blocked' && !ready)
  const notes = waitsForPerson(card) ? notesForPerson(card) : undefined
  const there = needs.includes('reviews') || needs.includes('unmerged') ? elsewhereOf(view, card) : undefined
  return {
    stem,
    title: shortened(facts.title, LONGEST_TITLE),
    status,
    assignee: facts.assignee ?? undefined,
    labels: unlessEmpty(facts.labels),
    deadline: facts.deadline ?? undefined,
    progress: facts.progress ?? undefined,
    parent: facts.parent ?? undefined,
    dependsOn: unlessEmpty(facts.dependsOn),
    ready: ready || undefined,
    due: due || undefined,
    overdue: facts.overdue || undefined,
    elsewhere: facts.elsewhere ?? undefined,
    conflicts: unlessEmpty(conflicts),
    rank: rankOfWord(facts.priority ?? ''),
    cadence: card.frontmatter.intendedValue('cadence'),
    reason: reasonOf(card),
    waitsOn: unlessEmpty(waits.of(stem)),
    heldAbove: isHeldAbove || undefined,
    holdsUp: waits.heldUpBy(stem) || undefined,
    stuck: (card.active && (isBlocked || needs.includes('quiet') || conflicts.length > 0)) || undefined,
    damagedIn: whereDamaged(view, card)?.name,
    finished: status === 'done' || status === 'cancelled' || undefined,
    needs: needs.length === 0 && due ? ['due'] : unlessEmpty(needs),
    messages: notes?.slice(-MOST_MESSAGES).map(({ by, text }) => ({ by, text: shortened(text, LONGEST_MESSAGE) })),
    hasMore: notes?.some(({ text }, index) => index >= MOST_MESSAGES || text.length > LONGEST_MESSAGE) || undefined,
    noteCount: notes && bodyOf(card).notes.length,
    tip: there?.kind === 'new' ? undefined : there?.place.tip,
    issues,
  }
}

function unlessEmpty<Item>(items: readonly Item[]): Item[] | undefined {
  return items.length > 0 ? unique(items) : undefined
}
