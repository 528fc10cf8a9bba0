// What became of the base's cards that the board no longer has.

import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { isMarkdown } from '../board/names.js'
import type { Document } from '../card/document.js'
import { COLLECTIONS, oneOf, RESERVED_FOLDERS, TERMINAL_STATUSES, TRASH } from '../card/format.js'
import { kindOf, type Snapshot, snapshotOf, walk } from '../snapshot/snapshot.js'
import { append, type Group } from '../text/collect.js'
import { isWithin, join, nameOf } from '../text/paths.js'
import { type Report, withIssuesOf } from './check-board.js'
import { findRenames, normalizedText, titleAndDate } from './renames.js'
import type { LostCard, Rule } from './rule.js'

export interface Departures {
  readonly lost: readonly LostCard[]
  /** The paths of the cards that have no file any more, not even in the archive or the trash. */
  readonly deleted: readonly string[]
}

/** The folders to which a card is moved on purpose. */
const OFF_BOARD = RESERVED_FOLDERS.filter((folder) => !COLLECTIONS.some((collection) => collection === folder))
const EXTENSION = /(?:\.md)?(?:\.[^.]*)?$/

/** A merge is not blamed for what one of its parents did. */
export function findDepartures(head: Board, bases: readonly Snapshot[]): Departures {
  const gone = bases.map((base) => goneFrom(base, head))
  const found = bases.map((base, index) => departuresFrom(base, gone[index] as Board, head))
  const hadItAlready = ({ card, path }: LostCard): boolean =>
    bases.some((base, index) => (path === card.path ? isNoCardIn(gone[index] as Board, path) : kindOf(base, path)))
  const lost = found.flatMap((departures) => departures.lost).filter((one) => !hadItAlready(one))
  return {
    lost: [...new Map(lost.toReversed().map((one) => [one.path, one])).values()].reverse(),
    deleted: found[0]?.deleted.filter((path) => bases.every((base) => kindOf(base, path))) ?? [],
  }
}

/** The report, with the issues that `rule` finds on the lost cards first, in place of any guess about them. */
export function withLostIssues(report: Report, lost: readonly LostCard[], rule: Rule): Report {
  return withIssuesOf(
    report,
    rule,
    lost.map((one) => [one.path, { board: report.board, lost: one }]),
  )
}

/** A board of only those files of the base's collections that are not on the board now, so that no others are read. */
function goneFrom(base: Snapshot, { cards, config, today }: Board): Board {
  const entries = COLLECTIONS.flatMap((collection) => {
    const listing = new Map(base.list(collection))
    for (const card of cards) if (card.place.folder === collection && card.onBoard) listing.delete(card.name)
    return Array.from(listing, ([name, kind]) => [join(collection, name), kind] as const)
  })
  return new Board(
    snapshotOf(entries, (path) => base.read(path)),
    config,
    today,
  )
}

function departuresFrom(base: Snapshot, gone: Board, board: Board): Departures {
  const lost: LostCard[] = []
  const missing: Card[] = []
  if (!gone.cards.some(isDeclared)) return { lost, deleted: [] }
  const { snapshot } = board
  const cards = [...board.rootCards, ...board.cards].filter(isDeclared)
  const cardsNow = new Map(cards.map((card) => [card.path, card]))
  // One that is still a card where it was needs no search of the tree.
  const isInPlace = (card: Card): boolean => cardsNow.has(card.path)
  const stems = new Set(gone.cards.map((card) => card.stem))
  const added = gone.cards.every(isInPlace) ? new Map<string, string[]>() : addedFiles(base, snapshot, stems)
  const isAccountedFor = (card: Card, path: string): boolean => {
    const now = cardsNow.get(path)
    // A card that is off the board has a live issue that says why. In the task root that issue would block
    // nothing, and in a subfolder it may not, nor know the card's name.
    if (now && now.state !== 'in-root' && now.state !== 'in-subfolder') return !isCutShort(card, now)
    if (isEmptied(path, snapshot.read(path)) && !isWithin(path, TRASH)) return false
    return isOffBoard(path) || (path !== card.path && isFinished(snapshot.read(path)))
  }

  for (const card of gone.cards.filter(isDeclared)) {
    const stays = kindOf(snapshot, card.path) === 'file' || kindOf(snapshot, card.path) === 'other'
    // Another card may well have this one's title, so that counts only where the file is gone.
    const traits = traitsOf(card.stem, card.document).slice(0, stays ? 2 : undefined)
    const paths = [...(stays ? [card.path] : []), ...traits.flatMap((trait) => added.get(trait) ?? [])]
    const [path] = paths
    if (path === undefined) missing.push(card)
    else if (card.active && !paths.some((one) => isAccountedFor(card, one))) lost.push({ card, path, base })
  }
  const newCards = cards.filter((card) => !kindOf(base, card.path))
  const renames = findRenames(missing, newCards)
  return { lost, deleted: missing.map((card) => card.path).filter((path) => !renames.has(path)) }
}

/** The paths of the added files that may be cards from elsewhere, by each of their traits. */
function addedFiles(base: Snapshot, head: Snapshot, stems: ReadonlySet<string>): Map<string, Group<string>> {
  const byTrait = new Map<string, Group<string>>()
  const isSearched = (name: string): boolean => name === TRASH || (!name.startsWith('.') && name !== 'node_modules')
  for (const [path, kind] of walk(head, '', isSearched)) {
    const name = nameOf(path)
    const stem = name.replace(EXTENSION, '')
    if (kind !== 'file' || kindOf(base, path) || !(stems.has(stem) || isMarkdown(name) || name.endsWith('.txt')))
      continue
    const document = head.read(path)
    // A picture or a note that only shares a deleted card's name is not that card.
    if (document && (document.frontmatter?.meansCard || isOffBoard(path) || isEmptied(path, document)))
      for (const trait of traitsOf(stem, document)) append(byTrait, trait, path)
  }
  return byTrait
}

function traitsOf(stem: string, { text, frontmatter }: Document): string[] {
  const title = frontmatter && titleAndDate(frontmatter)
  return [`stem ${stem}`, `text ${normalizedText(text)}`, ...(title ? [`title ${title}`] : [])]
}

/** Closing the frontmatter of what is left would end in a clean board without the rest of the card. */
function isCutShort(before: Card, now: Card): boolean {
  const [whole, part] = [before, now].map(({ document }) => document.text.replaceAll('\r\n', '\n')) as [string, string]
  return before.onBoard && !now.onBoard && whole.startsWith(part) && /\w/.test(whole.slice(part.length))
}

function isEmptied(path: string, document: Document | undefined): boolean {
  return isMarkdown(path) && document?.text.trim() === ''
}

function isFinished(document: Document | undefined): boolean {
  return oneOf(TERMINAL_STATUSES, document?.frontmatter?.intendedValue('status')) !== undefined
}

/** Not a file that only looks like a card. */
function isDeclared(card: Card): boolean {
  return card.state !== 'undeclared'
}

function isNoCardIn({ snapshot, cards }: Board, path: string): boolean {
  return kindOf(snapshot, path) !== undefined && !cards.some((card) => card.path === path && isDeclared(card))
}

function isOffBoard(path: string): boolean {
  return OFF_BOARD.some((folder) => path.startsWith(`${folder}/`))
}
