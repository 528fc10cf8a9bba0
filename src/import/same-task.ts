// Within one source: which earlier card is a task's, and whether the task has changed since.

import { slugFor } from '../tasks/write/new-stem.js'
import { groupBy } from '../text/collect.js'
import { quoted } from '../text/words.js'
import { oneLine, titleOf } from './card-text.js'
import { stampOfDate } from './dates.js'
import { type EarlierCard, unnumbered } from './earlier-cards.js'
import { fingerprint } from './fingerprint.lazy.js'
import { type Format, idKey } from './formats.js'
import type { SourceTask } from './source.js'
import { isFinished } from './status.js'

/** What a task is known again by. The linter does not read a whole task to tell. */
export interface Identity {
  readonly id: string
  readonly title: string
  readonly created?: string | undefined
  readonly task?: SourceTask
  readonly hash?: string
}

type WholeIdentity = Identity & { readonly task: SourceTask }

type Test = (task: Identity, card: EarlierCard) => boolean

export function identityOf(task: SourceTask): WholeIdentity {
  return { id: oneLine(task.id), title: titleOf(task), created: task.created, task, hash: hashOf(task) }
}

/** Of what a person would call a change. Its id, its place and its times are none. */
export function hashOf(task: SourceTask): string {
  const { title, status, priority, labels, assignees, milestone, deadline, parents, dependsOn, comments = [] } = task
  const texts = [...task.body, ...comments.map(({ text }) => text)].join('').replace(/\s+/g, '')
  return fingerprint(
    JSON.stringify([title, status, priority, labels, assignees, milestone, deadline, parents, dependsOn, texts]),
  )
}

export const hasTitle: Test = ({ title }, card) => title === card.title || unnumbered(slugFor(title)) === card.slug

export const hasCreationTime: Test = ({ created }, { stamp }) => stamp !== undefined && stampOfDate(created) === stamp

/** Ticks, markup and the order of lines do not count. */
export const hasText: Test = ({ task }, { card }) => {
  const letters = (text: string): string => text.toLowerCase().replace(/\[x\]|[^\p{L}\p{N}]/gu, '')
  const held = letters(card.document.text)
  return (task?.body ?? []).flatMap((part) => part?.split('\n') ?? []).every((line) => held.includes(letters(line)))
}

const isUnchanged: Test = ({ hash }, card) => hash !== undefined && hash === card.hash

const hasHeading: Test = ({ task }, { labels }) => task?.heading === undefined || labels.includes(task.heading)

/** Under another heading. A task that is open there, or says something else, may as well be a new one of those words. */
const hasMoved: Test = (one, card) =>
  hasTitle(one, card) && (isFinished(one.task?.status) || (card.card.active && hasText(one, card)))

/** Whether the id is enough. A tool with dates may give one out again, and a list counts from 1 under each heading. */
const hasSameId: Test = (one, card) => {
  const day = stampOfDate(one.created)?.slice(0, 10)
  if (day !== undefined) return card.stamp?.startsWith(day) ?? false
  return hasHeading(one, card) || !(one.task?.lacksId || /^\d+$/.test(one.id))
}

/** Pairs tasks with cards. A card serves one task, so the surest pairs are made first. */
export class Pairing<Task extends Identity> {
  readonly pairs = new Map<Task, EarlierCard>()
  readonly #taken = new Set<EarlierCard>()

  constructor(
    private readonly format: Format,
    private readonly tasks: readonly Task[],
  ) {}

  withinSource(cards: readonly EarlierCard[]): this {
    this.byId(cards, isUnchanged)
    this.byId(cards, (task, card) => task.title === card.title && hasCreationTime(task, card))
    this.byId(cards, (task, card) => task.title === card.title && hasHeading(task, card))
    // People number a list again when they add to it.
    if (this.format === 'checklist')
      this.#by(
        cards,
        ({ title }) => title,
        (task, card) => !task.task?.lacksId && hasHeading(task, card),
      )
    this.byId(cards, (task, card) => hasTitle(task, card) && hasHeading(task, card))
    return this.byId(cards, hasMoved).byId(cards, hasSameId)
  }

  byId(cards: readonly EarlierCard[], fits: Test): this {
    return this.#by(cards, ({ id }) => idKey(this.format, id), fits)
  }

  unpaired(cards: readonly EarlierCard[]): EarlierCard[] {
    return cards.filter((card) => !this.#taken.has(card))
  }

  #by(cards: readonly EarlierCard[], keyOf: (one: Identity) => string, fits: Test): this {
    const free = groupBy(this.unpaired(cards), keyOf)
    for (const task of free.size > 0 ? this.tasks : []) {
      const candidates = this.pairs.has(task) ? [] : (free.get(keyOf(task)) ?? [])
      const at = candidates.findIndex((one) => fits(task, one))
      const [card] = at < 0 ? [] : candidates.splice(at, 1)
      if (!card) continue
      this.#taken.add(card)
      this.pairs.set(task, card)
    }
    return this
  }
}

/** One line for each task whose card is behind it. */
export function changesSince(pairs: ReadonlyMap<WholeIdentity, EarlierCard>): string[] {
  return [...pairs].flatMap(([one, earlier]) => {
    const { id, title, task } = one
    const { stem, active } = earlier.card
    if (isUnchanged(one, earlier)) return []
    const name = task.lacksId ? quoted(title) : `${id} ${quoted(title)}`
    if (!hasTitle(one, earlier)) return `${name} is taken for ${stem}, which has that id and another title`
    if (isFinished(task.status))
      return active ? `${name} is ${task.status} in the source, and its card is open: ${stem}` : []
    if (earlier.hash !== undefined) return `${name} has changed in the source, and its card has not: ${stem}`
    return hasText(one, earlier) ? [] : `${name} has text in the source that its card lacks: ${stem}`
  })
}
