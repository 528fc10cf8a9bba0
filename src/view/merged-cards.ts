// The cards of a checkout with what every other place has changed. It merges as the merge driver does, and in memory.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { CARD_PLACES, cardAt, cardPathsOf, stemAt } from '../board/places.js'
import { Document } from '../card/document.js'
import { normalizedText, titleAndDate } from '../engine/renames.js'
import { type File, type Files, fileOf } from '../merge/files.js'
import { isSameCard, isSecondCopy } from '../merge/identity.js'
import { type PlacedCard, placeCards } from '../merge/place-cards.js'
import { mapThree, VERSIONS } from '../merge/three-way.js'
import { idOfCard, isUniqueId } from '../record/record.js'
import { kindOf } from '../snapshot/snapshot.js'
import { append, cached, type Group, groupBy } from '../text/collect.js'
import { type Version, withEarlierEdits, withRecordOf } from './own-edits.js'
import { mergeWithoutMarkers } from './settle.js'
import type { Place, Source } from './source.js'

/** A card that is not as this checkout's file has it. */
export interface MergedCard {
  readonly path: string
  readonly document: Document
  /** Where this checkout has it, if it does. */
  readonly ownPath: string | undefined
  /** As each place has it that has changed it. */
  readonly versions: readonly Version[]
}

/** What a merge can work with. */
export function isReadable(card: Card | undefined): card is Card {
  return card?.state === 'ok' && card.document.editable && card.frontmatter.readable && !!card.type && !!card.status
}

export class MergedCards {
  /** By path. A file of this checkout that is gone from there has none. */
  readonly changed = new Map<string, MergedCard | undefined>()
  /** The cards of this checkout that another place has deleted. */
  readonly deleted = new Map<string, Place>()
  readonly #indexes = new Map<unknown, Map<string | undefined, Group<Card>>>()
  readonly #pathsById = new Map<string | undefined, Group<string>>()

  constructor(
    private readonly own: Board,
    private readonly here: Place,
  ) {
    for (const card of own.cards) {
      const [first, other] = own.cardsWith(card.stem)
      if (card === first && isReadable(other) && isReadable(card) && isSecondCopy(card.document, other.document))
        this.#unite(card, other)
    }
  }

  add(source: Source): void {
    if (this.#fastForward(source)) return
    const base = filesOf(withoutSecondCopies(source.before))
    const theirs = filesOf(withoutSecondCopies(source.after))
    const versions = { base, theirs, ours: this.#counterparts(base, theirs) }
    const { cards } = placeCards(versions, { keeper: 'ours', sharedVersions: () => new Map() })
    // The links that a version has mean its own cards, which may have other stems now.
    const renames = mapThree(VERSIONS, (version) => renamesIn(cards, version))
    const results = cards.flatMap((placed) => {
      const documents = mapThree(VERSIONS, (version) => {
        const document = versions[version].get(placed[version] ?? '')?.read()
        return document && relinked(document, renames[version])
      })
      return placed.base || placed.theirs ? [{ placed, merged: this.#merge(placed, documents, source.place) }] : []
    })
    if (renames.ours.size > 0) this.#relink(renames.ours)
    for (const { placed, merged } of results) {
      if (placed.ours === undefined || merged === 'unchanged') continue
      if (!merged) this.deleted.set(stemAt(placed.ours), source.place)
      this.changed.set(placed.ours, undefined)
    }
    for (const { merged } of results) if (typeof merged === 'object') this.#set(merged)
  }

  /** Usually a place has only edited or moved cards that nobody else has touched, and there is nothing to merge. */
  #fastForward({ before, after, place }: Source): boolean {
    const paths = new Map(Array.from(after.keys(), (path) => [stemAt(path), path]))
    if (paths.size !== after.size || paths.size !== before.size) return false
    const steps = [...before].flatMap(([from, base]) => {
      const [ours, path = ''] = [this.#at(from), paths.get(stemAt(from))]
      const document = after.get(path)
      const isSame = document && [undefined, idIn(document)].includes(idIn(base))
      if (!isSame || ours?.document.text !== base.text || (path !== from && this.#at(path))) return []
      return { from, card: { ...ours, path, document, versions: [...ours.versions, { place, document }] } }
    })
    if (new Set(steps.map(({ card }) => card.path)).size < after.size) return false
    for (const { from, card } of steps) {
      if (from !== card.path) this.changed.set(from, undefined)
      this.#set(card)
    }
    return true
  }

  /** Nothing for a card that is deleted. */
  #merge(
    placed: PlacedCard,
    { base, ours, theirs }: Record<keyof typeof VERSIONS, Document | undefined>,
    place: Place,
  ): MergedCard | 'unchanged' | undefined {
    // A card that one side has deleted and the other has changed is kept.
    if (!theirs) return ours && base && isSameText(ours, base) ? undefined : 'unchanged'
    if (base && isSameText(theirs, base) && placed.base === placed.theirs) return 'unchanged'
    const earlier = placed.ours === undefined ? undefined : this.#at(placed.ours)
    const about = { ownPath: earlier?.ownPath, versions: [...(earlier?.versions ?? []), { place, document: theirs }] }
    if (!ours) return { ...about, path: placed.path, document: theirs }
    if (base && isSameText(ours, base)) return { ...about, path: placed.path, document: theirs }
    // This checkout's own damage is for its lint to report.
    if (!isReadable(cardAt(placed.ours ?? '', ours))) return 'unchanged'
    const file = earlier?.ownPath === undefined ? undefined : this.own.snapshot.read(earlier.ownPath)
    const within = [...(file ? [{ place: this.here, document: file }] : []), ...(earlier?.versions ?? [])]
    // Another place has a copy of a write, so this file may have had a record.
    const mayHaveLostRecord = !idIn(ours) && theirs.text.includes(' (copy)')
    const lost = mayHaveLostRecord ? this.own.history.lastVersion(stemAt(placed.path), 'uncommitted') : undefined
    const texts = {
      base: base?.text ?? '',
      ours: withEarlierEdits(withRecordOf(ours, lost?.document), within, theirs).text,
      theirs: withEarlierEdits(theirs, [{ place, document: theirs }], ours).text,
    }
    return { ...about, ...united(texts, placed.path, [placed.ours ?? '', placed.theirs ?? '']) }
  }

  /** This board's cards that may be among these: those of their stems, and those that may have been renamed. */
  #counterparts(base: Files, theirs: Files): Files {
    const withStem = (stem: string): MergedCard[] => cardPathsOf(stem).flatMap((path) => this.#at(path) ?? [])
    const cards = [...base, ...theirs].flatMap(([path, file]) => {
      const [stem, document] = [stemAt(path), file.read()]
      const named = withStem(stem)
      if (named.some((one) => one.document.text === document.text || isSameCard(one.document, document) !== false))
        return named
      for (let number = 2; named.length >= number - 1; number++) named.push(...withStem(`${stem}-${number}`))
      return [...named, ...this.#renamed(document, base.has(path))]
    })
    return new Map(cards.map(({ path, document }) => [path, fileOf(document)]))
  }

  /** Those with its id. An old card with none may have kept its title. */
  #renamed(document: Document, isOld: boolean): MergedCard[] {
    const keyOf = isUniqueId(idIn(document)) ? idIn : isOld ? titleIn : undefined
    if (!keyOf) return []
    const own = cached(this.#indexes, keyOf, () => groupBy(this.own.cards, (card) => keyOf(card.document)))
    const key = keyOf(document)
    const paths = key === undefined ? [] : (own.get(key)?.map(({ path }) => path) ?? [])
    // An earlier place may have renamed it.
    const moved =
      keyOf === idIn
        ? this.#pathsById.get(key)
        : [...this.changed.values()].flatMap((card) =>
            card && key !== undefined && titleIn(card.document) === key ? card.path : [],
          )
    return [...paths, ...(moved ?? [])].flatMap((path) => this.#at(path) ?? [])
  }

  #relink(renames: ReadonlyMap<string, string>): void {
    for (const path of new Set([...this.own.cards.map((card) => card.path), ...this.changed.keys()])) {
      const card = this.#at(path)
      const document = card && relinked(card.document, renames)
      if (card && document && document !== card.document) this.changed.set(path, { ...card, document })
    }
  }

  #at(path: string): MergedCard | undefined {
    if (this.changed.has(path)) return this.changed.get(path)
    const document = kindOf(this.own.snapshot, path) === 'file' ? this.own.snapshot.read(path) : undefined
    return document && { path, document, ownPath: path, versions: [] }
  }

  #set(card: MergedCard): void {
    this.changed.set(card.path, card)
    this.deleted.delete(stemAt(card.path))
    const id = idIn(card.document)
    if (id) append(this.#pathsById, id, card.path)
  }

  #unite(card: Card, other: Card): void {
    const merged = united({ base: '', ours: card.document.text, theirs: other.document.text }, card.path, [
      card.path,
      other.path,
    ])
    this.changed.set(card.path, undefined).set(other.path, undefined)
    this.#set({ ...merged, ownPath: card.path, versions: [] })
  }
}

/** Where the sides disagree on whether it is archived, its status decides. */
function united(
  texts: Record<keyof typeof VERSIONS, string>,
  wanted: string,
  paths: readonly string[],
): Pick<MergedCard, 'path' | 'document'> {
  const document = Document.fromText(mergeWithoutMarkers(texts, stemAt(wanted)))
  const card = cardAt(wanted, document)
  const isFinished = card?.status === 'done' || card?.status === 'cancelled'
  const mayMove = paths.some((path) => cardAt(path, document)?.place.archived === isFinished)
  const place = CARD_PLACES.find(
    (one) => mayMove && one.collection === card?.place.collection && one.archived === isFinished,
  )
  return { document, path: place ? `${place.folder}/${stemAt(wanted)}.md` : wanted }
}

/** git may have left a card in two folders there. */
function withoutSecondCopies(files: ReadonlyMap<string, Document>): ReadonlyMap<string, Document> {
  const result = new Map(files)
  for (const [path, document] of files) {
    const otherPath = cardPathsOf(stemAt(path)).find((one) => one !== path && result.has(one))
    const other = result.has(path) && otherPath !== undefined && result.get(otherPath)
    if (!other || !isSameCard(document, other)) continue
    const merged = united({ base: '', ours: document.text, theirs: other.text }, path, [path, otherPath])
    result.delete(path)
    result.delete(otherPath)
    result.set(merged.path, merged.document)
  }
  return result
}

const idIn = ({ frontmatter }: Document): string | undefined => frontmatter && idOfCard(frontmatter)
const titleIn = ({ frontmatter }: Document): string | undefined => frontmatter && titleAndDate(frontmatter)

function filesOf(documents: ReadonlyMap<string, Document>): Map<string, File> {
  return new Map(Array.from(documents, ([path, document]) => [path, fileOf(document)]))
}

function isSameText(one: Document, other: Document): boolean {
  return one.text === other.text || normalizedText(one.text) === normalizedText(other.text)
}

function renamesIn(cards: readonly PlacedCard[], version: keyof typeof VERSIONS): Map<string, string> {
  const stems = cards.map((card) => [stemAt(card[version] ?? card.path), stemAt(card.path)] as const)
  return new Map(stems.filter(([from, to]) => from !== to))
}

function relinked(document: Document, renames: ReadonlyMap<string, string>): Document {
  if (![...renames.keys()].some((stem) => document.text.includes(stem))) return document
  const stems = [...renames.keys()].map((stem) => stem.replace(/[^\w\s-]/g, '\\$&'))
  const link = new RegExp(`(?<![\\w-])(?:${stems.join('|')})(?![\\w-])`, 'g')
  return Document.fromText(document.text.replace(link, (stem) => renames.get(stem) ?? stem))
}
