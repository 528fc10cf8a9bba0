// The paths in a card's `artifacts`. People write them from the card, the task root, the repository or the disk's root,
// alone or inside a remark, and each keeps its form when it follows a move.

import { posix } from 'node:path'
import { stampOf } from '../board/names.js'
import type { Document } from '../card/document.js'
import { ARCHIVE, COLLECTIONS, TRASH } from '../card/format.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { folderOf, isWithin } from '../text/paths.js'
import type { Span } from '../text/splice.js'
import { relativePathOf } from './relative-links.js'

export interface ArtifactPath extends Span {
  /** What it points at, relative to the task root. */
  readonly path: string
  /** How to write it, for a card at `from` and a file at `target`. */
  spell(from: string, target: string): string
}

type Reading = Omit<ArtifactPath, keyof Span>

const ITEM = /[^\s"'[\],-][^"'[\],\r\n]*/g
const WORD = /[^\s()<>`]+/g
/** What may follow a path: a fragment, a line number, or the end of a sentence. */
const AFTER_PATH = /(?:#.*|(?::\d+(?:-\d+)?){1,2}\.?|\/?[.;:]?)$/
const URL = /^(?!file:)[a-z][a-z0-9+.-]+:/i
const IN_COLLECTION = new RegExp(`(?<=^|/)(?:(?:${ARCHIVE}|\\${TRASH})/)*(?:${COLLECTIONS.join('|')})/.`)
const IN_TASKS = /(?<=(?:^|\/)tasks\/)./

/** The lines that may hold such a path. Far cheaper than reading the fields. */
export function artifactLinesIn(text: string): string {
  return /^["']?artifacts["']? *:(?! \[\]).*(?:\r?\n(?![a-z]|---).*)*/im.exec(text)?.[0] ?? ''
}

export function artifactPathsIn(snapshot: Snapshot, file: string, { frontmatter }: Document): ArtifactPath[] {
  const field = frontmatter?.meansCard ? frontmatter.field('artifacts') : undefined
  const pathAt = (written: string, start: number): ArtifactPath[] => {
    const text = written.replace(AFTER_PATH, '')
    const reading = readPath(snapshot, file, text)
    return reading ? [{ ...reading, start, end: start + text.length }] : []
  }
  if (!field) return []
  return [...field.written.matchAll(ITEM)].flatMap(({ 0: item, index }) => {
    const start = field.valueStart + index
    // A file's name may have spaces.
    const whole = pathAt(item.trimEnd(), start).filter(({ path }) => kindOf(snapshot, path))
    return whole.length > 0 ? whole : [...item.matchAll(WORD)].flatMap((word) => pathAt(word[0], start + word.index))
  })
}

function readPath(snapshot: Snapshot, file: string, text: string): Reading | undefined {
  // A bare `README.md` is more likely the repository's, and a bare stem names a card.
  if (URL.test(text) || !(text.includes('/') || (stampOf(text) && text.includes('.')))) return undefined
  const dot = text.startsWith('./') ? './' : ''
  const rest = text.slice(dot.length)
  const besideCard = posix.join(folderOf(file), rest)
  const isBesideCard = !text.startsWith('/') && (kindOf(snapshot, besideCard) || isWithin(besideCard, '..'))
  if (isBesideCard || (stampOf(rest) && !kindOf(snapshot, rest))) {
    const spell = (from: string, target: string): string => {
      if (posix.join(folderOf(from), rest) === target) return text
      const relative = relativePathOf(target, from)
      return relative.startsWith('.') ? relative : dot + relative
    }
    return { path: besideCard, spell }
  }
  if (text.startsWith('../')) return undefined
  const at = (IN_COLLECTION.exec(text) ?? IN_TASKS.exec(text))?.index ?? (kindOf(snapshot, rest) && dot.length)
  return at === undefined ? undefined : { path: text.slice(at), spell: (_, target) => text.slice(0, at) + target }
}
