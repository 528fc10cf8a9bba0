import { type Edit, pathsOf } from '../snapshot/edits.js'
import { append, type Group } from '../text/collect.js'
import { foldName, nameOf, selfAndAncestors } from '../text/paths.js'
import { overlap, type Splice } from '../text/splice.js'

/** Fixes that were worked out on one board and do not get in each other's way. The rest wait for the next pass. */
export class Batch {
  readonly #splices = new Map<string, Group<Splice>>()
  /** Paths that are moved, moved to or written whole. */
  readonly #claimed = new Set<string>()
  /** Every path that is touched, and the folders above it. */
  readonly #touched = new Set<string>()
  /** The names that moves end in: two cards must not take one stem, even in different folders. */
  readonly #names = new Set<string>()

  /** Takes a fix's edits if all of them fit. */
  admit(edits: readonly Edit[]): boolean {
    if (!edits.every((edit) => this.#fits(edit))) return false
    for (const edit of edits) {
      if (edit.kind === 'splice') append(this.#splices, edit.path, edit)
      if (edit.kind === 'move' && nameOf(edit.from) !== nameOf(edit.to)) this.#names.add(nameOf(edit.to))
      for (const path of pathsOf(edit).map(foldName)) {
        if (edit.kind !== 'splice') this.#claimed.add(path)
        for (const place of selfAndAncestors(path)) this.#touched.add(place)
      }
    }
    return true
  }

  #fits(edit: Edit): boolean {
    const paths = pathsOf(edit).map(foldName)
    if (paths.some((path) => [...selfAndAncestors(path)].some((place) => this.#claimed.has(place)))) return false
    if (edit.kind === 'splice') return !this.#splices.get(edit.path)?.some((other) => clash(edit, other))
    return !paths.some((path) => this.#touched.has(path) || this.#names.has(nameOf(path)))
  }
}

/** Insertions at one place go together, unless they add the same key. */
function clash(a: Splice, b: Splice): boolean {
  return overlap(a, b) || (a.start === b.start && a.text.split(':', 1)[0] === b.text.split(':', 1)[0])
}
