// What git has put in the wrong place, as far as the cards' records show it. It needs no history, so every lint does it.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { mayBeDropped } from '../record/compact.js'
import { type Line, parseLine, valueIn } from '../record/line.js'
import { idOfCard, idOfStem, isUniqueId, recordedLines, recordOf } from '../record/record.js'
import { type Group, groupBy } from '../text/collect.js'
import { isSecondCopy, unnumbered } from './identity.js'
import type { Misplaced } from './misplaced.js'

export function findMisplacedWrites(board: Board, cards: readonly Card[] = board.cards): Misplaced[] {
  return cards
    .map((card) => (card.state === 'ok' ? (secondCopy(board, card) ?? strayWrites(board, card)) : undefined))
    .filter((found) => found !== undefined)
}

/** Whether each line of its record, if it has one, names the card that has this stem. */
export function hasOnlyOwnWrites({ frontmatter, stem }: Card): boolean {
  const id = idOfCard(frontmatter)
  return !id || (id.startsWith(idOfStem(stem)) && recordedLines(frontmatter).every((text) => text.startsWith(id)))
}

/** Each side had the card in another folder, and git took them for two files. */
function secondCopy(board: Board, card: Card): Misplaced | undefined {
  const copies = board.cardsWith(card.stem)
  const moved = copies[copies.indexOf(card) + 1] ?? renumberedCopy(board, card)
  if (moved?.state !== 'ok' || !isSecondCopy(card.document, moved.document)) return undefined
  return { kind: 'copy', card, moved, texts: { base: '', ours: card.document.text, theirs: moved.document.text } }
}

/** Of two cards with one stem, each side has given another the number. A copy that starts a new card has a new title. */
function renumberedCopy(board: Board, card: Card): Card | undefined {
  if (unnumbered(card.stem) === undefined && !board.has(`${card.stem}-2`)) return undefined
  const id = idOfCard(card.frontmatter)
  if (!isUniqueId(id)) return undefined
  const isCopy = (other: Card): boolean =>
    other.state === 'ok' &&
    idOfCard(other.frontmatter) === id &&
    recordOf(other.frontmatter).valueOf('title') === recordOf(card.frontmatter).valueOf('title') &&
    (other.place.archived ? other.stem !== card.stem : other.stem < card.stem)
  for (const stem of [card.stem, unnumbered(card.stem) ?? []].flat()) {
    if (!id.startsWith(idOfStem(stem))) continue
    const stems = [stem]
    while (board.has(`${stem}-${stems.length + 1}`)) stems.push(`${stem}-${stems.length + 1}`)
    return stems.flatMap((one) => (one === card.stem ? [] : board.cardsWith(one))).find(isCopy)
  }
  return undefined
}

function strayWrites(board: Board, card: Card): Misplaced | undefined {
  if (hasOnlyOwnWrites(card)) return undefined

  const groups = [
    ...groupBy(
      recordedLines(card.frontmatter).flatMap((text) => parseLine(text) ?? []),
      (line) => line.card,
    ),
  ]
  const title = recordOf(card.frontmatter).valueOf('title')
  // A renamed card has another stem than its id says, and a copy that starts a new card has another title too.
  const isOwn = ([one, lines]: [string, Line[]]): boolean =>
    one.startsWith(idOfStem(card.stem)) || lines.some((line) => valueIn(line, 'title') === title)
  const hasOwn = groups.some(isOwn)
  for (const [index, [other, lines]] of groups.entries()) {
    if (isOwn([other, lines])) continue
    const owner = ownerOf(board, other, card)
    const record = owner && recordOf(owner.frontmatter)
    const isMissing = (line: Line): boolean => !!record && !record.has(line) && !mayBeDropped(line, record.lines)
    if (hasOwn || index > 0 || lines.some((line) => line.by !== undefined && isMissing(line)))
      return { kind: 'writes', card, lines, owner }
  }
  return undefined
}

const stemsById = (board: Board): Map<string, Group<string>> =>
  groupBy([...board.cards.map(({ stem }) => stem), ...board.archivedStems()], idOfStem)

/** The card that has this id, or would get it at its first write. */
export function ownerOf(board: Board, id: string, other: Card): Card | undefined {
  const named = board.once(stemsById).get(id.slice(0, idOfStem('').length)) ?? []
  const fits = (card: Card): boolean =>
    card.stem !== other.stem && card.state === 'ok' && (recordOf(card.frontmatter).id ?? idOfStem(card.stem)) === id
  return named.flatMap((stem) => board.cardsWith(stem)).find(fits)
}
