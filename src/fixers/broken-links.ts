// `depends_on` and `parent_task` break in the same ways and are fixed alike.

import { distance } from 'fastest-levenshtein'
import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { mayCreateCycle } from '../board/cycles.js'
import { formerCard } from '../board/history.js'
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
import { slugOf, splitName, stampOf, stemOf } from '../board/names.js'
import type { LinkKey } from '../card/format.js'
import type { Fix, Options } from '../engine/issue.js'
import { exactOptionKey } from '../engine/option-keys.js'
import type { Finding } from '../engine/rule.js'
import { relink } from '../moves/relink.js'
import { isAway } from '../record/append.js'
import { type Group, groupBy, unique } from '../text/collect.js'
import { quoted } from '../text/words.js'
import { editCard, keepingWords } from './card-fix.js'
import { missingCard, rootCardsByStem } from './missing-card.js'

const MAX_GUESSES = 4
const MAX_RANKED = 20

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
    // Its card is on a branch that this one has not merged, unless it has been here and is gone.
    if (target === text || (isAway(card.frontmatter, text) && !formerCard(board, text, 'uncommitted'))) return []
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

/** The card itself comes first, if it can be had. A guess with little for it comes after removing the link, which keeps its text. */
function optionsFor(broken: BrokenLink): Options {
  const { board, card, key, text, links } = broken
  const isStem = stemsMeantBy(board, text).length === 0 && !/[/\\]/.test(text)
  const { fixes = [], renamedTo } = isStem ? missingCard(board, text) : {}
  const remove = editCard(card, 'remove', `Remove it from ${key}`, () => relink(card, links, () => null))
  const saysMoreThan = (stem: string): boolean =>
    !isOnlyName(text) || (/\s/.test(text) && !stemsMeantBy(board, text).includes(stem))
  const use = (stem: string): Fix => keepingWords(pointAt(broken, stem), card, key, saysMoreThan(stem) ? [text] : [])
  const stems = guesses(broken, renamedTo)
  const likely = stems.filter((stem) => stem === renamedTo || (fixes.length === 0 && isLikely(board, text, stem)))
  const options = [
    ...fixes,
    ...likely.map(use),
    keepingWords(remove, card, key, [text]),
    ...stems.filter((stem) => !likely.includes(stem)).map(use),
  ]
  return options as [Fix, ...Fix[]]
}

/** A stem names one card in full. Another is the same card only if its slug is nearly the same, and not one of a series. */
function isLikely(board: Board, text: string, stem: string): boolean {
  const written = stemOf(text).toLowerCase()
  if (!stampOf(written) || stemsMeantBy(board, text).includes(stem) || stemsIn(board, text).includes(stem)) return true
  const [slug, other] = [slugOf(written), slugOf(stem)]
  if (slug === other) return stemsWithSlug(board, slug).length === 1
  const withoutNumbers = (name: string): string => name.replace(/\d+|(?<=^|-)[a-z](?=-|$)/g, '').replace(/-+$/, '')
  if (withoutNumbers(slug) === withoutNumbers(other)) return false
  const isTypo = distance(slug.slice(0, 200), other) <= Math.min(2, slug.length / 4)
  return isTypo || other.startsWith(slug) || slug.startsWith(`${other}-`)
}

function pointAt({ board, card, links, lists }: BrokenLink, stem: string): Fix {
  const isListed = lists(stem)
  const title = isListed ? `Remove it, as ${stem} is listed already` : `Change it to ${stem}`
  const key = exactOptionKey('use', slugOrStem(board, stem))
  return editCard(card, key, title, () => relink(card, links, () => (isListed ? null : stem)))
}

function guesses({ board, card, key, text }: BrokenLink, renamedTo: string | undefined): string[] {
  const withSlug = stemsWithSlug(board, splitName(stemOf(text)).rest)
  const sources = [
    renamedTo ? [renamedTo] : [],
    likeliestFirst(board, stemsMeantBy(board, text)),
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

/** Of the cards with one slug, a link most likely means one that is still active, or else the latest. */
function likeliestFirst(board: Board, stems: readonly string[]): readonly string[] {
  const active = stems.slice(-MAX_RANKED).filter((stem) => board.cardsWith(stem)[0]?.active)
  return active.length < Math.min(stems.length, MAX_RANKED)
    ? [...active.slice(0, MAX_GUESSES), ...stems.slice(-MAX_GUESSES).reverse()]
    : stems
}
