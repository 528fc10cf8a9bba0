import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { boardFields } from '../../board/view.js'
import { healthOf } from '../../engine/issue.js'
import { changesOf, diffOf } from '../../snapshot/diff.js'
import { kindOf } from '../../snapshot/snapshot.js'
import type { TaskPlan } from '../../tasks/checked-plan.js'
import type { CreateJson, ListJson, RelatedCard, ShowJson, TaskCard, UpdateJson } from '../../tasks/contract.js'
import type { CardDetails, Related } from '../../tasks/details.js'
import type { CardList } from '../../tasks/list.js'
import type { Moment } from '../../tasks/moment.js'
import { isDue, isReady, linkedStems } from '../../tasks/state.js'
import { groupBy } from '../../text/collect.js'
import { issueJson } from '../json.js'

/** A write of `new` or `set` that was made, or with `dryRun` only planned. */
export interface TaskOutcome {
  readonly plan: TaskPlan
  readonly run: number | undefined
  readonly dryRun: boolean
}

type ShowPath = (path: string) => string

const parentOf = (board: Board, card: Card): string | null => linkedStems(board, card, 'parent_task')[0] ?? null
const childrenIndex = (board: Board): Map<string | null, Card[]> =>
  groupBy(
    board.cards.filter((card) => card.onBoard),
    (card) => parentOf(board, card),
  )

export function titleOf(card: Card): string {
  const title = card.frontmatter.boardValue('title')
  return typeof title === 'string' && title !== '' ? title : card.stem
}

function cardJson(board: Board, card: Card, now: Moment): TaskCard {
  const { snapshot } = board
  return {
    stem: card.stem,
    path: card.path,
    collection: card.place.collection ?? null,
    type: card.type ?? null,
    status: card.status ?? null,
    title: titleOf(card),
    parent: parentOf(board, card),
    dependsOn: [...linkedStems(board, card, 'depends_on')],
    children:
      board
        .once(childrenIndex)
        .get(card.stem)
        ?.map((child) => child.stem) ?? [],
    workDir: kindOf(snapshot, card.workDir) === 'folder' ? [...snapshot.list(card.workDir).keys()].sort() : null,
    fields: boardFields(card.frontmatter),
    onBoard: card.onBoard,
    archived: card.place.archived,
    ready: isReady(board, card),
    due: isDue(card, now),
  }
}

export function listJson({ board, now, total, cards, malformed }: CardList): ListJson {
  return {
    total,
    cards: cards.map((card) => cardJson(board, card, now)),
    malformed: malformed.map((card) => card.path),
  }
}

export function showJson(details: CardDetails): ShowJson {
  const related = (links: readonly Related[]): RelatedCard[] =>
    links.map(({ stem, card }) => ({ stem, status: card?.status ?? null }))
  return {
    card: { ...cardJson(details.board, details.card, details.now), body: details.body },
    dependencies: related(details.dependencies),
    children: related(details.children),
    dependants: related(details.dependants),
    complete: details.complete,
    files: [...(details.files ?? [])],
    issues: details.issues.map((issue) => issueJson(issue)),
  }
}

export function updateJson({ plan, run, dryRun }: TaskOutcome, show: ShowPath): UpdateJson {
  const { after, steps, now } = plan
  return {
    cards: plan.cards.map((card) => cardJson(after.board, card, now)),
    ready: plan.madeReady.map((card) => card.stem),
    run: run ?? null,
    dryRun,
    changes: changesOf(steps),
    health: healthOf(after.issues),
    issues: plan.issues.map((issue) => issueJson(issue)),
    diff: dryRun ? diffOf(steps, show) : undefined,
  }
}

export function createJson(outcome: TaskOutcome, show: ShowPath): CreateJson {
  const { cards, ready: _, ...rest } = updateJson(outcome, show)
  return { card: cards[0] as TaskCard, ...rest }
}
