import { findConflicts, takeSide, unresolvedConflicts } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { conversionsOf } from '../card/encodings.lazy.js'
import type { Field } from '../card/field.js'
import { type CardType, type Collection, type LinkKey, oneOf, STATUSES, type Status, TYPES } from '../card/format.js'
import { Frontmatter } from '../card/frontmatter.js'
import { MAX_FRONTMATTER_LENGTH, MAX_NESTING, nestingOf } from '../card/limits.js'
import { isTooComplex, mayHaveRelativeLink, SHORT_TEXT } from '../card/markup.js'
import { isBlockText } from '../card/meaning.js'
import { join } from '../text/paths.js'
import { stemOf } from './names.js'

/** Each condition but `ok` has one rule of its own, and the card gets no other issue. */
export type CardState = 'ok' | 'in-root' | 'too-large' | 'not-utf8' | 'conflicted' | 'sync-copy'

export type Limit = 'file' | 'frontmatter' | 'nesting' | 'markup'

export interface Place {
  readonly folder: string
  /** Also for an archived card; none in the task root. */
  readonly collection?: Collection
  readonly archived: boolean
}

/** A file that says it is a card, as its author meant it. */
export class Card {
  readonly stem: string
  readonly type: CardType | undefined
  readonly status: Status | undefined
  /** In a collection, and not finished. A card that the runtime drops is active whatever its status says. */
  readonly active: boolean
  /** What the runtime makes of the type and status, once nothing hides the block from it. */
  readonly boardValues: { readonly type: CardType | undefined; readonly status: Status | undefined }
  /** Whether the runtime puts it on the board. */
  readonly onBoard: boolean
  /** The stems under each key, where the runtime reads them as they were meant. */
  readonly plainLinks: Readonly<Record<LinkKey, readonly string[] | undefined>>

  constructor(
    readonly place: Place,
    readonly name: string,
    readonly path: string,
    readonly document: Document,
    /** The document's own, unless its encoding or a conflict hides that. */
    readonly frontmatter: Frontmatter,
    public state: CardState,
  ) {
    this.stem = stemOf(name)
    const boardValues = {
      type: oneOf(TYPES, frontmatter.boardValue('type')),
      status: oneOf(STATUSES, frontmatter.boardValue('status')),
    }
    const isValid = boardValues.type !== undefined && boardValues.status !== undefined
    const isAsMeant = isValid && frontmatter.isPlain
    this.boardValues = boardValues
    this.type = isAsMeant ? boardValues.type : oneOf(TYPES, frontmatter.intendedValue('type'))
    this.status = isAsMeant ? boardValues.status : oneOf(STATUSES, frontmatter.intendedValue('status'))
    this.plainLinks = {
      depends_on: frontmatter.plainValues('depends_on'),
      parent_task: frontmatter.plainValues('parent_task'),
    }

    const isInCollection = place.collection !== undefined && !place.archived
    const isFinished = this.type !== undefined && (this.status === 'done' || this.status === 'cancelled')
    const isRead = name.endsWith('.md') && frontmatter === document.frontmatter && frontmatter.readable
    this.active = isInCollection && !isFinished
    this.onBoard = isInCollection && isRead && isValid
  }

  /** Where its work directory is, or would be. */
  get workDir(): string {
    return join(this.place.folder, this.stem)
  }

  silences(code: string): boolean {
    return this.frontmatter.field('lint_ignore')?.texts.includes(code) ?? false
  }
}

/** The card that a file is, or nothing for support material. */
export function readCard(place: Place, name: string, path: string, document: Document): Card | undefined {
  const frontmatter = cardFrontmatterOf(document)
  // A README that shows a card under its title is still a README.
  if (frontmatter && (frontmatter.readable || !isReadme(name)))
    return new Card(place, name, path, document, frontmatter, stateOf(place, document, frontmatter))

  const own = document.frontmatter
  const looksLikeTask = !place.collection && own?.readable && own.field('title') && own.field('status')
  return looksLikeTask && !isReadme(name) ? new Card(place, name, path, document, own, 'in-root') : undefined
}

export function isReadme(name: string): boolean {
  return name.toLowerCase() === 'readme.md'
}

export function asCard(text: string): Frontmatter | undefined {
  const frontmatter = Frontmatter.read(text)
  if (frontmatter?.meansCard) return frontmatter
  // When both sides of a merge add the file, the first marker stands above the fence.
  const conflicts = findConflicts(text)
  if (conflicts.length === 0) return undefined
  const sides = (['ours', 'theirs'] as const).map((side) => Frontmatter.read(takeSide(text, conflicts, side)))
  return sides.find((side) => side?.meansCard)
}

function cardFrontmatterOf(document: Document): Frontmatter | undefined {
  if (document.frontmatter?.meansCard) return document.frontmatter
  if (!document.foreignBytes) return asCard(document.text)
  return conversionsOf(document.foreignBytes)
    .map(({ text }) => asCard(text))
    .find(Boolean)
}

function stateOf(place: Place, document: Document, frontmatter: Frontmatter): CardState {
  if (!place.collection) return 'in-root'
  if (document.foreignBytes) return 'not-utf8'
  if (exceededLimit(document, frontmatter)) return 'too-large'
  return frontmatter !== document.frontmatter || unresolvedConflicts(document).length > 0 ? 'conflicted' : 'ok'
}

export function exceededLimit(document: Document, frontmatter: Frontmatter): Limit | undefined {
  const { block } = frontmatter
  if (block.end - block.start > MAX_FRONTMATTER_LENGTH) return 'frontmatter'
  if (document.truncated) return 'file'
  if (!frontmatter.isPlain && frontmatter.fields.some(isTooDeep)) return 'nesting'
  const { text } = document
  const needsTree = (): boolean =>
    mayHaveRelativeLink(text) || findConflicts(text).some(({ start }) => start >= block.end)
  return text.length > SHORT_TEXT && needsTree() && isTooComplex(text) ? 'markup' : undefined
}

function isTooDeep(field: Field): boolean {
  const mayNest = !isBlockText(field.inline) && (field.below !== 'nothing' || /^[[{]/.test(field.inline))
  return mayNest && nestingOf(field.written) > MAX_NESTING
}
