// An id holds only within its source. This tells which earlier cards came from the source that is being read.

import type { Board } from '../board/board.js'
import { groupBy } from '../text/collect.js'
import { plural } from '../text/words.js'
import { oneLine } from './card-text.js'
import { type EarlierCard, earlierCards } from './earlier-cards.js'
import { fingerprint } from './fingerprint.lazy.js'
import { type Format, idKey } from './formats.js'
import { hasCreationTime, hasText, hasTitle, type Identity, Pairing } from './same-task.js'

export interface NamedSource {
  readonly format: Format
  /** None for stdin. */
  readonly name: string | undefined
}

export interface Naming {
  /** The user's name for the source. It settles which cards are its own. */
  readonly chosen?: string | undefined
  /** Whether an earlier source is still at its path, and so has not moved. */
  readonly isThere: (name: string) => boolean
}

export interface Recognition<Task> {
  /** For the new cards. */
  readonly name: string
  readonly matches: ReadonlyMap<Task, EarlierCard>
  /** The cards that a link may mean, though their tasks are not among these. */
  readonly others: readonly EarlierCard[]
  readonly warnings: readonly string[]
}

/** How the cards of another name compare with the tasks. */
type Likeness = 'same' | 'twin' | 'different' | 'unrelated'

export function recognise<Task extends Identity>(
  board: Board,
  source: NamedSource,
  tasks: readonly Task[],
  { chosen, isThere }: Naming,
): Recognition<Task> {
  const { format } = source
  const name = chosen === undefined ? source.name && oneLine(source.name) : oneLine(chosen)
  const earlier = board.once(earlierCards).filter((card) => card.format === format)
  const groups = groupBy(
    format === 'checklist' ? inTodaysTerms(earlier, tasks, name) : earlier,
    (one) => one.sourceName,
  )
  const own: EarlierCard[] = name === undefined ? [] : (groups.get(name) ?? [])
  const sources = [own]
  const loose: EarlierCard[][] = []
  const linkable: EarlierCard[][] = []
  const warnings: string[] = []
  let adopted = name
  for (const [other, cards] of chosen === undefined ? groups : []) {
    if (cards === own) continue
    const areTwo = name !== undefined && other !== undefined && (isThere(other) || format === 'github')
    const likeness = likenessOf(format, tasks, cards, areTwo)
    if (likeness === 'same') {
      sources.push(cards)
      adopted ??= other
      if (name !== undefined && own.length === 0 && (other !== undefined || format === 'checklist'))
        warnings.push(
          `${name} is taken for ${other ?? 'a list that was imported from another path'}, as it has the same tasks; if it is another source, name it with --source-name`,
        )
    } else if (likeness === 'twin' && own.length === 0) {
      warnings.push(
        `${name} is kept apart from ${other}, which has ${plural(cards.length, 'card')} much like its tasks; if they are one source, undo and add --source-name ${other}`,
      )
    } else if (likeness === 'unrelated' && (name === undefined || other === undefined)) linkable.push(cards)
    // The cards of 0.3.0 may be of several sources, and a list that moved long ago has few of its items left.
    if (likeness === 'different' && !areTwo && (other === undefined || own.length > 0)) loose.push(cards)
  }
  const pairing = new Pairing(format, tasks)
    .withinSource(sources.flat())
    .byId(loose.flat(), (task, card) => hasTitle(task, card) && isSameByItself(format, task, card))
  return {
    name: adopted ?? `stdin:${fingerprint(tasks.map(({ id, title }) => id + title).join('\n'))}`,
    matches: pairing.pairs,
    others: pairing.unpaired([...sources, ...linkable].flat()),
    warnings,
  }
}

/**
 * They are the same where most of the ids that both have name the same task. Two sources that are both there may come
 * from one template, so only the times at which their tasks were made can show that one is a copy.
 */
function likenessOf(
  format: Format,
  tasks: readonly Identity[],
  cards: readonly EarlierCard[],
  areTwo: boolean,
): Likeness {
  const count = (fits: (task: Identity, card: EarlierCard) => boolean): number =>
    new Pairing(format, tasks).byId(cards, fits).pairs.size
  const ids = new Set(cards.map(({ id }) => idKey(format, id)))
  if (!tasks.some(({ id }) => ids.has(idKey(format, id)))) return 'unrelated'
  // Items with no ids share one only if they share their words, so all of the shorter list counts.
  const shared = format === 'checklist' ? Math.min(tasks.length, cards.length) : count(() => true)
  const isMost = (part: number): boolean => part > shared / 2
  if (isMost(count((task, card) => hasTitle(task, card) && hasCreationTime(task, card)))) return 'same'
  if (!isMost(count(hasTitle))) return 'different'
  return areTwo ? 'twin' : 'same'
}

function isSameByItself(format: Format, task: Identity, card: EarlierCard): boolean {
  if (task.created !== undefined) return hasCreationTime(task, card)
  return hasText(task, card) && (card.sourceName === undefined ? format !== 'checklist' : card.card.active)
}

/**
 * 0.3.0 left an item's id and marks in its title, and made its id of that and the file's path. Where no card has such an
 * id the file may have moved, and only the titles tell.
 */
function inTodaysTerms(
  cards: readonly EarlierCard[],
  tasks: readonly Identity[],
  name: string | undefined,
): EarlierCard[] {
  const byId = new Map(tasks.map((one) => [one.task?.formerly?.id, one]))
  const byTitle = groupBy(tasks, ({ task }) => task?.formerly?.title)
  const isInPlace = name !== undefined && cards.some(({ id }) => byId.has(id))
  return cards.map((card) => {
    if (card.sourceName !== undefined) return card
    const task = isInPlace ? byId.get(card.id) : (byId.get(card.id) ?? byTitle.get(card.title)?.shift())
    return task ? { ...card, id: task.id, title: task.title, sourceName: isInPlace ? name : undefined } : card
  })
}
