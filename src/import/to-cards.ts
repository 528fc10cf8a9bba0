// The one path from a source's files to cards, whatever their format.

import { archiveOf, type Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { slugOf, stemOf } from '../board/names.js'
import { COLLECTIONS } from '../card/format.js'
import type { Moment } from '../tasks/moment.js'
import { slugFor } from '../tasks/new-stem.js'
import { groupBy } from '../text/collect.js'
import { firstFree, foldName, join } from '../text/paths.js'
import { plural, quoted, truncatedList } from '../text/words.js'
import { cardText, dateOf, oneLine, titleOf } from './card-text.js'
import { earlierCards, matchEarlier } from './earlier-cards.js'
import { MAX_TASKS, tooManyTasks } from './limits.js'
import { linkCards, type Place } from './links.js'
import { readBacklog } from './readers/backlog.js'
import { readBeads } from './readers/beads.js'
import { readBeans } from './readers/beans.js'
import { readChecklist } from './readers/checklist.js'
import { readGitHub } from './readers/github.js'
import { readTaskMaster } from './readers/taskmaster.js'
import type { Format } from './recognize.js'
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
  const stems = new Stems(board)
  const conversions = Array.from(readings, ([format, reading]) => convert(board, format, reading, stems, now))
  return {
    cards: conversions.flatMap(({ cards }) => cards),
    skipped: conversions.flatMap(({ skipped }) => skipped),
    damaged: conversions.flatMap(({ damaged }) => damaged),
    warnings: conversions.flatMap(({ warnings }) => warnings),
  }
}

function convert(board: Board, format: Format, reading: Reading, stems: Stems, now: Moment): Conversion {
  const identities = reading.tasks.map((task) => ({ ...task, id: oneLine(task.id), title: titleOf(task), task }))
  const matches = matchEarlier(board, format, identities)
  const matched = new Set(matches.values())
  const gone = board.once(earlierCards).filter((earlier) => earlier.format === format && !matched.has(earlier.card))
  const places = [
    ...identities.map((identity): Place => {
      const { id, title, task } = identity
      const earlier = matches.get(identity)
      const stem = earlier?.stem ?? stems.take(stampOf(task) ?? now.stamp, title)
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
      ...guessedStatuses(places.flatMap(({ isNew, task }) => (isNew && task) || [])),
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
  const attempts = new Reading()
  const cards: { path: string; text: string }[] = []
  const fitting = linked.filter((card) => {
    const { task, isNew, isActive, stem } = card
    if (!isNew || !task) return true
    const path = join(isActive ? COLLECTION : archiveOf(COLLECTION), `${stem}.md`)
    const created = dateOf(task.created) ?? now.day
    return attempts.attempt(task.where, () =>
      cards.push({ path, text: cardText(format, card, task, created, now.day) }),
    )
  })
  // No link may lead to a task that did not fit on a card.
  if (fitting.length < linked.length) return { ...written(format, fitting, now), damaged: attempts.damaged }
  return { cards, damaged: [], lostLinks }
}

function guessedStatuses(tasks: readonly SourceTask[]): string[] {
  const guessed = tasks.filter((task) => task.unknownStatus !== undefined)
  return Array.from(
    groupBy(guessed, (task) => `the status ${quoted(task.unknownStatus ?? '')} is taken for ${task.status}`),
    ([line, group]) => `${line} on ${plural(group.length, 'task')}: ${truncatedList(group.map(({ id }) => id))}`,
  )
}

/** As the source wrote it, so that a task gets the same stem in every time zone. */
function stampOf(task: SourceTask): string | undefined {
  const date = dateOf(task.created)
  return date && `${date.slice(0, 10)}-${date.slice(11, 16).replace(':', '') || '0000'}`
}

/** New stems, whose slugs no active card and no other new card has: the slug is what people type. */
class Stems {
  readonly #names: ReadonlySet<string>
  readonly #slugs: Set<string>
  /** One title may come thousands of times. */
  readonly #lastNumbers = new Map<string, number>()

  constructor(board: Board) {
    const folders = COLLECTIONS.flatMap((collection) => [collection, archiveOf(collection)])
    const names = folders.flatMap((folder) => [...board.snapshot.list(folder).keys()])
    this.#names = new Set(names.map((name) => foldName(stemOf(name))))
    this.#slugs = new Set([...board.cards, ...board.rootCards].map((card) => slugOf(card.stem)))
  }

  take(stamp: string, title: string): string {
    const base = slugFor(title)
    const isFree = (slug: string): boolean => !this.#slugs.has(slug) && !this.#names.has(`${stamp}-${slug}`)
    const { name, number } = firstFree(base, '.md', isFree, this.#lastNumbers.get(base))
    this.#lastNumbers.set(base, number)
    this.#slugs.add(name)
    return `${stamp}-${name}`
  }
}
