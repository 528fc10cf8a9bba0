import { ARCHIVE, COLLECTIONS, type Collection } from '../card/format.js'
import type { Config } from '../config/config.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { cached, groupBy } from '../text/collect.js'
import { join } from '../text/paths.js'
import { type Card, type Place, readCard } from './card.js'
import { isMarkdown, originalStemOf } from './names.js'

const ROOT: Place = { folder: '', archived: false }
const NO_CARDS: readonly Card[] = []

export function archiveOf(collection: Collection): string {
  return join(ARCHIVE, collection)
}

/** What each file of a snapshot is. The archive is only listed; a card there is read when something names it. */
export class Board {
  /** The cards in the collections, in the order of their paths. */
  readonly cards: Card[] = []
  readonly rootCards: Card[] = []
  /** The paths of the markdown files beside them that are not cards. */
  readonly supportDocs: string[] = []
  readonly #byStem: ReadonlyMap<string, Card[]>
  /** Those that hold anything. */
  readonly #archives: readonly Place[]
  readonly #archived = new Map<string, Card | undefined>()
  readonly #derived = new Map<unknown, unknown>()

  constructor(
    readonly snapshot: Snapshot,
    readonly config: Config,
    /** An ISO date, for the fixes that have to make one up. */
    readonly today: string,
  ) {
    const archives = COLLECTIONS.map((collection) => ({ folder: archiveOf(collection), collection, archived: true }))
    this.#archives = archives.filter(({ folder }) => snapshot.list(folder).size > 0)
    this.#scan(ROOT, this.rootCards)
    for (const collection of COLLECTIONS) this.#scan({ folder: collection, collection, archived: false }, this.cards)
    this.#byStem = groupBy(this.cards, (card) => card.stem)
    for (const card of this.cards) {
      if ((card.state === 'ok' || card.state === 'conflicted') && this.originalOf(card)) card.state = 'sync-copy'
    }
  }

  /** The cards that a link to this stem names: those in the collections, then those in the archive. */
  cardsWith(stem: string): readonly Card[] {
    let cards = this.#byStem.get(stem) ?? NO_CARDS
    for (const place of this.#archives) {
      const card = this.#archivedCard(place, stem)
      if (card) cards = [...cards, card]
    }
    return cards
  }

  has(stem: string): boolean {
    return this.#byStem.has(stem) || this.cardsWith(stem).length > 0
  }

  /** The card that this one is a sync tool's copy of. */
  originalOf(copy: Card): Card | undefined {
    const stem = originalStemOf(copy.stem)
    const originals = stem === undefined ? NO_CARDS : this.cardsWith(stem)
    const beside = originals.filter((card) => card.place === copy.place)
    return beside.find((card) => card.name.endsWith('.md')) ?? beside[0] ?? originals[0]
  }

  /** The stems of the archive's markdown files, unread: some may not be cards. */
  archivedStems(): string[] {
    const stems: string[] = []
    for (const { folder } of this.#archives) {
      for (const [name, kind] of this.snapshot.list(folder))
        if (kind === 'file' && name.endsWith('.md')) stems.push(name.slice(0, -3))
    }
    return stems
  }

  /** What `derive` makes of this board, worked out once. */
  once<Result>(derive: (board: Board) => Result): Result {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this))
    return this.#derived.get(derive) as Result
  }

  #scan(place: Place, cards: Card[]): void {
    const listing = this.snapshot.list(place.folder)
    for (const name of [...listing.keys()].sort()) {
      if (listing.get(name) !== 'file' || !isMarkdown(name)) continue
      const path = join(place.folder, name)
      const document = this.snapshot.read(path)
      const card = document && readCard(place, name, path, document)
      if (card) cards.push(card)
      else if (document) this.supportDocs.push(path)
    }
  }

  #archivedCard(place: Place, stem: string): Card | undefined {
    const name = `${stem}.md`
    if (this.snapshot.list(place.folder).get(name) !== 'file') return undefined
    return cached(this.#archived, join(place.folder, name), (path) => {
      const document = this.snapshot.read(path)
      return document && readCard(place, name, path, document)
    })
  }
}
