// One card in a few words.

import type { Card } from '../../board/card.js'
import { slugify, slugOf } from '../../board/names.js'
import { localTimestamp } from '../../tasks/moment.js'
import { assigneeOf, deadlineOf, titleOf } from '../../tasks/read/attributes.js'
import { conflictsOf, conflictText, elsewhereTag, holderText, whereOf } from '../../tasks/read/elsewhere.js'
import { namesOf, namesOfStems, shortNameOf } from '../../tasks/read/find-card.js'
import { type Obstacle, obstacleOf, reasonOf } from '../../tasks/read/ready.js'
import { progressOf, waitsOn } from '../../tasks/read/relations.js'
import { isDue, isOverdue, nextDueTime, type TaskView } from '../../tasks/state.js'
import type { Remark } from '../../tasks/write/values.js'
import { shortened } from '../../text/words.js'
import { elsewhereOf } from '../../view/one-board.js'
import type { OutputContext } from '../output.js'

const MAX_TITLE = 80
/** What a slug drops that a reader would miss: `C++`, `#12`, `50%`, or another script. */
const LOST_IN_SLUG = /[^\p{Script=Latin}\d\s.,:;!?'’"()_/-]/u

export function cardLine(view: TaskView, card: Card): string {
  const title = shortened(titleBesideSlug(card), MAX_TITLE)
  return `${shortNameOf(view.board, card)}${title && `  ${title}`} [${tagsOf(view, card).join('; ')}]`
}

/** Its status, and what else decides whether to take it up. */
export function tagsOf(view: TaskView, card: Card): string[] {
  const { board, now } = view
  const priority = card.frontmatter.intendedValue('priority')
  const [assignee, reason, progress] = [assigneeOf(card), reasonOf(card), progressOf(board, card)]
  const deadline = card.active ? deadlineOf(card) : undefined
  const elsewhere = elsewhereOf(view, card)
  const obstacle = obstacleOf(view, card)
  const unmerged = obstacle?.kind === 'unmerged' && shortened(obstacle.place.name, 60)
  const nextRun = card.active && card.status !== 'paused' ? nextRunOf(card) : undefined
  const waiting = card.active ? waitsOn(board, card) : []
  return [
    (card.status ?? 'no valid status') + (reason ? `: ${shortened(reason, 60)}` : ''),
    priority && shortened(priority, 20).replace(/^\d$/, 'P$&'),
    assignee && `@${shortened(assignee.replace(/^@/, ''), 40)}`,
    progress && `${progress.done}/${progress.total}`,
    card.state === 'conflicted' && 'conflict markers',
    card.type === 'ongoing' && 'ongoing',
    !obstacle && 'ready',
    elsewhere && elsewhereTag(elsewhere),
    ...conflictsOf(card).map((conflict) => `conflict: ${conflictText(conflict)}`),
    unmerged && `needs a merge of ${unmerged}`,
    deadline && `by ${shortened(deadline, 30)}`,
    isOverdue(card, now) ? 'overdue' : isDue(card, now) && 'due',
    nextRun !== undefined && nextRun > now.time && `next ${minuteOf(nextRun).replace('T00:00', '')}`,
    waiting.length > 0 && `waits on ${namesOfStems(board, waiting, 3)}`,
  ].filter((tag) => typeof tag === 'string')
}

export function obstacleText({ board }: TaskView, card: Card, obstacle: Obstacle): string {
  switch (obstacle.kind) {
    case 'off-board':
      return 'it is not on the board'
    case 'markers':
      return 'its file has conflict markers'
    case 'status':
      return `it is ${card.status ?? 'archived'}`
    case 'conflict':
      return `it is in conflict: ${conflictText(obstacle.conflict)}; the next write to that settles it`
    case 'unmerged':
      return `it needs ${shortNameOf(board, obstacle.card)}, which is done ${holderText(obstacle.card, obstacle.place)} and not merged here`
    case 'damaged':
      return `its file is damaged ${whereOf(obstacle.place)}, and may hold a claim`
    case 'reason':
      return `it is blocked: ${obstacle.reason}`
    case 'dependencies':
      return `it waits on ${namesOfStems(board, obstacle.stems, 3)}`
    case 'children':
      return `it has open children: ${namesOf(board, obstacle.children, 3)}`
    case 'ancestor': {
      const { ancestor } = obstacle
      const isHeld = ancestor.status === 'paused' || ancestor.status === 'blocked'
      const state = isHeld ? `is ${ancestor.status}` : `waits on ${namesOfStems(board, waitsOn(board, ancestor), 3)}`
      return `it is a part of ${shortNameOf(board, ancestor)}, which ${state}`
    }
    case 'schedule': {
      const time = nextRunOf(card)
      return `its schedule is not due${time === undefined ? '' : ` until ${minuteOf(time)}`}`
    }
  }
}

/** A huge interval ends after the last date that there is. */
function nextRunOf(card: Card): number | undefined {
  const time = nextDueTime(card)
  return time === undefined || Number.isNaN(new Date(time).getTime()) ? undefined : time
}

function minuteOf(time: number): string {
  return localTimestamp(time).slice(0, 16)
}

export function remarkLines(remarks: readonly Remark[], output: OutputContext): string[] {
  return remarks.map(({ text, call }) => (call ? `${text}: ${output.command(call)}` : text))
}

/** Nothing where the slug says it all, and only the rest where the slug ends in the middle of a phrase. */
function titleBesideSlug(card: Card): string {
  const title = titleOf(card)
  const slug = slugOf(card.stem)
  const slugFrom = (text: string): string => slugify(text.replace(/(?<=\p{L})['’](?=\p{L})/gu, ''))
  if (title === card.stem) return ''
  if (!LOST_IN_SLUG.test(title) && [slug, slug.replace(/-\d+$/, '')].includes(slugFrom(title))) return ''
  const ends = Array.from(
    title.slice(0, MAX_TITLE).matchAll(/(?<![:;,.!?–—-]|\s)\s+(?![\s(–—-])/g),
    ({ index }) => index,
  )
  const end = ends.findLast((at) => slugFrom(title.slice(0, at)) === slug && !LOST_IN_SLUG.test(title.slice(0, at)))
  return end === undefined ? title : `…${title.slice(end).trim()}`
}
