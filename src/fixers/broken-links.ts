// `depends_on` and `parent_task` break in the same ways and are mended alike.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { mayCreateCycle } from '../board/cycles.js'
import { linksIn, linksOf, validLinksOf } from '../board/links.js'
import { stemsIn, stemsMeantBy, stemsNear, stemsWithSlug } from '../board/lookup.js'
import { slugOf, splitName, stemOf } from '../board/names.js'
import { COLLECTION_OF, type LinkKey } from '../card/format.js'
import type { Fix } from '../engine/issue.js'
import { optionKey } from '../engine/option-keys.js'
import type { Finding } from '../engine/rule.js'
import { groupBy, unique } from '../text/collect.js'
import { quoted } from '../text/words.js'
import { editCard, relink } from './card-fix.js'
import { moveCardFix } from './relocation.js'

const MAX_GUESSES = 4

/** `effect` says what a broken link under this key does to the board. */
export function brokenLinks(board: Board, card: Card, key: LinkKey, effect: string): Finding[] {
  if (!card.active || validLinksOf(board, card, key)) return []
  const broken = linksOf(board, card, key).filter((link) => link.target !== link.text)

  return Array.from(
    groupBy(broken, (link) => link.text),
    ([text, links]): Finding => {
      const { target, entry, field } = links[0]
      const pointAt = (stem: string): Fix =>
        key === 'depends_on' && linksIn(board, card, field).some((link) => link.text === stem)
          ? editCard(card, 'remove-duplicate', `Remove it, as ${stem} is listed already`, () =>
              relink(card, links, () => null),
            )
          : editCard(card, useKey(board, stem), `Change it to ${stem}`, () => relink(card, links, () => stem))
      const problem = {
        subject: text,
        at: entry.span ?? field.inlineSpan,
        description: `${key} names ${quoted(text)}, which ${whyBroken(board, text, target)}, so ${effect}.`,
      }
      if (target) return { ...problem, fix: pointAt(target) }
      return {
        ...problem,
        options: () => [
          ...board.rootCards
            .filter((other) => other.stem === text && other.frontmatter.meansCard)
            .map((other) => moveIn(board, other)),
          ...guesses(board, card, key, text).map(pointAt),
          editCard(card, 'remove', `Remove it from ${key}`, () => relink(card, links, () => null)),
        ],
      }
    },
  )
}

/** The slug, where that names no other card. */
function useKey(board: Board, stem: string): string {
  return optionKey('use', stemsWithSlug(board, slugOf(stem)).length === 1 ? slugOf(stem) : stem)
}

function moveIn(board: Board, card: Card): Fix {
  return moveCardFix(
    board,
    card,
    COLLECTION_OF[card.type ?? 'one-shot'],
    'move-card',
    (path) => `Move that card to ${path}`,
  )
}

function whyBroken(board: Board, text: string, target: string | undefined): string {
  if (target?.normalize() === text.normalize()) return "differs from a card's stem in how its accents are encoded"
  if (target?.toLowerCase() === text.toLowerCase()) return "differs from a card's stem in letter case"
  if (target) return 'is not the bare, whole stem of the card that it means'
  if (board.rootCards.some((card) => card.stem === text)) return 'lies in the task root and not in a collection'
  return stemsMeantBy(board, text).length > 1 ? 'could mean several cards' : "is not a card's stem"
}

function guesses(board: Board, card: Card, key: LinkKey, text: string): string[] {
  const stems = unique([
    ...stemsMeantBy(board, text),
    ...stemsIn(board, text),
    ...stemsWithSlug(board, splitName(stemOf(text)).rest),
    ...stemsNear(board, text, MAX_GUESSES),
  ])
  return stems.slice(0, MAX_GUESSES).filter((stem) => !mayCreateCycle(board, key, card, stem))
}
