import { COLLECTIONS } from '../card/format.js'
import type { Config } from '../config/config.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { cached, groupBy } from '../text/collect.js'
import { folderOf, foldName, join, nameOf } from '../text/paths.js'
import { type Card, type CardState, type Place, readCard } from './card.js'
import { type History, NO_HISTORY } from './history.js'
import { type CopyName, collectionMeantBy, copyNamesOf, isMarkdown, stemOf } from './names.js'
import { CARD_PLACES } from './places.js'
import { isStrayCard, searchedFoldersIn } from './subfolders.js'

const ROOT: Place = { folder: '', archived: false }
const ARCHIVES: readonly Place[] = CARD_PLACES.filter(({ archived }) => archived)
const NO_CARDS: readonly Card[] = []
const MAY_BE_COPY: readonly CardState[] = ['ok', 'conflicted', 'wrapped']

/** The card that another is a copy of. */
export interface Original {
  readonly card: Card
  /** False where the copy's suffix is not known to be a sync tool's or a file manager's. */
  readonly isCertain: boolean
}

/** The card at a path in the archive, with no need for a board. */
export function archivedCardIn(snapshot: Snapshot, path: string): Card | undefined {
  const place = ARCHIVES.find(({ folder }) => folder === folderOf(path))
  const document = place && path.endsWith('.md') && kindOf(snapshot, path) === 'file' ? snapshot.read(path) : undefined
  return place && document && readCard(place, nameOf(path), path, document)
}

/** What each file of a snapshot is. The archive is only listed; a card there is read when something names it. */
export class Board {
  /** The cards in the collections, in the order of their paths. */
  readonly cards: Card[] = []
  /** The cards outside them: in the task root, in a folder whose name is a misspelled collection, or in a subfolder. */
  readonly rootCards: Card[] = []
  /** The paths of the markdown files in the root and the collections that are not cards. */
  readonly supportDocs: string[] = []
  readonly #byStem: ReadonlyMap<string, Card[]>
  /** Those that are not empty. */
  readonly #archives: readonly Place[]
  readonly #archived = new Map<string, Card | undefined>()
  #archivedStems: readonly string[] | undefined
  readonly #derived = new Map<unknown, unknown>()

  constructor(
    readonly snapshot: Snapshot,
    readonly config: Config,
    /** An ISO date, for the fixes that need one. */
    readonly today: string,
    readonly history: History = NO_HISTORY,
  ) {
    this.#archives = ARCHIVES.filter(({ folder }) => snapshot.list(folder).size > 0)
    this.#scan(ROOT, this.rootCards)
    for (const folder of this.#misspelledCollections()) this.#scan({ folder, archived: false }, this.rootCards)
    for (const place of CARD_PLACES) if (!place.archived) this.#scan(place, this.cards)
    this.#byStem = groupBy(this.cards, (card) => card.stem)
    const isCopy = (card: Card): boolean => this.originalOf(card) !== undefined && MAY_BE_COPY.includes(card.state)
    if (this.cards.some(isCopy)) {
      this.cards = this.cards.map((card) => (isCopy(card) ? card.asCopy() : card))
      this.#byStem = groupBy(this.cards, (card) => card.stem)
    }
    for (const collection of COLLECTIONS) this.#scanBelow(collection, new Set(), false)
  }

  get hasArchive(): boolean {
    return this.#archives.length > 0
  }

  archivedCardAt(path: string): Card | undefined {
    return this.cardsWith(stemOf(nameOf(path))).find((card) => card.place.archived && card.path === path)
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

  originalOf(copy: Card): Original | undefined {
    for (const { original, suffix } of copyNamesOf(copy.stem)) {
      const originals = this.cardsWith(original)
      const beside = originals.filter((card) => card.place === copy.place)
      const card = beside.find(({ name }) => name.endsWith('.md')) ?? beside[0] ?? originals[0]
      if (card && isCopyOf(copy, card, suffix)) return { card, isCertain: suffix !== 'other' }
    }
    return undefined
  }

  /** The stems of the archive's markdown files, unread: some may not be cards. */
  archivedStems(): readonly string[] {
    if (this.#archivedStems) return this.#archivedStems
    const stems: string[] = []
    for (const { folder } of this.#archives) {
      for (const [name, kind] of this.snapshot.list(folder))
        if (kind === 'file' && name.endsWith('.md')) stems.push(name.slice(0, -3))
    }
    this.#archivedStems = stems
    return stems
  }

  /** The result of `derive` for this board, computed once. */
  once<Result>(derive: (board: Board) => Result): Result {
    if (!this.#derived.has(derive)) this.#derived.set(derive, derive(this))
    return this.#derived.get(derive) as Result
  }

  #misspelledCollections(): string[] {
    const root = this.snapshot.list('')
    return [...root.keys()].sort().filter((name) => {
      const collection = root.get(name) === 'folder' && collectionMeantBy(name)
      // On a case-insensitive disk, `One-Shots` is the collection.
      return (
        collection &&
        !(foldName(name) === collection && !root.has(collection) && this.snapshot.list(collection).size > 0)
      )
    })
  }

  #scan(place: Place, cards: Card[]): void {
    const listing = this.snapshot.list(place.folder)
    for (const name of [...listing.keys()].sort()) {
      if (listing.get(name) !== 'file' || !isMarkdown(name)) continue
      const path = join(place.folder, name)
      const document = this.snapshot.read(path)
      const card = document && readCard(place, name, path, document)
      if (card) cards.push(card)
      else if (document && (place.collection || place === ROOT)) this.supportDocs.push(path)
    }
  }

  /** `stems` are those of the folder's own cards. */
  #scanBelow(parent: string, stems: ReadonlySet<string>, isInDocFolder: boolean): void {
    for (const folder of searchedFoldersIn(this.snapshot, parent, (name) => stems.has(name) || this.has(name))) {
      const belongsToDoc = isInDocFolder || kindOf(this.snapshot, `${folder}.md`) === 'file'
      const found: Card[] = []
      this.#scan({ folder, archived: false }, found)
      for (const card of found)
        if (isStrayCard(card, belongsToDoc) && !this.has(card.stem) && !this.config.ignores(card.path))
          this.rootCards.push(card)
      this.#scanBelow(folder, new Set(found.map((card) => card.stem)), belongsToDoc)
    }
  }

  #archivedCard(place: Place, stem: string): Card | undefined {
    const name = `${stem}.md`
    if (this.snapshot.list(place.folder).get(name) !== 'file') return undefined
    return cached(this.#archived, join(place.folder, name), (path) => archivedCardIn(this.snapshot, path))
  }
}

/** Any word can be a machine's name, and a copied file may start another task, so a card with such a suffix is a copy only if it has the original's title. */
function isCopyOf(copy: Card, original: Card, suffix: CopyName['suffix']): boolean {
  if (suffix === 'sync') return true
  const [title, originalTitle] = [copy, original].map(({ frontmatter }) => frontmatter.intendedValue('title'))
  return title === originalTitle && (title !== undefined || suffix === 'likely')
}
