import { COLLECTIONS, oneOf } from '../card/format.js'
import type { Fix } from '../engine/issue.js'
import { picksName, type ReservedNames } from '../fixers/naming.js'
import { type Edit, pathsOf } from '../snapshot/edits.js'
import { cached, partitionPoint } from '../text/collect.js'
import { folderOf, foldName, nameOf, selfAndAncestors } from '../text/paths.js'
import type { Span, Splice } from '../text/splice.js'

/** Fixes that were computed on one board and do not conflict. The rest wait for the next pass. */
export class Batch {
  /** Many issues may share one fix, whose edits are then computed once. */
  readonly #tried = new Set<Fix>()
  readonly #splices = new Map<string, SpliceSet>()
  /** Paths that are moved, moved to or written whole. */
  readonly #claimed = new Set<string>()
  /** Every path that is touched, and the folders above it. */
  readonly #touched = new Set<string>()
  /** The new names in collections: two cards must not take one stem, even in different folders. */
  readonly #names = new Set<string>()
  readonly #reserved: ReservedNames = { names: this.#names, lastNumbers: new Map() }

  /** Adds a fix, unless one of its edits conflicts. Returns it as it was added, which may be under a numbered name. */
  add(wanted: Fix): { title: string; edits: readonly Edit[] } | undefined {
    if (this.#tried.has(wanted)) return undefined
    this.#tried.add(wanted)
    const fix = picksName(wanted) ? wanted.avoiding(this.#reserved) : wanted
    const edits = fix.edits()
    if (edits.some((edit) => this.#conflictsWith(edit))) return undefined
    for (const edit of edits) {
      if (edit.kind === 'splice') cached(this.#splices, edit.path, () => new SpliceSet()).add(edit)
      if (edit.kind === 'move' && takesStem(edit)) this.#names.add(nameOf(edit.to))
      for (const path of pathsOf(edit).map(foldName)) {
        if (edit.kind !== 'splice') this.#claimed.add(path)
        for (const place of selfAndAncestors(path)) this.#touched.add(place)
      }
    }
    return { title: fix.title, edits }
  }

  #conflictsWith(edit: Edit): boolean {
    const paths = pathsOf(edit).map(foldName)
    if (paths.some((path) => [...selfAndAncestors(path)].some((place) => this.#claimed.has(place)))) return true
    if (edit.kind === 'splice') return this.#splices.get(edit.path)?.conflictsWith(edit) ?? false
    return paths.some((path) => this.#touched.has(path) || this.#names.has(nameOf(path)))
  }
}

function takesStem({ from, to }: { from: string; to: string }): boolean {
  return nameOf(from) !== nameOf(to) && oneOf(COLLECTIONS, nameOf(folderOf(to))) !== undefined
}

/** The splices of one file, which can be thousands in an index page. */
class SpliceSet {
  /** In order. They do not overlap, so their ends are in order too. */
  readonly #spans: Span[] = []
  readonly #additions = new Set<string>()

  add(splice: Splice): void {
    this.#spans.splice(this.#firstAfter(splice), 0, splice)
    this.#additions.add(additionOf(splice))
  }

  conflictsWith(splice: Splice): boolean {
    const next = this.#spans[this.#firstAfter(splice)]
    return (next !== undefined && next.start < splice.end) || this.#additions.has(additionOf(splice))
  }

  #firstAfter({ start }: Span): number {
    return partitionPoint(this.#spans, ({ end }) => end <= start)
  }
}

/** Insertions at one offset go together, unless they add the same key or the same text. */
function additionOf({ start, text }: Splice): string {
  return `${start} ${/^\s*[\w-]+:/.exec(text)?.[0] ?? text}`
}
