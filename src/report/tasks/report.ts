// A period's work as markdown. It has headings and plain lists only, which a chat shows as well as a pull request does.

import type { Card } from '../../board/card.js'
import type { Finish, Finished } from '../../log/finished.js'
import type { ReportJson, TaskCard } from '../../tasks/contract.js'
import { deadlineStart, localTimestamp } from '../../tasks/moment.js'
import { assigneeOf, titleOf } from '../../tasks/read/attributes.js'
import { reasonOf } from '../../tasks/read/ready.js'
import { type Progress, progressOf, waitsOn } from '../../tasks/read/relations.js'
import type { Standing } from '../../tasks/read/standing.js'
import type { TaskView } from '../../tasks/state.js'
import { groupBy, unique } from '../../text/collect.js'
import { plural, shortened, truncatedList } from '../../text/words.js'
import { elsewhereOf } from '../../view/one-board.js'
import { blocks, literal } from '../github/markdown.js'
import { cardJson } from './json.js'

const MAX_FINISHED = 50
const MAX_LISTED = 15
const MAX_TITLE = 120
const MAX_NAME = 60

export interface PeriodReport extends Standing {
  readonly view: TaskView
  readonly since: number
  /** Oldest first. */
  readonly finished: readonly Finished[]
  readonly cancelled: readonly Card[]
}

type Fact = string | false | undefined

export function reportText(report: PeriodReport): string {
  const { view, since, finished, cancelled, inProgress, waiting, overdue, dueNext, parents, milestones } = report
  const { board, now } = view
  const day = (time: number): string => dayText(time, now.time)
  const withStatus = (status: string): Card[] => board.cards.filter((card) => card.onBoard && card.status === status)
  const paused = withStatus('paused')
  const counts = Object.entries({
    finished,
    'in progress': inProgress,
    waiting,
    overdue,
    'not started': withStatus('drafting'),
    ...(paused.length > 0 && { paused }),
  })
  const finishedItem = ({ card, time, by, runs }: Finished): string =>
    item(titleOf(card), [
      truncatedList(unique([...runs.map((run) => run.by), by]).flatMap((one) => nameOf(one) ?? [])),
      card.active ? `${plural(runs.length, 'run')}, ${runs.length > 1 ? 'last on ' : ''}${day(time)}` : day(time),
      elsewhereOf(view, card)?.kind === 'finished' && 'not merged',
    ])
  const openItem = (card: Card, ...facts: Fact[]): string => item(titleOf(card), [nameOf(assigneeOf(card)), ...facts])
  return `${blocks(
    `## Report, ${day(since)} to ${day(now.time)}`,
    `${counts.map(([label, { length }]) => `${length} ${label}`).join(', ')}.${finishedBy(finished)}`,
    section('Finished', finished.toReversed(), finishedItem, MAX_FINISHED),
    section('Cancelled', cancelled, (card) => item(titleOf(card), [])),
    section('In progress', inProgress, (card) => openItem(card, progressText(progressOf(board, card)))),
    section('Waiting', waiting, (card) => openItem(card, waitText(view, card))),
    section('Overdue', overdue, (card) => openItem(card, `was due ${day(deadlineStart(card) ?? now.time)}`)),
    section('Due next', dueNext, ({ card, time }) => openItem(card, time <= now.time ? 'now' : day(time))),
    section('Progress by parent', parents, (one) => item(titleOf(one.card), [progressText(one)])),
    section('Progress by milestone', milestones, (one) => item(one.name, [progressText(one)])),
  )}\n`
}

export function reportJson(report: PeriodReport): ReportJson {
  const { view } = report
  const json = (card: Card): TaskCard => cardJson(view, card)
  const iso = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, '')
  const run = ({ time, by }: Finish): { at: string; by: string | null } => ({ at: iso(time), by: by ?? null })
  return {
    text: reportText(report),
    since: iso(report.since),
    until: iso(view.now.time),
    finished: report.finished.map(({ card, time, by, runs }) => ({
      ...json(card),
      finishedAt: iso(time),
      finishedBy: by ?? null,
      runs: runs.map(run),
    })),
    cancelled: report.cancelled.map(json),
    inProgress: report.inProgress.map(json),
    waiting: report.waiting.map(json),
    overdue: report.overdue.map(json),
    dueNext: report.dueNext.map(({ card, time }) => ({ ...json(card), dueAt: iso(time) })),
    parents: report.parents.map(({ card }) => json(card)),
    milestones: [...report.milestones],
  }
}

function section<Item>(
  title: string,
  items: readonly Item[],
  line: (item: Item) => string,
  most = MAX_LISTED,
): string | false {
  const rest = items.length > most ? [`- and ${items.length - most} more`] : []
  return items.length > 0 && blocks(`### ${title}`, [...items.slice(0, most).map(line), ...rest].join('\n'))
}

function item(title: string, facts: readonly Fact[]): string {
  const known = facts.filter(Boolean).join('; ')
  return `- ${literal(shortened(title, MAX_TITLE))}${known && ` (${known})`}`
}

function finishedBy(finished: readonly Finished[]): string {
  const counts = [...groupBy(finished, ({ by }) => nameOf(by))]
    .flatMap(([name, { length }]) => (name ? { name, length } : []))
    .sort((a, b) => b.length - a.length)
  const names = counts.map(({ name, length }) => `${name} (${length})`)
  return names.length > 0 ? ` Finished by ${truncatedList(names, MAX_LISTED)}.` : ''
}

function waitText({ board }: TaskView, card: Card): string {
  if (card.status !== 'blocked') return card.status === 'validating' ? 'for review' : 'for an answer'
  const titles = waitsOn(board, card).map((stem) => board.cardsWith(stem).map(titleOf)[0] ?? stem)
  const cause = literal(shortened(reasonOf(card) ?? truncatedList(titles, 1), MAX_TITLE))
  return cause ? `blocked${reasonOf(card) ? ':' : ' by'} ${cause}` : 'blocked'
}

function nameOf(name: string | undefined): string | undefined {
  return name && literal(shortened(name.replace(/(?<=^|, )@/g, ''), MAX_NAME))
}

function progressText(progress: Progress | undefined): Fact {
  return progress && `${progress.done} of ${progress.total}`
}

/** `Fri 3 Apr`, with the year where that is another. */
function dayText(time: number, now: number): string {
  const [weekday, month, day, year] = new Date(time).toDateString().split(' ')
  return `${weekday} ${Number(day)} ${month}${localTimestamp(now).startsWith(`${year}-`) ? '' : ` ${year}`}`
}
