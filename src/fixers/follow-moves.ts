// The edits that keep links working when files move.

import type { Board } from '../board/board.js'
import { isMarkdown } from '../board/names.js'
import { TRASH } from '../card/format.js'
import { type Edit, Refusal, spliceEdits } from '../snapshot/edits.js'
import { walk } from '../snapshot/snapshot.js'
import { groupBy } from '../text/collect.js'
import { isWithin, selfAndAncestors } from '../text/paths.js'
import { replace } from '../text/splice.js'
import { relink } from './card-fix.js'
import { mentionsOf, possibleReferrers } from './referrers.js'
import { mayLeadSomewhere, relativeLinksIn, resolveFrom, rewriteHref } from './relative-links.js'

type PathMap = ReadonlyMap<string, string>

export interface Renames {
  readonly moves: PathMap
  /** Where links to a path should lead, if not to where it moves. */
  readonly redirects: PathMap
  readonly stems: PathMap
}

function follow(map: PathMap, path: string): string {
  for (const place of selfAndAncestors(path)) {
    const to = map.get(place)
    if (to !== undefined) return to + path.slice(place.length)
  }
  return path
}

export function linkEdits(board: Board, changes: Renames, searchArchive: boolean): Edit[] {
  // What goes to the trash stays as it was.
  const isKept = (path: string): boolean => !isWithin(follow(changes.moves, path), TRASH)
  const edits = [...stemEdits(board, changes.stems), ...relativeLinkEdits(board, changes, searchArchive)]
  return edits.filter((edit) => edit.kind !== 'splice' || isKept(edit.path))
}

function stemEdits(board: Board, stems: PathMap): Edit[] {
  const mentions = [...stems.keys()].flatMap((stem) => mentionsOf(board, stem))
  return [...groupBy(mentions, (mention) => mention.card)].flatMap(([card, inCard]) => {
    if (!card.document.editable || card.frontmatter !== card.document.frontmatter) {
      if (card.place.archived || !card.place.collection) return []
      throw new Refusal(`${card.path} links to this card and cannot be edited; fix its own issue first`)
    }
    const links = inCard.map((mention) => mention.link)
    return spliceEdits(
      card.path,
      relink(card, links, (link) => stems.get(link.target ?? '') ?? link.text),
    )
  })
}

function relativeLinkEdits(board: Board, { moves, redirects }: Renames, searchArchive: boolean): Edit[] {
  const targets = new Map([...moves, ...redirects])
  const moved = [...moves.keys()].flatMap((from) => [from, ...Array.from(walk(board.snapshot, from), ([path]) => path)])
  const referrers = [...targets.keys()].flatMap((path) => possibleReferrers(board, path, searchArchive))

  return [...new Set([...moved.filter(isMarkdown), ...referrers])].flatMap((path) => {
    const document = board.snapshot.read(path)
    if (!document?.editable) return []
    const from = follow(moves, path)
    const splices = relativeLinksIn(board.snapshot, path, document).flatMap((link) => {
      // What leads nowhere may be prose, such as `[Update]: shipped`.
      if (!mayLeadSomewhere(board.snapshot, link)) return []
      const target = follow(targets, link.path)
      if (resolveFrom(from, link).normalize() === target.normalize()) return []
      return replace(link.destination, rewriteHref(document, link, from, target))
    })
    return spliceEdits(path, splices)
  })
}
