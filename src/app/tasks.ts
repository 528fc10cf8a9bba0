// Keeping a board.

import { now } from '../io/clock.js'
import type { Written } from '../io/write/apply.js'
import { isAssignment } from '../tasks/assignments.js'
import type { TaskPlan } from '../tasks/checked-plan.js'
import type { CardUpdate, ListQuery, NewCard } from '../tasks/contract.js'
import { planCreate } from '../tasks/create.js'
import { type CardDetails, detailsOf } from '../tasks/details.js'
import { type CardList, queryCards } from '../tasks/list.js'
import { type Overview, overviewOf } from '../tasks/overview.js'
import { planUpdate } from '../tasks/update.js'
import { shortened } from '../text/words.js'
import { lintBoard, readBoard, type Workspace } from './workspace.js'
import { type Write, writePlan } from './write.js'

export { isAssignment }

const MAX_LABEL = 200

export function createCard(workspace: Workspace, card: NewCard, dryRun: boolean): Write<Written<TaskPlan>> {
  const label = shortened(`new ${card.title}`, MAX_LABEL)
  return writePlan(workspace, () => planCreate(workspace.linter, readBoard(workspace), card, now()), { label, dryRun })
}

export function updateCards(workspace: Workspace, update: CardUpdate, dryRun: boolean): Write<Written<TaskPlan>> {
  const { cards, fields = [], note } = update
  const label = shortened(['set', ...cards, ...fields, ...(note ? ['--note'] : [])].join(' '), MAX_LABEL)
  return writePlan(workspace, () => planUpdate(workspace.linter, readBoard(workspace), update, now()), {
    label,
    dryRun,
  })
}

export function showCard(workspace: Workspace, name: string): CardDetails {
  return detailsOf(lintBoard(workspace), name, now())
}

export function listCards(workspace: Workspace, query: ListQuery): CardList {
  return queryCards(readBoard(workspace), query, now())
}

export function overview(workspace: Workspace): Overview {
  return overviewOf(lintBoard(workspace), now())
}
