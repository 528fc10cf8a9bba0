// `depends_on` and `parent_task` break in the same ways and are fixed alike.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { mayCreateCycle } from '../board/cycles.js'
import { type Link, linksOf, validLinksOf } from '../board/links.js'
import {
  isOnlyName,
  slugOrStem,
  stemsIn,
  stemsMeantBy,
  stemsNear,
  stemsWithSlug,
  stemsWithStamp,
} from '../board/lookup.js'
import { splitName, stemOf } from '../board/names.js'
import { COLLECTION_OF, type LinkKey } from '../card/format.js'
import type { Fix, Options } from '../engine/issue.js'
import { exactOptionKey } from '../engine/option-keys.js'
import type { Finding } from '../engine/rule.js'
import { cached, type Group, groupBy, unique } from '../text/collect.js'
import { quoted } from '../text/words.js'
import { editCard, keepingWords, relink } from './card-fix.js'
import { moveCardFix } from './relocation.js'

const MAX_GUESSES = 4

/** The entries under one key of a card that have the same text, which is not a stem. */
interface BrokenLink {
  readonly board: Board
  readonly card: Card
  readonly key: LinkKey
  readonly text: string
  readonly links: Group<Link>
  /** Whether the same list has this stem already. */
  readonly lists: (stem: string) => boolean
}

/** `effect` says what a broken link under this key does to the board. */
export function brokenLinks(board: Board, card: Card, key: LinkKey, effect: string): Finding[] {
  if (!card.active || validLinksOf(board, card, key)) return []
  const byText = groupBy(linksOf(board, card, key), (link) => link.text)

  return [...byText].flatMap(([text, links]): Finding | [] => {
    const { target, entry, field } = links[0]
    if (target === text) return []
    const lists = (stem: string): boolean =>
      key === 'depends_on' && (byText.get(stem)?.some((link) => link.field === field) ?? false)
    const broken = { board, card, key, text, links, lists }
    const problem = {
      subject: text,
      at: entry.span ?? field.inlineSpan,
      description: `${key} ${quoted(text)} ${reason(board, text, target)}; ${effect}.`,
    }
    return target ? { ...problem, fix: pointAt(broken, target) } : { ...problem, options: () => optionsFor(broken) }
  })
}

function reason(board: Board, text: string, target: string | undefined): string {
  if (target?.normalize() === text.normalize()) return 'differs from the stem of its card in Unicode composition'
  if (target) return `is not a stem, expected ${quoted(target)}`
  if (board.once(rootCardsByStem).has(text)) return 'names a card that is not in a collection'
  const count = stemsMeantBy(board, text).length
  return count > 1 ? `matches ${count} cards, expected the stem of one` : 'is not the stem of any card'
}

function rootCardsByStem(board: Board): Map<string, Card[]> {
  return groupBy(board.rootCards, (card) => card.stem)
}

function optionsFor(broken: BrokenLink): Options {
  const { board, card, key, text, links } = broken
  const misplaced = (board.once(rootCardsByStem).get(text) ?? []).filter((other) => other.frontmatter.meansCard)
  const remove = editCard(card, 'remove', `Remove it from ${key}`, () => relink(card, links, () => null))
  const saysMoreThan = (stem: string): boolean =>
    !isOnlyName(text) || (/\s/.test(text) && !stemsMeantBy(board, text).includes(stem))
  return [
    ...misplaced.map((other) => moveToCollection(board, other)),
    ...guesses(broken).map((stem) => keepingWords(pointAt(broken, stem), card, key, saysMoreThan(stem) ? [text] : [])),
    keepingWords(remove, card, key, [text]),
  ]
}

function pointAt({ board, card, links, lists }: BrokenLink, stem: string): Fix {
  const isListed = lists(stem)
  const title = isListed ? `Remove it, as ${stem} is listed already` : `Change it to ${stem}`
  const key = exactOptionKey('use', slugOrStem(board, stem))
  return editCard(card, key, title, () => relink(card, links, () => (isListed ? null : stem)))
}

/** One fix for each card outside the collections, however many links name it. */
const sharedMoves = (): Map<Card, Fix> => new Map()

function moveToCollection(board: Board, card: Card): Fix {
  const collection = COLLECTION_OF[card.type ?? 'one-shot']
  return cached(board.once(sharedMoves), card, () =>
    moveCardFix(board, card, collection, 'move-card', (path) => `Move that card to ${path}`),
  )
}

function guesses({ board, card, key, text }: BrokenLink): string[] {
  const withSlug = stemsWithSlug(board, splitName(stemOf(text)).rest)
  const sources = [
    stemsMeantBy(board, text),
    stemsIn(board, text),
    // A slug that recurs says less than the stamp does.
    withSlug.length === 1 ? withSlug : [],
    stemsWithStamp(board, text),
    withSlug,
    stemsNear(board, text, MAX_GUESSES),
  ]
  return unique(sources.flatMap((stems) => stems.slice(0, 2 * MAX_GUESSES)))
    .filter((stem) => !mayCreateCycle(board, key, card, stem))
    .slice(0, MAX_GUESSES)
}
