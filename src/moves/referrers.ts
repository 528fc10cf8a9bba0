// What links to what. The indexes are built once a board, and only when a move is previewed or applied.

import { unescape as percentDecode } from 'node:querystring'
import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { type Link, linksIn } from '../board/links.js'
import { isMarkdown, stemOf } from '../board/names.js'
import { LINK_KEYS } from '../card/known-fields.js'
import { mayHaveRelativeLink } from '../card/markup.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { append, type Group, unique } from '../text/collect.js'
import { join, nameOf, selfAndAncestors } from '../text/paths.js'
import { replace, type Splice } from '../text/splice.js'
import { artifactLinesIn, artifactPathsIn } from './artifact-paths.js'
import { mayExist, relativeLinksIn, resolveFrom, rewriteHref } from './relative-links.js'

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

/** A relative link or a path in `artifacts`, and the file that it is in. */
export interface Reference {
  readonly file: string
  /** What it points at. */
  readonly path: string
  /** What it needs, if anything, once its file is at `from` and what it points at is at `target`. */
  follow(from: string, target: string): Splice | undefined
}

export function referencesIn(snapshot: Snapshot, file: string): Reference[] {
  const document = snapshot.read(file)
  if (!document?.editable) return []
  // A link to nothing may be prose, such as `[Update]: shipped`.
  const links = relativeLinksIn(snapshot, file, document).filter((link) => mayExist(snapshot, link))
  return [
    ...links.map(
      (link): Reference => ({
        file,
        path: link.path,
        follow: (from, target) =>
          resolveFrom(from, link).normalize() === target.normalize()
            ? undefined
            : replace(link.destination, rewriteHref(document, link, from, target)),
      }),
    ),
    ...artifactPathsIn(snapshot, file, document).map(
      (artifact): Reference => ({
        file,
        path: artifact.path,
        follow(from, target) {
          const text = artifact.spell(from, target)
          return text === document.text.slice(artifact.start, artifact.end) ? undefined : replace(artifact, text)
        },
      }),
    ),
  ]
}

const wordsIn = (text: string): string[] => text.normalize().match(/[\p{L}\p{N}-]+/gu) ?? []
const ANY_WORD = ''

/** References by their targets. One from outside a path has to spell its name, so few files need parsing. */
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
      const text = snapshot.read(file)?.text ?? ''
      const links = mayHaveRelativeLink(text) ? (text.match(/\][(:]\s*.*/g) ?? []) : []
      const addresses = [...links, artifactLinesIn(text)].join('\n')
      if (addresses === '') continue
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
      for (const target of selfAndAncestors(reference.path)) append(this.#byTarget, target, reference)
  }
}

function markdownFilesIn(snapshot: Snapshot, folder: string, files: string[] = []): string[] {
  for (const [name, kind] of snapshot.list(folder)) {
    if (kind === 'file' && isMarkdown(name)) files.push(join(folder, name))
    else if (kind === 'folder' && !name.startsWith('.') && name !== 'node_modules')
      markdownFilesIn(snapshot, join(folder, name), files)
  }
  return files
}

/** It reads the whole archive: any file there may have been given a link since the last move. */
function referenceIndex({ snapshot }: Board): ReferenceIndex {
  return new ReferenceIndex(snapshot, markdownFilesIn(snapshot, ''))
}

/** The references to a path, or into it, from outside it. */
export function referencesTo(board: Board, path: string): readonly Reference[] {
  return board.once(referenceIndex).to(path)
}
