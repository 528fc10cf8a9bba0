// The one board: this checkout's cards merged with every other place's. Every command and front end reads this.

import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { stemAt } from '../board/places.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { valueIn } from '../record/line.js'
import { COMMIT } from '../record/parts.js'
import { recordOf } from '../record/record.js'
import { withChanges } from '../snapshot/snapshot.js'
import { type MergedCard, MergedCards } from './merged-cards.js'
import { withLatestEdits } from './own-edits.js'
import type { Parallel, Place } from './source.js'
import { hasWork, workOf } from './work.js'

/** What is true of a card because of another place. */
export interface Elsewhere {
  /** Where it is worked on, where it was finished, or else where it was made. */
  readonly place: Place
  /** The work on a `claimed` or `finished` card is there, and not merged here. */
  readonly kind: 'claimed' | 'finished' | 'new'
}

export interface OneBoard {
  readonly board: Board
  /** This checkout's files alone. It is `board` where no other place has changed a card. */
  readonly own: Board
  readonly parallel: Parallel
  /** By stem, the cards that another place has changed or made. */
  readonly merged: ReadonlyMap<string, MergedCard>
  /** By stem, the cards of this checkout that another place has deleted. */
  readonly deleted: ReadonlyMap<string, Place>
}

export function oneBoard(own: Board, parallel: Parallel): OneBoard {
  const cards = new MergedCards(own, parallel.here)
  for (const source of withLatestEdits(parallel.sources)) cards.add(source)
  const { changed, deleted } = cards
  const files = new Map(Array.from(changed, ([path, card]) => [path, card?.document]))
  const board = files.size === 0 ? own : new Board(withChanges(own.snapshot, files), own.config, own.today)
  const merged = new Map([...changed.values()].flatMap((card) => (card ? [[stemAt(card.path), card]] : [])))
  return { board, own, parallel, merged, deleted }
}

/** This checkout's file of a card on the board. */
export function ownCardOf({ own, merged, board }: OneBoard, card: Card): Card | undefined {
  const one = merged.get(card.stem)
  const path = one?.path === card.path ? one.ownPath : card.path
  if (board === own || path === undefined) return board === own ? card : undefined
  return [...own.cardsWith(stemAt(path)), ...own.rootCards].find((other) => other.path === path)
}

export function elsewhereOf(view: OneBoard, card: Card): Elsewhere | undefined {
  const { versions = [], path } = view.merged.get(card.stem) ?? {}
  if (path !== card.path || !versions[0]) return undefined
  const own = ownCardOf(view, card)
  const work = workOf(card)
  const isIn = (frontmatter: Frontmatter | undefined): boolean => !!work && !!frontmatter && hasWork(frontmatter, work)
  const having = versions.filter(({ document }) => isIn(document.frontmatter))
  // During a rebase, this very branch has the commits that are yet to be picked.
  // A place with no commit here, such as another clone's, only has the same name.
  const isThisBranch = ({ branch, tip }: Place): boolean => !!branch && !!tip && branch === view.parallel.here.branch
  const isHere = isIn(own?.frontmatter) || having.some(({ place }) => isThisBranch(place))
  const there = isHere ? [] : having
  // A branch that was made from the holder's has the work too.
  const { place } = there.find((one) => one.place.name === work?.holder) ?? there[0] ?? {}
  // An agent often commits its code, and only then hands in. A merge then brings the work without that write.
  const isMerged = (): boolean => {
    if (!place || !work?.claim || !own || !recordOf(own.frontmatter).hasOriginal(work.claim)) return false
    const commit = work.line && valueIn(work.line, COMMIT)
    if (commit && /^[\da-f]+$/.test(commit) && !view.parallel.lacksFilesOf(commit)) return true
    return !!place.isUncommitted && !view.parallel.hasUnmergedFiles(place.name)
  }
  if (place && (card.active || !isMerged())) return { place, kind: card.active ? 'claimed' : 'finished' }
  return own ? undefined : { place: versions[0].place, kind: 'new' }
}

/** An agent's own follow-ups are not handed to others before they are merged. */
export function isForEveryone({ merged }: OneBoard, card: Card): boolean {
  const one = merged.get(card.stem)
  return !one || one.ownPath !== undefined || one.versions.some(({ place }) => place.isMain)
}
