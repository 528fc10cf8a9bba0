// A server that meets the same files again keeps its snapshot, and with it all that it has worked out from them.

import type { Document } from '../card/document.js'
import { cached } from '../text/collect.js'
import type { Listing, Snapshot } from './snapshot.js'

/** A snapshot, and all that it has answered. */
export class ObservedSnapshot {
  readonly snapshot: Snapshot
  readonly #listings = new Map<string, Listing>()
  readonly #documents = new Map<string, Document | undefined>()
  /** An index answers for files that were not read here. */
  #usedIndex = false

  constructor(inner: Snapshot) {
    this.snapshot = {
      ...inner,
      list: (folder) => cached(this.#listings, folder, inner.list),
      read: (path) => cached(this.#documents, path, inner.read),
      linkNames: (folder, name) => {
        const names = inner.linkNames?.(folder, name)
        this.#usedIndex ||= names !== undefined
        return names
      },
    }
  }

  /** Whether `later` gives each of those answers too. A file must be the very same `Document`. */
  isStill(later: Snapshot): boolean {
    if (this.#usedIndex || later.isLeftOut || this.snapshot.isLeftOut) return false
    for (const [folder, listing] of this.#listings) if (!isSameListing(listing, later.list(folder))) return false
    for (const [path, document] of this.#documents) if (later.read(path) !== document) return false
    return true
  }
}

function isSameListing(one: Listing, other: Listing): boolean {
  for (const [name, kind] of one) if (other.get(name) !== kind) return false
  return one.size === other.size
}
