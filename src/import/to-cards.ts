// The one path from a source's files to cards, whatever their format.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { archiveOf } from '../board/places.js'
import type { Moment } from '../tasks/moment.js'
import { type StemMaker, slugFor, stemMaker } from '../tasks/write/new-stem.js'
import { groupBy } from '../text/collect.js'
import { join } from '../text/paths.js'
import { plural, quoted, truncatedList } from '../text/words.js'
import { cardText, oneLine, titleOf } from './card-text.js'
import { creationTimes, stampFor } from './dates.js'
import { earlierCards, matchEarlier } from './earlier-cards.js'
import type { Format } from './formats.js'
import { MAX_TASKS, tooManyTasks } from './limits.js'
import { linkCards, type Place } from './links.js'
import { readBacklog } from './readers/backlog.js'
import { readBeads } from './readers/beads.js'
import { readBeans } from './readers/beans.js'
import { readChecklist } from './readers/checklist.js'
import { readGitHub } from './readers/github.js'
import { readTaskMaster } from './readers/taskmaster.js'
import { type Damage, type Reader, Reading, type Source, type SourceTask } from './source.js'
import { isFinished } from './status.js'

const READERS: Readonly<Record<Format, Reader>> = {
  backlog: readBacklog,
  beads: readBeads,
  taskmaster: readTaskMaster,
  beans: readBeans,
  github: readGitHub,
  checklist: readChecklist,
}

const COLLECTION = 'one-shots'

export type Readings = ReadonlyMap<Format, Reading>

/** A task that gets no card. */
export interface Skipped {
  readonly format: Format
  readonly id: string
  readonly reason: string
  /** The one that it has from an earlier import. */
  readonly card?: Card | undefined
}

export interface Conversion {
  readonly cards: readonly { readonly path: string; readonly text: string }[]
  readonly skipped: readonly Skipped[]
  readonly damaged: readonly Damage[]
  readonly warnings: readonly string[]
}

export function readSources(sources: readonly Source[], onTask?: (count: number) => void): Readings {
  return new Map(
    sources.map(({ format, files }) => {
      const reading = new Reading((count) => {
        if (count > MAX_TASKS) throw tooManyTasks()
        onTask?.(count)
      })
      READERS[format](files, reading)
      return [format, reading]
    }),
  )
}

/** The cards that a board lacks. It changes none that is there. */
export function toCards(board: Board, readings: Readings, now: Moment): Conversion {
  const nextStem = stemMaker(board)
  const conversions = Array.from(readings, ([format, reading]) => convert(board, format, reading, nextStem, now))
  return {
    cards: conversions.flatMap(({ cards }) => cards),
    skipped: conversions.flatMap(({ skipped }) => skipped),
    damaged: conversions.flatMap(({ damaged }) => damaged),
    warnings: conversions.flatMap(({ warnings }) => warnings),
  }
}

function convert(board: Board, format: Format, reading: Reading, nextStem: StemMaker, now: Moment): Conversion {
  const identities = reading.tasks.map((task) => ({ ...task, id: oneLine(task.id), title: titleOf(task), task }))
  const matches = matchEarlier(board, format, identities)
  const matched = new Set(matches.values())
  const gone = board.once(earlierCards).filter((earlier) => earlier.format === format && !matched.has(earlier.card))
  const places = [
    ...identities.map((identity): Place => {
      const { id, title, task } = identity
      const earlier = matches.get(identity)
      const stem = earlier?.stem ?? nextStem(title, stampFor(task, now))
      return { id, stem, task, isNew: !earlier, isActive: earlier?.active ?? !isFinished(task.status) }
    }),
    ...gone.map(({ id, card }): Place => ({ id, stem: card.stem, isNew: false, isActive: card.active })),
  ]
  const { cards, damaged, lostLinks } = written(format, places, now)
  const retitled = [...matches].filter(
    ([{ title }, card]) => title !== card.frontmatter.intendedValue('title') && !card.stem.includes(slugFor(title)),
  )
  return {
    cards,
    skipped: [
      ...identities
        .filter((one) => matches.has(one))
        .map((one) => ({ format, id: one.id, reason: 'imported earlier', card: matches.get(one) })),
      ...reading.skipped.map((skipped) => ({ format, ...skipped })),
    ],
    damaged: [...reading.damaged, ...damaged],
    warnings: [
      ...reading.warnings,
      ...guessedStatuses(newTasks(places)),
      ...retitled.map(
        ([{ id, title }, card]) =>
          `${id} ${quoted(title)} is taken for ${card.stem}, which has that id and another title`,
      ),
      ...lostLinks,
    ],
  }
}

function written(
  format: Format,
  places: readonly Place[],
  now: Moment,
): Pick<Conversion, 'cards' | 'damaged'> & { lostLinks: string[] } {
  const { linked, lostLinks } = linkCards(format, places)
  const times = creationTimes(newTasks(places), now)
  const attempts = new Reading()
  const cards: { path: string; text: string }[] = []
  const fitting = linked.filter((card) => {
    const { task, isNew, isActive, stem } = card
    if (!isNew || !task) return true
    const path = join(isActive ? COLLECTION : archiveOf(COLLECTION), `${stem}.md`)
    const created = times.get(task) ?? now.day
    return attempts.attempt(task.where, () =>
      cards.push({ path, text: cardText(format, card, task, created, now.day) }),
    )
  })
  // No link may lead to a task that did not fit on a card.
  if (fitting.length < linked.length) return { ...written(format, fitting, now), damaged: attempts.damaged }
  return { cards, damaged: [], lostLinks }
}

function newTasks(places: readonly Place[]): SourceTask[] {
  return places.flatMap(({ isNew, task }) => (isNew && task ? task : []))
}

function guessedStatuses(tasks: readonly SourceTask[]): string[] {
  const guessed = tasks.filter((task) => task.unknownStatus !== undefined)
  return Array.from(
    groupBy(guessed, (task) => `the status ${quoted(task.unknownStatus ?? '')} is taken for ${task.status}`),
    ([line, group]) => `${line} on ${plural(group.length, 'task')}: ${truncatedList(group.map(({ id }) => id))}`,
  )
}
