// Which card of a changed board was which in its base. git's own detection cannot see untracked files.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { slugify, splitName, stampOf } from '../board/names.js'
import { ARCHIVE, COLLECTIONS, TRASH } from '../card/format.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { fieldsOfKind } from '../card/known-fields.js'
import { kindOf } from '../snapshot/snapshot.js'
import { groupBy } from '../text/collect.js'

const STEM_KEYS = fieldsOfKind('link', 'links')
const LINK_DESTINATION = /\]\(\s*(?:<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*)|\]:\s*(?:<[^<>\n]*>|\S+)/g

/** What a card keeps through a rename, surest first. */
const TRAITS: readonly ((card: Card) => string | undefined)[] = [
  (card) => card.stem,
  (card) => normalizedText(card.document.text),
  (card) => titleAndDate(card.frontmatter),
  (card) => stampOf(card.stem),
  (card) => slugify(splitName(card.stem).rest),
  textWithoutLinks,
  (card) => normalizedText(card.document.text.slice(card.frontmatter.bodyStart)),
]

/** Line endings are git's doing, not an edit. */
export function normalizedText(text: string): string {
  return text.replaceAll('\r\n', '\n').trim()
}

export function titleAndDate(frontmatter: Frontmatter): string | undefined {
  const title = frontmatter.intendedValue('title')
  return title && `${title}\n${frontmatter.intendedValue('created')}`
}

/** What stays the same in a card when it, or a file that it links to, is moved. */
export function textWithoutLinks({ frontmatter: { source, fields, bodyStart } }: Card): string {
  const kept = fields.filter(({ name }) => !STEM_KEYS.includes(name)).map(({ start, end }) => source.slice(start, end))
  return normalizedText(kept.join('') + source.slice(bodyStart).replace(LINK_DESTINATION, ']'))
}

/** Old path to new path, for the cards that were renamed or moved, and are still linted. */
export function renamesBetween(before: Board, after: Board): Map<string, string> {
  // The next card of a series often resembles the one that has just been archived.
  const isPutAway = ({ name }: Card): boolean =>
    [ARCHIVE, TRASH]
      .flatMap((folder) => COLLECTIONS.map((collection) => `${folder}/${collection}/${name}`))
      .some((path) => kindOf(after.snapshot, path) && !kindOf(before.snapshot, path))
  const removed = onlyIn(before, after).filter((card) => !isPutAway(card))
  return findRenames(removed, removed.length > 0 ? onlyIn(after, before) : [])
}

/** Pairs removed cards with added ones, and gives the new path for each old one. */
export function findRenames(removed: readonly Card[], added: readonly Card[]): Map<string, string> {
  const renames = new Map<string, string>()
  const [sources, targets] = [new Set(removed), new Set(added)]
  for (const traitOf of TRAITS) {
    if (sources.size === 0 || targets.size === 0) break
    const candidates = groupBy(targets, traitOf)
    for (const [trait, alike] of groupBy(sources, traitOf)) {
      for (const [index, from] of alike.entries()) {
        const to = trait ? candidates.get(trait)?.[index] : undefined
        if (!to) break
        renames.set(from.path, to.path)
        sources.delete(from)
        targets.delete(to)
      }
    }
  }
  return renames
}

function onlyIn(board: Board, other: Board): Card[] {
  const cardsOf = ({ rootCards, cards }: Board): Card[] => [...rootCards, ...cards]
  const paths = new Set(cardsOf(other).map((card) => card.path))
  return cardsOf(board).filter((card) => !paths.has(card.path))
}
