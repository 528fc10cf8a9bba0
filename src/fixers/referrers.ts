// Who points at what. The indexes are built once a board, and only when a move is previewed or applied.

import { unescape as percentDecode } from 'node:querystring'
import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { type Link, linksIn } from '../board/links.js'
import { isMarkdown, stemOf } from '../board/names.js'
import { ARCHIVE, LINK_KEYS } from '../card/format.js'
import { mayHaveRelativeLink } from '../card/markup.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { append, type Group, unique } from '../text/collect.js'
import { join, nameOf } from '../text/paths.js'

const STEM_KEYS: readonly string[] = [...LINK_KEYS, 'child_tasks']

export interface Mention {
  readonly card: Card
  readonly link: Link
}

function mentionIndex(board: Board): Map<string, Group<Mention>> {
  const index = new Map<string, Group<Mention>>()
  const archived = board.archivedStems().flatMap((stem) => board.cardsWith(stem))
  for (const card of new Set([...board.rootCards, ...board.cards, ...archived])) {
    for (const field of card.frontmatter.fields.filter(({ name }) => STEM_KEYS.includes(name))) {
      for (const link of linksIn(board, card, field)) if (link.target) append(index, link.target, { card, link })
    }
  }
  return index
}

/** Every link to a stem, in archived cards too. */
export function mentionsOf(board: Board, stem: string): readonly Mention[] {
  return board.once(mentionIndex).get(stem) ?? []
}

const wordsIn = (text: string): string[] => text.normalize().match(/[\p{L}\p{N}-]+/gu) ?? []
const ANY_WORD = ''

/** Markdown files by the words in their link addresses, so that only those that may point at a name get parsed. */
function indexByLinkWord(board: Board, paths: Iterable<string>): Map<string, Group<string>> {
  const index = new Map<string, Group<string>>()
  for (const path of paths) {
    const text = board.snapshot.read(path)?.text
    if (!text || !mayHaveRelativeLink(text)) continue
    const addresses = text.match(/\][(:]\s*.*/g)?.join('\n') ?? ''
    for (const word of unique([ANY_WORD, ...wordsIn(percentDecode(addresses))])) append(index, word, path)
  }
  return index
}

function* markdownFilesIn(snapshot: Snapshot, folder: string, skipped?: string): Generator<string> {
  for (const [name, kind] of snapshot.list(folder)) {
    const path = join(folder, name)
    if (kind === 'file' && isMarkdown(name)) yield path
    else if (kind === 'folder' && path !== skipped && !name.startsWith('.') && name !== 'node_modules')
      yield* markdownFilesIn(snapshot, path)
  }
}

function currentIndex(board: Board): Map<string, Group<string>> {
  return indexByLinkWord(board, markdownFilesIn(board.snapshot, '', ARCHIVE))
}

function archiveIndex(board: Board): Map<string, Group<string>> {
  const hasArchive = kindOf(board.snapshot, ARCHIVE) === 'folder'
  return indexByLinkWord(board, hasArchive ? markdownFilesIn(board.snapshot, ARCHIVE) : [])
}

/** The files that may hold a link to this path or into it: any such link from outside has to spell its name. */
export function possibleReferrers(board: Board, path: string, searchArchive: boolean): string[] {
  const [longest = ANY_WORD] = wordsIn(stemOf(nameOf(path))).sort((a, b) => b.length - a.length)
  const indexes = searchArchive ? [currentIndex, archiveIndex] : [currentIndex]
  return indexes.flatMap((index) => board.once(index).get(longest) ?? [])
}
