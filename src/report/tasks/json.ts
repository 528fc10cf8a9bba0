import type { Card } from '../../board/card.js'
import { boardFields } from '../../board/view.js'
import { healthOf } from '../../engine/issue.js'
import { changesOf, diffOf } from '../../snapshot/diff.js'
import { kindOf } from '../../snapshot/snapshot.js'
import type { CreateJson, ListJson, RelatedCard, ShowJson, TaskCard, UpdateJson } from '../../tasks/contract.js'
import {
  assigneeOf,
  bodyOf,
  bodyTextOf,
  bodyWithoutNotes,
  deadlineOf,
  labelsOf,
  titleOf,
} from '../../tasks/read/attributes.js'
import type { CardDetails, Related } from '../../tasks/read/details.js'
import { conflictsOf } from '../../tasks/read/elsewhere.js'
import { priorityOf } from '../../tasks/read/order.js'
import { type Obstacle, obstacleOf } from '../../tasks/read/ready.js'
import { childrenOf, linkedStems, progressOf, waitsOn } from '../../tasks/read/relations.js'
import { isDue, isOverdue, type TaskView } from '../../tasks/state.js'
import type { TaskPlan } from '../../tasks/write/checked-plan.js'
import { elsewhereOf, ownCardOf } from '../../view/one-board.js'
import { issueJson, warningsJson } from '../json.js'
import type { OutputContext } from '../output.js'
import { obstacleText, remarkLines } from './card-line.js'
import type { CardList } from './list.js'

/** A write to cards that was made, or with `dryRun` only planned. */
export interface TaskOutcome {
  readonly plan: TaskPlan
  readonly run: number | undefined
  readonly dryRun: boolean | undefined
}

export function cardJson(view: TaskView, card: Card): TaskCard {
  const { board } = view
  const { snapshot } = view.own
  const { workDir } = ownCardOf(view, card) ?? card
  const obstacle = obstacleOf(view, card)
  return {
    ...cardFacts(view, card, obstacle),
    path: card.path,
    collection: card.place.collection ?? null,
    type: card.type ?? null,
    children: childrenOf(board, card).flatMap((child) => (child.onBoard ? child.stem : [])),
    workDir: kindOf(snapshot, workDir) === 'folder' ? [...snapshot.list(workDir).keys()].sort() : null,
    fields: boardFields(card.frontmatter),
    onBoard: card.onBoard,
    archived: card.place.archived,
    waitsOn: waitsOn(board, card),
    notReady: obstacle ? obstacleText(view, card, obstacle) : null,
  }
}

/** The part of a card's JSON that the page has of every card, and so reads again at each change. */
export type CardFacts = Omit<
  TaskCard,
  'path' | 'collection' | 'type' | 'children' | 'workDir' | 'fields' | 'onBoard' | 'archived' | 'waitsOn' | 'notReady'
>

export function cardFacts(view: TaskView, card: Card, obstacle: Obstacle | undefined): CardFacts {
  const { board, now } = view
  const there = elsewhereOf(view, card)?.place
  return {
    stem: card.stem,
    status: card.status ?? null,
    title: titleOf(card),
    parent: linkedStems(board, card, 'parent_task')[0] ?? null,
    dependsOn: [...linkedStems(board, card, 'depends_on')],
    ready: !obstacle,
    due: isDue(card, now),
    assignee: assigneeOf(card) ?? null,
    labels: labelsOf(card),
    deadline: deadlineOf(card) ?? null,
    overdue: isOverdue(card, now),
    priority: priorityOf(board, card) ?? null,
    progress: progressOf(board, card) ?? null,
    elsewhere:
      there && card.status
        ? {
            by: assigneeOf(card) ?? there.name,
            branch: there.branch,
            status: card.status,
            ...(there.clone !== undefined && { clone: there.clone }),
          }
        : null,
    conflicts: conflictsOf(card),
  }
}

export function listJson(
  { view, total, cards, inArchive, malformed, remarks }: CardList,
  output: OutputContext,
): ListJson {
  return {
    total,
    cards: cards.map((card) => cardJson(view, card)),
    malformed: malformed.map((card) => card.path),
    ...(inArchive > 0 && { inArchive }),
    ...warningsJson(remarkLines(remarks, output)),
  }
}

export function showJson(details: CardDetails): ShowJson {
  const { view, card } = details
  const { checklist, notes } = bodyOf(card)
  const related = (links: readonly Related[]): RelatedCard[] =>
    links.map(({ stem, card: other }) => ({ stem, status: other?.status ?? null }))
  return {
    card: {
      ...cardJson(view, card),
      body: bodyTextOf(card),
      bodyWithoutNotes: bodyWithoutNotes(card),
      checklist: checklist.map(({ text, done }) => ({ text, done })),
      notes: notes.map(({ at, by, text }) => ({ at, by, text })),
    },
    dependencies: related(details.dependencies),
    children: related(details.children),
    dependants: related(details.dependants),
    complete: true,
    files: [...(details.files ?? [])],
    issues: details.issues.map((issue) => issueJson(issue)),
  }
}

export function updateJson(outcome: TaskOutcome, output: OutputContext): UpdateJson {
  return { ...writeJson(outcome, output.path), ...warningsJson(remarkLines(outcome.plan.remarks, output)) }
}

export function writeJson({ plan, run, dryRun = false }: TaskOutcome, show: OutputContext['path']): UpdateJson {
  const { after, view, steps } = plan
  return {
    cards: plan.cards.map((card) => cardJson(view, card)),
    ready: plan.madeReady.map((card) => card.stem),
    run: run ?? null,
    dryRun,
    changes: changesOf(steps),
    health: healthOf(after.issues),
    issues: plan.issues.map((issue) => issueJson(issue)),
    diff: dryRun ? diffOf(steps, show) : undefined,
  }
}

export function createJson(outcome: TaskOutcome, output: OutputContext, isPlan = false): CreateJson {
  const { cards, ready: _, ...rest } = updateJson(outcome, output)
  return { card: cards[0] as TaskCard, ...(isPlan && { cards }), ...rest }
}
