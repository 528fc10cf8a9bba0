// The edits that keep links working when files move.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { isMarkdown } from '../board/names.js'
import { TRASH } from '../card/format.js'
import { type Edit, Refusal, spliceEdits } from '../snapshot/edits.js'
import { walk } from '../snapshot/snapshot.js'
import { groupBy, unique } from '../text/collect.js'
import { isWithin, selfAndAncestors } from '../text/paths.js'
import { mentionsOf, referencesIn, referencesTo } from './referrers.js'
import { relink } from './relink.js'

type PathMap = ReadonlyMap<string, string>

export interface StemChange {
  readonly to: string
  /** The cards whose links change, if not all. */
  readonly appliesTo?: (card: Card) => boolean
}

export interface Renames {
  readonly moves: PathMap
  /** Where links to a path should lead, if not to where it moves. */
  readonly redirects: PathMap
  readonly stems: ReadonlyMap<string, StemChange>
}

function follow(map: PathMap, path: string): string {
  for (const place of selfAndAncestors(path)) {
    const to = map.get(place)
    if (to !== undefined) return to + path.slice(place.length)
  }
  return path
}

export function linkEdits(board: Board, changes: Renames): Edit[] {
  // Files that go to the trash are not edited.
  const isKept = (path: string): boolean => !isWithin(follow(changes.moves, path), TRASH)
  const edits = [...stemEdits(board, changes.stems), ...referenceEdits(board, changes)]
  return edits.filter((edit) => edit.kind !== 'splice' || isKept(edit.path))
}

function stemEdits(board: Board, stems: Renames['stems']): Edit[] {
  const mentions = [...stems].flatMap(([stem, { appliesTo }]) =>
    mentionsOf(board, stem).filter(({ card }) => appliesTo?.(card) ?? true),
  )
  return [...groupBy(mentions, (mention) => mention.card)].flatMap(([card, inCard]) => {
    if (!card.document.editable || card.frontmatter !== card.document.frontmatter) {
      if (card.place.archived || !card.place.collection) return []
      throw new Refusal(`${card.path} links to this card and cannot be edited; fix its own issue first`)
    }
    const links = inCard.map((mention) => mention.link)
    return spliceEdits(
      card.path,
      relink(card, links, (link) => stems.get(link.target ?? '')?.to ?? link.text),
    )
  })
}

function referenceEdits(board: Board, { moves, redirects }: Renames): Edit[] {
  const { snapshot } = board
  const targets = new Map([...moves, ...redirects])
  const moved = new Set(
    [...moves.keys()].flatMap((from) => [from, ...Array.from(walk(snapshot, from), ([path]) => path)]),
  )
  const outgoing = [...moved].filter(isMarkdown).flatMap((file) => referencesIn(snapshot, file))
  const incoming = unique([...targets.keys()].flatMap((path) => referencesTo(board, path)))

  return [...outgoing, ...incoming.filter(({ file }) => !moved.has(file))].flatMap((reference) => {
    const { file, path } = reference
    return spliceEdits(file, reference.follow(follow(moves, file), follow(targets, path)) ?? [])
  })
}
