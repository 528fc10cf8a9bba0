// git's merge driver for cards. git pairs files by similarity, so it first makes sure that the three are one card.

import { readFileSync, writeFileSync } from 'node:fs'
import { CARD_FOLDERS, stemAt } from '../board/places.js'
import type { Side } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import { ARCHIVE, oneOf, TERMINAL_STATUSES } from '../card/format.js'
import { CardHistory } from '../io/git/card-history.js'
import { type Checkout, checkoutAt } from '../io/git/checkout.js'
import { AHEAD_VARIABLE, mergeAhead } from '../io/git/merge-ahead.js'
import { incomingCommit } from '../io/git/merging.js'
import { readBlobs } from '../io/git/objects.js'
import { gitStatus, gitText } from '../io/git/run.js'
import { bestEffort } from '../io/write/entries.js'
import { mergeableFrontmatter, mergeCard, withMarkers } from '../merge/card.js'
import { hasFirstStem, isSameCard, otherCardLabel, TWO_CARDS, traitsOf, wasRenumbered } from '../merge/identity.js'
import { hunksOf, type Merged, mapThree, opposite, SIDES, type Three } from '../merge/three-way.js'
import { folderOf, nameOf } from '../text/paths.js'

/** `git merge-file` exits with one of these. */
const CONFLICT_COUNTS = Array.from({ length: 128 }, (_, count) => count)

export interface DriverResult {
  readonly isClean: boolean
  /** Why git has to stop, where that is not a conflict within the card. */
  readonly warning?: string
}

/** `files` are git's temporary ones, and the result replaces ours. `path` is where git will put it, from the top. */
export function driveMerge(files: Three<string>, markerSize: number, path: string): DriverResult {
  const documents = mapThree(files, (file) => Document.fromBytes(readFileSync(file)))
  const isCard = mapThree(documents, (one) => one.editable && (one.frontmatter?.meansCard ?? false))
  const write = (merged: Merged, warning?: string): DriverResult => {
    writeFileSync(files.ours, withMarkers(merged, markerSize))
    return { isClean: hunksOf(merged).length === 0 && warning === undefined, warning }
  }
  const texts = mapThree(documents, ({ text }) => text)
  const checkout = checkoutAt(process.cwd())
  const place = checkout && new Pairing(checkout, path, files, documents)

  const needsHistory = !isOneCard(documents, path) && isCard.base && SIDES.every((side) => documents[side].editable)
  const stray = needsHistory ? place?.otherCard() : undefined
  if (stray) {
    const warning = `git takes ${stray.stem} for ${stemAt(path)}, which is another card`
    return write([{ ...texts, labels: otherCardLabel(stray.side, stray.stem) }], warning)
  }
  if (!documents.base.editable || !SIDES.every((side) => isCard[side] && mergeableFrontmatter(texts[side])))
    return { isClean: mergeLines(files, markerSize) }
  const isSame = isSameCard(documents.ours, documents.theirs)
  const base = texts.base || (isSame === undefined ? place?.sharedVersion() : isSame ? '' : undefined)
  if (base !== undefined) {
    const result = mergeCard({ ...texts, base }, { isPick: isPick() })
    return write(result, folderWarning(result, documents, path))
  }
  return write(
    [{ ours: texts.ours, theirs: texts.theirs, labels: TWO_CARDS }],
    `two cards have the stem ${stemAt(path)}`,
  )
}

/** For the other cards of this merge, where the driver's script asks for it. A failure costs time, and nothing else. */
export function driveMergeAhead(path: string): void {
  const [results, checkout] = [process.env[AHEAD_VARIABLE], checkoutAt(process.cwd())]
  const theirs = results && checkout && !isPick() && incomingCommit(checkout)
  if (theirs) bestEffort(() => mergeAhead(results, { top: checkout.top, folder: rootOf(path), theirs }, plainMerge))
}

/** What `driveMerge` gives, where that is clean and needs no history. */
function plainMerge(documents: Three<Document>, path: string): string | undefined {
  const isPlain = ({ editable, frontmatter, text }: Document): boolean =>
    editable && !!frontmatter?.meansCard && !!mergeableFrontmatter(text)
  if (!Object.values(documents).every(isPlain) || !isOneCard(documents, path)) return undefined
  const merged = mergeCard(mapThree(documents, ({ text }) => text))
  return hunksOf(merged).length > 0 || folderWarning(merged, documents, path) ? undefined : merged.join('')
}

/** A record that names this stem spares the search of git's history. */
function isOneCard(documents: Three<Document>, path: string): boolean {
  const hasStem = SIDES.every((side) => hasFirstStem(documents[side], stemAt(path)))
  return hasStem && isSameCard(documents.ours, documents.theirs) === true
}

function isPick(): boolean {
  return !Object.keys(process.env).some((name) => name.startsWith('GITHEAD_'))
}

/** The task root of a card's path, from the top. */
function rootOf(path: string): string {
  const folder = `/${folderOf(path)}`
  const place = CARD_FOLDERS.findLast((name) => folder.endsWith(`/${name}`)) ?? ''
  return folder.slice(1, -place.length - 1)
}

function mergeLines({ base, ours, theirs }: Three<string>, markerSize: number): boolean {
  const labels = ['ours', 'base', 'theirs'].flatMap((label) => ['-L', label])
  const args = ['merge-file', `--marker-size=${markerSize}`, ...labels, '--', ours, base, theirs]
  return gitStatus(process.cwd(), args, CONFLICT_COUNTS) === 0
}

/** git has chosen the folder by which side moved the file, and the merged status may be the other side's. */
function folderWarning(merged: Merged, { ours, theirs }: Three<Document>, path: string): string | undefined {
  const isFinished = ({ frontmatter }: Document): boolean =>
    oneOf(TERMINAL_STATUSES, frontmatter?.intendedValue('status')) !== undefined
  const isArchived = nameOf(folderOf(folderOf(path))) === ARCHIVE
  if (hunksOf(merged).length > 0 || isFinished(ours) === isFinished(theirs)) return undefined
  if (isFinished(Document.fromText(merged.join(''))) === isArchived) return undefined
  return `${stemAt(path)} belongs ${isArchived ? 'out of' : 'in'} the archive`
}

/** The three files that git has paired, and what the commits say of them. */
class Pairing {
  readonly #top: string
  readonly #stem: string
  readonly #history: CardHistory
  readonly #commits: Partial<Record<Side, string>>

  constructor(
    checkout: Checkout,
    path: string,
    private readonly files: Three<string>,
    private readonly documents: Three<Document>,
  ) {
    this.#top = checkout.top
    this.#stem = stemAt(path)
    this.#history = new CardHistory(checkout.top, rootOf(path))
    this.#commits = { ours: 'HEAD', theirs: incomingCommit(checkout) }
  }

  /** The base of a card that both sides have added, if it is one card. */
  sharedVersion(): string | undefined {
    const { theirs } = this.#commits
    const id = theirs && this.#history.sharedVersions('HEAD', theirs, [this.#stem]).get(this.#stem)
    return id ? readBlobs(this.#top, [id]).get(id)?.text : undefined
  }

  /** The side whose file is an edit of another card than the one at this path, and that card's stem. */
  otherCard(): { side: Side; stem: string } | undefined {
    const numbered = `${this.#stem}-2`
    const [ours = [], theirs = []] = this.#history.cardsAt(this.#known(), [this.#stem, numbered])
    const found = { ours, theirs }
    const unsure = SIDES.filter((side) => !this.documents[side].equals(found[side][0]))

    for (const side of SIDES) {
      const [[, sibling], [, otherSibling]] = [found[side], found[opposite(side)]]
      const isNew = sibling && !otherSibling && !unsure.includes(side)
      if (isNew && wasRenumbered(this.documents.base, this.documents[side], sibling))
        return { side: opposite(side), stem: numbered }
    }

    if (unsure.length === 0) return undefined
    const ids = this.#ids()
    if (unsure.every((side) => this.#history.hasHad(this.#stem, ids[side]))) return undefined
    const stems = this.#history.stemsOf([ids.base, ...unsure.map((side) => ids[side])], this.#known())
    for (const side of unsure) {
      // A commit that is picked by its id may be on no branch.
      const own = [side, 'base' as const].map((one) => stems.get(ids[one])).find((found) => found?.size) ?? new Set()
      const [stem] = own
      if (stem !== undefined && !own.has(this.#stem) && !this.#wasRenamed(stem, opposite(side))) return { side, stem }
    }
    return undefined
  }

  /** Whether a side has given that card this stem: it has no card of the old one left, and the title and date stay. */
  #wasRenamed(stem: string, side: Side): boolean {
    const commit = this.#commits[side]
    const traits = traitsOf(this.documents.base)
    const isAlike = traitsOf(this.documents[side]).some((trait) => traits.includes(trait))
    return isAlike && commit !== undefined && !this.#history.cardsAt([commit], [stem])[0]?.[0]
  }

  #known(): string[] {
    return SIDES.flatMap((side) => this.#commits[side] ?? [])
  }

  #ids(): Three<string> {
    const args = ['hash-object', '--no-filters', '--', this.files.base, this.files.ours, this.files.theirs]
    const [base = '', ours = '', theirs = ''] = gitText(this.#top, args).split('\n')
    return { base, ours, theirs }
  }
}
