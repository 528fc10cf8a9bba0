// What links to what. The indexes are built once a board, and only when a move is previewed or applied.

import { unescape as percentDecode } from 'node:querystring'
import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { type Link, linksIn } from '../board/links.js'
import { isMarkdown, stemOf } from '../board/names.js'
import type { Document } from '../card/document.js'
import { ARCHIVE } from '../card/format.js'
import { LINK_KEYS } from '../card/known-fields.js'
import { mayHaveRelativeLink } from '../card/markup.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { append, type Group, unique } from '../text/collect.js'
import { join, nameOf, selfAndAncestors } from '../text/paths.js'
import { type RelativeLink, relativeLinksIn } from './relative-links.js'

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

/** A relative link, and the file that it is in. */
export interface Reference {
  readonly file: string
  readonly document: Document
  readonly link: RelativeLink
}

export function referencesIn(snapshot: Snapshot, file: string): Reference[] {
  const document = snapshot.read(file)
  return document?.editable ? relativeLinksIn(snapshot, file, document).map((link) => ({ file, document, link })) : []
}

const wordsIn = (text: string): string[] => text.normalize().match(/[\p{L}\p{N}-]+/gu) ?? []
const ANY_WORD = ''

/** Relative links by their targets. A link from outside a path has to spell its name, so few files need parsing. */
class ReferenceIndex {
  /** Files by the words in their link addresses. A word is removed once its files are parsed. */
  readonly #unsearched = new Map<string, Group<string>>()
  readonly #parsed = new Set<string>()
  readonly #byTarget = new Map<string, Group<Reference>>()

  constructor(
    private readonly snapshot: Snapshot,
    files: Iterable<string>,
  ) {
    for (const file of files) {
      const text = snapshot.read(file)?.text
      if (!text || !mayHaveRelativeLink(text)) continue
      const addresses = text.match(/\][(:]\s*.*/g)?.join('\n') ?? ''
      for (const word of unique([ANY_WORD, ...wordsIn(percentDecode(addresses))])) append(this.#unsearched, word, file)
    }
  }

  to(path: string): readonly Reference[] {
    const [longest = ANY_WORD] = wordsIn(stemOf(nameOf(path))).sort((a, b) => b.length - a.length)
    for (const file of this.#unsearched.get(longest) ?? []) this.#parse(file)
    this.#unsearched.delete(longest)
    return this.#byTarget.get(path) ?? []
  }

  #parse(file: string): void {
    if (this.#parsed.has(file)) return
    this.#parsed.add(file)
    for (const reference of referencesIn(this.snapshot, file))
      for (const target of selfAndAncestors(reference.link.path)) append(this.#byTarget, target, reference)
  }
}

function* markdownFilesIn(snapshot: Snapshot, folder: string, skipped?: string): Generator<string> {
  for (const [name, kind] of snapshot.list(folder)) {
    const path = join(folder, name)
    if (kind === 'file' && isMarkdown(name)) yield path
    else if (kind === 'folder' && path !== skipped && !name.startsWith('.') && name !== 'node_modules')
      yield* markdownFilesIn(snapshot, path)
  }
}

function outsideArchive({ snapshot }: Board): ReferenceIndex {
  return new ReferenceIndex(snapshot, markdownFilesIn(snapshot, '', ARCHIVE))
}

function insideArchive({ snapshot }: Board): ReferenceIndex {
  return new ReferenceIndex(snapshot, kindOf(snapshot, ARCHIVE) === 'folder' ? markdownFilesIn(snapshot, ARCHIVE) : [])
}

/** The relative links to a path, or into it, from outside it. */
export function referencesTo(board: Board, path: string, searchArchive: boolean): Reference[] {
  const indexes = searchArchive ? [outsideArchive, insideArchive] : [outsideArchive]
  return indexes.flatMap((index) => board.once(index).to(path))
}
