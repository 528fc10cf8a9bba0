import { findConflicts, takeSide, unresolvedConflicts } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { conversionsOf } from '../card/encodings.lazy.js'
import type { Field } from '../card/field.js'
import { type CardType, type Collection, type LinkKey, oneOf, STATUSES, type Status, TYPES } from '../card/format.js'
import { Frontmatter } from '../card/frontmatter.js'
import { MAX_FRONTMATTER_LENGTH, MAX_NESTING, nestingOf } from '../card/limits.js'
import { isTooComplex, mayHaveRelativeLink, SHORT_TEXT } from '../card/markup.js'
import { isBlockText } from '../card/meaning.js'
import { type Unwrapped, unwrap, type Wrapper } from '../card/unwrap.js'
import { join } from '../text/paths.js'
import { taskFileOf } from './foreign-task.js'
import { isCanonicalStem, isSupportDocStem, stemOf } from './names.js'

/** Each state but `ok` has one rule of its own, and the card gets no other issue. */
export type CardState =
  | 'ok'
  | 'in-root'
  | 'in-misspelled-folder'
  | 'in-subfolder'
  | 'too-large'
  | 'not-utf8'
  | 'conflicted'
  | 'wrapped'
  | 'undeclared'
  | 'sync-copy'

export type Limit = 'file' | 'frontmatter' | 'nesting' | 'markup'

const NO_WRAPPERS: readonly Wrapper[] = []
/** What people put around a card on purpose, to show it. */
const QUOTING: readonly Wrapper[] = ['code-fence', 'block-quote', 'nested']

export interface Place {
  readonly folder: string
  /** Also for an archived card; none in the task root, a misspelled folder or a collection's subfolder. */
  readonly collection?: Collection
  readonly archived: boolean
}

/** A file that says it is a card, as its author meant it. */
export class Card {
  readonly stem: string
  readonly type: CardType | undefined
  readonly status: Status | undefined
  /** In a collection, and not finished. A card that the board drops is active whatever its status says. */
  readonly active: boolean
  /** The valid type and status that the board reads, or would read if it could find the frontmatter. */
  readonly boardValues: { readonly type: CardType | undefined; readonly status: Status | undefined }
  readonly onBoard: boolean
  /** The stems under each key, where the board reads them as they were meant. */
  readonly plainLinks: Readonly<Record<LinkKey, readonly string[] | undefined>>

  constructor(
    readonly place: Place,
    readonly name: string,
    readonly path: string,
    readonly document: Document,
    /** The document's own, unless an encoding, a conflict or a wrapper hides that. Then its offsets are not the file's. */
    readonly frontmatter: Frontmatter,
    readonly state: CardState,
    /** What a tool has wrapped it in, outermost first. */
    readonly wrappers: readonly Wrapper[] = NO_WRAPPERS,
  ) {
    this.stem = stemOf(name)
    const own = document.frontmatter
    const read = state === 'wrapped' && own?.readable ? own : frontmatter
    const boardValues = {
      type: oneOf(TYPES, read.boardValue('type')),
      status: oneOf(STATUSES, read.boardValue('status')),
    }
    const isValid = boardValues.type !== undefined && boardValues.status !== undefined
    const isAsMeant = isValid && read.isPlain
    this.boardValues = boardValues
    this.type = isAsMeant ? boardValues.type : oneOf(TYPES, frontmatter.intendedValue('type'))
    this.status = isAsMeant ? boardValues.status : oneOf(STATUSES, frontmatter.intendedValue('status'))
    this.plainLinks = {
      depends_on: frontmatter.plainValues('depends_on'),
      parent_task: frontmatter.plainValues('parent_task'),
    }

    const isInCollection = place.collection !== undefined && !place.archived
    const isFinished = this.type !== undefined && (this.status === 'done' || this.status === 'cancelled')
    const isRead = name.endsWith('.md') && read === own && read.readable
    this.active = isInCollection && !isFinished
    this.onBoard = isInCollection && isRead && isValid
  }

  /** Where its work directory is, or would be. */
  get workDir(): string {
    return join(this.place.folder, this.stem)
  }

  asCopy(): Card {
    return new Card(this.place, this.name, this.path, this.document, this.frontmatter, 'sync-copy', this.wrappers)
  }

  silences(code: string): boolean {
    return this.frontmatter.field('lint_ignore')?.texts.includes(code) ?? false
  }
}

const lastRead = new WeakMap<Document, Card>()

/** The card that a file is, or nothing for a support doc. Boards that share a file share its card. */
export function readCard(place: Place, name: string, path: string, document: Document): Card | undefined {
  const known = lastRead.get(document)
  if (known?.place === place && known.name === name) return known
  const card = cardOf(place, name, path, document)
  if (card) lastRead.set(document, card)
  return card
}

function cardOf(place: Place, name: string, path: string, document: Document): Card | undefined {
  const cardWith = (frontmatter: Frontmatter, wrappers?: readonly Wrapper[]): Card =>
    new Card(place, name, path, document, frontmatter, stateOf(place, document, frontmatter, wrappers), wrappers)
  const own = document.frontmatter
  const declared = cardFrontmatterOf(document)
  const card = declared && cardWith(declared)
  if (card?.boardValues.type && card.boardValues.status && own?.isPlain) return card
  // A README that shows a card, under its title or in a code block, is still a README.
  if (isReadme(name)) return declared?.readable ? card : undefined
  if (card && card.state !== 'ok') return card

  const unwrapped = document.foreignBytes ? undefined : unwrap(document.text, own)
  if (unwrapped && (card || !isQuotation(name, unwrapped))) return cardWith(unwrapped.frontmatter, unwrapped.wrappers)
  if (card || !own?.readable) return card

  if (place.folder === '') return own.field('title') && own.field('status') ? cardWith(own) : undefined
  const mayBeCard = place.collection && !place.archived && document.editable && !isSupportDocStem(stemOf(name))
  // Another tracker's task has its own rule, which keeps its status and links.
  const isUndeclared = mayBeCard && own.suggestsCard && !taskFileOf(name, own)
  return isUndeclared ? new Card(place, name, path, document, own, 'undeclared') : undefined
}

/**
 * Whether a doc shows this card, and is not it. A planning doc may start with the card that it plans, and a list of
 * examples with the first of them. A name never makes a card, but where people quote too, it may rule one out.
 */
function isQuotation(name: string, { frontmatter, wrappers, hasOtherText }: Unwrapped): boolean {
  const stem = stemOf(name)
  const isQuoted = wrappers.some((wrapper) => QUOTING.includes(wrapper))
  const hasPlaceholder = ['type', 'status'].some((key) => /[<{|$]/.test(frontmatter.field(key)?.inline ?? ''))
  if (hasPlaceholder || (isSupportDocStem(stem) && (isQuoted || hasOtherText))) return true
  if (!hasOtherText) return false
  if (wrappers.includes('block-quote') || (isQuoted && !isCanonicalStem(stem))) return true
  return /^[> ]*kind: task\s*$/m.test(frontmatter.source.slice(frontmatter.bodyStart))
}

export function isReadme(name: string): boolean {
  return name.toLowerCase() === 'readme.md'
}

/** The frontmatter of the card in a text that was decoded from another encoding, if there is one. */
export function asCard(text: string): Frontmatter | undefined {
  const own = Frontmatter.read(text)
  if (own?.meansCard) return own
  const unwrapped = unwrap(text, own)
  return unwrapped && !unwrapped.hasOtherText ? unwrapped.frontmatter : cardInConflict(text)
}

/** When both sides of a merge add the file, the first marker is above the fence. */
function cardInConflict(text: string): Frontmatter | undefined {
  const conflicts = findConflicts(text)
  if (conflicts.length === 0) return undefined
  const sides = (['ours', 'theirs'] as const).map((side) => Frontmatter.read(takeSide(text, conflicts, side)))
  return sides.find((side) => side?.meansCard)
}

function cardFrontmatterOf(document: Document): Frontmatter | undefined {
  if (document.frontmatter?.meansCard) return document.frontmatter
  if (!document.foreignBytes) return cardInConflict(document.text)
  return conversionsOf(document.foreignBytes)
    .map(({ text }) => asCard(text))
    .find(Boolean)
}

function stateOf(place: Place, document: Document, frontmatter: Frontmatter, wrappers?: readonly Wrapper[]): CardState {
  if (!place.collection)
    return place.folder === '' ? 'in-root' : place.folder.includes('/') ? 'in-subfolder' : 'in-misspelled-folder'
  if (document.foreignBytes) return 'not-utf8'
  if (exceededLimit(document, frontmatter)) return 'too-large'
  if (wrappers) return 'wrapped'
  return frontmatter !== document.frontmatter || unresolvedConflicts(document).length > 0 ? 'conflicted' : 'ok'
}

export function exceededLimit(document: Document, frontmatter: Frontmatter): Limit | undefined {
  const { block } = frontmatter
  if (block.end - block.start > MAX_FRONTMATTER_LENGTH) return 'frontmatter'
  if (document.truncated) return 'file'
  if (!frontmatter.isPlain && frontmatter.fields.some(isTooDeep)) return 'nesting'
  const { text } = document

  return text.length > SHORT_TEXT && mayHaveRelativeLink(text) && isTooComplex(text) ? 'markup' : undefined
}

function isTooDeep(field: Field): boolean {
  const mayNest = !isBlockText(field.inline) && (field.below !== 'nothing' || /^[[{]/.test(field.inline))
  return mayNest && nestingOf(field.written) > MAX_NESTING
}
