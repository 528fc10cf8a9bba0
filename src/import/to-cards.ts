// The one path from a source's files to cards, whatever their format.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { archiveOf } from '../board/places.js'
import type { Moment } from '../tasks/moment.js'
import { type StemMaker, stemMaker } from '../tasks/write/new-stem.js'
import { groupBy } from '../text/collect.js'
import { join } from '../text/paths.js'
import { cardText } from './card-text.js'
import { creationTimes, stampOfDate } from './dates.js'
import { doubtsAbout } from './doubts.js'
import type { Format } from './formats.js'
import { MAX_TASKS, tooManyTasks } from './limits.js'
import { linkCards, type Place } from './links.js'
import { readBacklog } from './readers/backlog.js'
import { readBeads } from './readers/beads.js'
import { readBeans } from './readers/beans.js'
import { readChecklist } from './readers/checklist/index.js'
import { readGitHub } from './readers/github.js'
import { readTaskMaster } from './readers/taskmaster.js'
import { type NamedSource, type Naming, recognise } from './same-source.js'
import { changesSince, hashOf, identityOf } from './same-task.js'
import { type Damage, type Reader, Reading, type Source, type SourceTask } from './source.js'
import { isFinished } from './status.js'
import { newestVersions, settleDeletions } from './versions.js'
import { held } from './waiting.js'

const READERS: Readonly<Record<Format, Reader>> = {
  backlog: readBacklog,
  beads: readBeads,
  taskmaster: readTaskMaster,
  beans: readBeans,
  github: readGitHub,
  checklist: readChecklist,
}

const COLLECTION = 'one-shots'

export type Readings = readonly (NamedSource & { readonly reading: Reading })[]

interface Run {
  readonly board: Board
  readonly naming: Naming
  readonly now: Moment
  readonly nextStem: StemMaker
}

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
  return sources.map(({ format, name, files }) => {
    const reading = new Reading((count) => {
      if (count > MAX_TASKS) throw tooManyTasks()
      onTask?.(count)
    })
    READERS[format](files, reading)
    return { format, name, reading }
  })
}

/** The cards that a board lacks. It changes none that is there. `own` is this checkout's part of the board. */
export function toCards(board: Board, readings: Readings, naming: Naming, now: Moment, own = board): Conversion {
  const run = { board, naming, now, nextStem: stemMaker(board, '', own) }
  const conversions = readings.flatMap(({ format, name, reading }): Conversion[] => {
    const { tasks, skipped, warnings } = settleDeletions(reading)
    // One file may have the issues of several repositories.
    const bySource = groupBy(tasks, (task) => task.sourceName ?? name)
    return [
      { cards: [], skipped: [], damaged: reading.damaged, warnings: [...reading.warnings, ...warnings] },
      ...Array.from(bySource, ([name, group]) => convert(run, { format, name }, group)),
      { cards: [], skipped: skipped.map(({ id, reason }) => ({ format, id, reason })), damaged: [], warnings: [] },
    ]
  })
  return {
    cards: conversions.flatMap(({ cards }) => cards),
    skipped: conversions.flatMap(({ skipped }) => skipped),
    damaged: conversions.flatMap(({ damaged }) => damaged),
    warnings: conversions.flatMap(({ warnings }) => warnings),
  }
}

function convert({ board, naming, now, nextStem }: Run, source: NamedSource, read: readonly SourceTask[]): Conversion {
  const { format } = source
  const newest = newestVersions(format, read)
  const identities = newest.tasks.map((task) => identityOf(held(task)))
  const { name, matches, others, warnings } = recognise(board, source, identities, naming)
  const places = [
    ...identities.map((identity): Place => {
      const { id, title, task } = identity
      const earlier = matches.get(identity)?.card
      const stem = earlier?.stem ?? nextStem(title, stampOfDate(task.created) ?? now.stamp)
      return { id, stem, task, isNew: !earlier, isActive: earlier?.active ?? !isFinished(task.status) }
    }),
    ...others.map(({ id, card }): Place => ({ id, stem: card.stem, isNew: false, isActive: card.active })),
  ]
  const { cards, damaged, notices } = written(format, name, places, now)
  return {
    cards,
    skipped: identities.flatMap((one) => {
      const card = matches.get(one)?.card
      return card ? { format, id: one.id, reason: 'imported earlier', card } : []
    }),
    damaged,
    warnings: [...warnings, ...notices, ...newest.warnings, ...changesSince(matches)],
  }
}

function written(
  format: Format,
  sourceName: string,
  places: readonly Place[],
  now: Moment,
): Pick<Conversion, 'cards' | 'damaged'> & { notices: string[] } {
  const { linked, lostLinks } = linkCards(format, places)
  const newTasks = places.flatMap(({ isNew, task }) => (isNew && task ? task : []))
  const times = creationTimes(newTasks, now)
  const attempts = new Reading()
  const cards: { path: string; text: string }[] = []
  const fitting = linked.filter((card) => {
    const { task, isNew, isActive, stem } = card
    if (!isNew || !task) return true
    const path = join(isActive ? COLLECTION : archiveOf(COLLECTION), `${stem}.md`)
    const provenance = { format, sourceName, hash: hashOf(task), created: times.get(task) ?? now.day }
    return attempts.attempt(task.where, () => cards.push({ path, text: cardText(card, task, provenance) }))
  })
  // No link may lead to a task that did not fit on a card.
  if (fitting.length < linked.length) return { ...written(format, sourceName, fitting, now), damaged: attempts.damaged }
  return { cards, damaged: [], notices: [...doubtsAbout(linked), ...lostLinks] }
}
