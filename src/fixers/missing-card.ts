// Ways to bring back the card that a broken link names.

import type { Board } from '../board/board.js'
import { type Card, readCard } from '../board/card.js'
import { formerCard } from '../board/history.js'
import { slugOf, stampOf } from '../board/names.js'
import { archiveOf } from '../board/places.js'
import { COLLECTION_OF, COLLECTIONS, TRASH } from '../card/format.js'
import type { Fix } from '../engine/issue.js'
import { normalizedText, titleAndDate } from '../engine/renames.js'
import { moveCardFix } from '../moves/relocation.js'
import { kindOf } from '../snapshot/snapshot.js'
import { cached, groupBy } from '../text/collect.js'
import { join } from '../text/paths.js'
import { restoreCard } from './restore-card.js'

export interface MissingCard {
  readonly fixes: readonly Fix[]
  /** The card on the board that it has become. Restoring it would put the task there twice. */
  readonly renamedTo?: string | undefined
}

/** One result for each stem, however many links name it. */
const results = (): Map<string, MissingCard> => new Map()

export function rootCardsByStem(board: Board): Map<string, Card[]> {
  return groupBy(board.rootCards, (card) => card.stem)
}

export function missingCard(board: Board, stem: string): MissingCard {
  return cached(board.once(results), stem, () => {
    const misplaced = (board.once(rootCardsByStem).get(stem) ?? []).filter((card) => card.frontmatter.meansCard)
    if (misplaced.length > 0) return { fixes: misplaced.map((card) => moveBack(board, card, 'move-card')) }
    const trashed = trashedCard(board, stem)
    const card = trashed ?? formerCard(board, stem, 'commits')
    if (!card) return { fixes: [] }
    const alike = traitsOf(card).flatMap((trait) => board.once(stemsByTrait).get(trait) ?? [])
    // A task that is made twice gets the same slug, or a numbered one.
    const renamedTo = alike.find((other) => seriesOf(other) !== seriesOf(stem))
    if (renamedTo) return { fixes: [], renamedTo }
    return { fixes: [trashed ? moveBack(board, card, 'restore') : restoreCard(board, card)] }
  })
}

function seriesOf(stem: string): string {
  return slugOf(stem).replace(/-\d+$/, '')
}

function moveBack(board: Board, card: Card, key: string): Fix {
  const collection = COLLECTION_OF[card.type ?? 'one-shot']
  return moveCardFix(
    board,
    card,
    collection,
    key,
    (path) => `Move that card from ${card.place.folder || 'the task root'} to ${path}`,
  )
}

function trashedCard({ snapshot }: Board, stem: string): Card | undefined {
  const name = `${stem}.md`
  const folders = [TRASH, ...COLLECTIONS.flatMap((one) => [join(TRASH, one), join(TRASH, archiveOf(one))])]
  const folder = folders.find((one) => snapshot.list(one).get(name) === 'file')
  const document = folder && kindOf(snapshot, TRASH) === 'folder' ? snapshot.read(join(folder, name)) : undefined
  if (!folder || !document?.frontmatter?.meansCard) return undefined
  return readCard({ folder, archived: false }, name, join(folder, name), document)
}

/** What a renamed card keeps, and no two cards share by chance. A stamp alone is shared by all that were made in a minute. */
function traitsOf({ stem, frontmatter }: Card): string[] {
  const stamp = stampOf(stem)
  const title = titleAndDate(frontmatter)
  const body = normalizedText(frontmatter.source.slice(frontmatter.bodyStart))
  return [...(title ? [`${title}\n${body}`] : []), ...(stamp && title ? [`${stamp}\n${title}`] : [])]
}

function stemsByTrait(board: Board): Map<string, string> {
  return new Map(board.cards.flatMap((card) => traitsOf(card).map((trait) => [trait, card.stem] as const)))
}
