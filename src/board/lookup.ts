// From what someone wrote for a card to the stems that it can mean.

import { COLLECTIONS } from '../card/format.js'
import { cached, groupBy, partitionPoint, unique } from '../text/collect.js'
import { byCodeUnit, nearest } from '../text/words.js'
import type { Board } from './board.js'
import type { Card } from './card.js'
import { slugOf, stampOf, stemOf } from './names.js'

/** How many names on each side of a text's place in a sorted list are compared with it. */
const WINDOW = 20
const MAX_COMPARED_LENGTH = 200
const FEW_CARDS = 4

const ALREADY_FOLDED = /^[a-z0-9-]*$/

function fold(text: string): string {
  if (ALREADY_FOLDED.test(text)) return text
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .trim()
}

/** The name inside a wikilink, a markdown link, backticks or a path. */
function bareName(text: string): string {
  const inner = /^!?\[\[([^[\]|#]+)[^[\]]*\]\]$|^\[[^[\]]*\]\(<?([^<>#]+)[^<>]*>?\)$|^`([^`]+)`$/.exec(
    text.slice(0, 1000),
  )
  const path = (inner?.[1] ?? inner?.[2]?.replaceAll('%20', ' ') ?? inner?.[3] ?? text).trim()
  return stemOf(path.split(/[/\\]/).findLast(Boolean) ?? '')
}

/** Whether a text is no more than a name, so that a stem in its place loses nothing: no label, and no URL. */
export function isOnlyName(text: string): boolean {
  if (/[|#]|\]\(|:\/\//.test(text)) return false
  const folder = text
    .replace(/^[[`]+|[/\\]$/g, '')
    .split(/[/\\]/)
    .at(-2)
  return folder === undefined || ['.', '..', ...COLLECTIONS].includes(folder)
}

/** The stems that occur among other words. */
export function stemsIn(board: Board, text: string): string[] {
  return (text.match(/[\w-]+/g) ?? []).filter((word) => board.has(word))
}

function allStems(board: Board): string[] {
  return unique([...board.cards.map((card) => card.stem), ...board.archivedStems()])
}

/** Only the few stems that folding changes; the others are found under their own name. */
function byFoldedStem(board: Board): Map<string, string[]> {
  const unusual = board.once(allStems).filter((stem) => !ALREADY_FOLDED.test(stem))
  return groupBy(unusual, fold)
}

function byFoldedSlug(board: Board): Map<string, string[]> {
  return groupBy(board.once(allStems), (stem) => fold(slugOf(stem)))
}

/** The stems under each slug that was asked for, less the archived files that are not cards. */
const slugResults = (): Map<string, string[]> => new Map()

/** Callers share the result and must not change it, so that many cards with one slug cost one search. */
export function stemsWithSlug(board: Board, slug: string): string[] {
  return cached(board.once(slugResults), fold(slug), (folded) =>
    (board.once(byFoldedSlug).get(folded) ?? []).filter((stem) => board.has(stem)),
  )
}

/** The stems that a text spells in some other way: as a file name, a path, a wikilink or a slug. */
export function stemsMeantBy(board: Board, text: string): string[] {
  const name = bareName(text)
  if (board.has(name)) return [name]
  const folded = fold(name)
  const stems = unique([folded, ...(board.once(byFoldedStem).get(folded) ?? [])]).filter((stem) => board.has(stem))
  return stems.length > 0 ? stems : stemsWithSlug(board, name)
}

interface Order {
  readonly keyOf: (stem: string) => string
  readonly sorted: readonly (readonly [key: string, stem: string])[]
}

/** A typo leaves a name's stamp, the start of its slug or its end intact, so the name sorts near the right one in one order. */
function sortedOrders(board: Board): Order[] {
  const backwards = (stem: string): string => [...stem].reverse().join('')
  return [(stem: string) => stem, slugOf, backwards].map((keyOf) => ({
    keyOf,
    sorted: board
      .once(allStems)
      .map((stem) => [keyOf(stem), stem] as const)
      .sort(([a], [b]) => byCodeUnit(a, b)),
  }))
}

function neighbours({ keyOf, sorted }: Order, name: string): string[] {
  const key = keyOf(name)
  const index = partitionPoint(sorted, ([other]) => other < key)
  return sorted.slice(Math.max(0, index - WINDOW), index + WINDOW).map(([, stem]) => stem)
}

/** The stems that a text may be a typo or an abbreviation of, nearest first. Its cost does not grow with the board. */
export function stemsNear(board: Board, text: string, count: number): string[] {
  const name = fold(bareName(text)).slice(0, MAX_COMPARED_LENGTH).replace(/\s+/g, '-')
  const candidates = unique(board.once(sortedOrders).flatMap((order) => neighbours(order, name)))
  const byLabel = groupBy(candidates, slugOf(name) === name ? slugOf : (stem) => stem)
  const isNear = (label: string, edits: number): boolean => {
    const length = Math.max(slugOf(label).length, slugOf(name).length)
    const differsByWords = `-${label}-`.includes(`-${name}-`) || `-${name}-`.includes(`-${label}-`)
    return edits < length && edits <= (differsByWords ? length / 2 : Math.ceil(length / 4))
  }
  return nearest(name, byLabel.keys(), count, isNear)
    .flatMap((label) => byLabel.get(label) ?? [])
    .filter((stem) => board.has(stem))
    .slice(0, count)
}

function byStamp(board: Board): Map<string | undefined, string[]> {
  return groupBy(board.once(allStems), stampOf)
}

/**
 * The stems with a text's date and time, as after a change of title; nearest first. Where many cards were made in one
 * minute the stamp says little, so a stem also needs a word of the slug.
 */
export function stemsWithStamp(board: Board, text: string): string[] {
  const name = fold(bareName(text)).slice(0, MAX_COMPARED_LENGTH)
  const stamp = stampOf(`${name}-`)
  const stems = (stamp && board.once(byStamp).get(stamp)) || []
  if (stems.length > 2 * WINDOW) return []
  const words = slugOf(name).split('-')
  const isLikely = (stem: string): boolean =>
    board.has(stem) &&
    (stems.length <= FEW_CARDS ||
      slugOf(stem)
        .split('-')
        .some((word) => words.includes(word)))
  return nearest(name, stems, stems.length, isLikely)
}

/** The shortest name that means only this card: its slug, or else its stem. */
export function slugOrStem(board: Board, stem: string): string {
  return stemsWithSlug(board, slugOf(stem)).length === 1 ? slugOf(stem) : stem
}

const NOT_ASCII = /\P{ASCII}/u

function byComposedStem(board: Board): Map<string, string[]> {
  const stems = board.once(allStems).filter((stem) => NOT_ASCII.test(stem))
  return groupBy(stems, (stem) => stem.normalize())
}

/** The cards with this stem in any Unicode composition, archived ones last. They look alike, and a Mac holds only one. */
export function cardsNamedLike(board: Board, stem: string): readonly Card[] {
  if (!NOT_ASCII.test(stem)) return board.cardsWith(stem)
  const cards = (board.once(byComposedStem).get(stem.normalize()) ?? []).flatMap((form) => board.cardsWith(form))
  return cards.sort((a, b) => Number(a.place.archived) - Number(b.place.archived))
}

/** The same for a stem and for every text that `stemsMeantBy` takes to mean it. */
export function linkNameOf(text: string): string {
  return slugOf(fold(bareName(text)))
}
