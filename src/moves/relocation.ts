import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { RESERVED_FOLDERS, TRASH } from '../card/format.js'
import type { Fix } from '../engine/issue.js'
import type { NamingFix, ReservedNames } from '../fixers/naming.js'
import { Draft } from '../snapshot/draft.js'
import type { Edit } from '../snapshot/edits.js'
import { kindOf } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { firstFree, folderOf, foldName, join, nameOf } from '../text/paths.js'
import { linkEdits, type StemChange } from './follow-moves.js'

type Replacement = Pick<Card, 'path' | 'stem'>

export interface RelocationOptions {
  readonly reserved?: ReservedNames | undefined
}

const EXTENSION = /(?<=.)\.[^.]{1,16}$/

/** For each folder, how many of its entries have each folded name. */
const foldedListings = (): Map<string, Map<string, number>> => new Map()

/** For each wanted stem, the lowest number that no card has. Many cards may want one stem. */
const unusedNumbers = (): Map<string, number> => new Map()

/** Moves that happen as one change, never onto a name that is taken, and the edits that keep links working. */
export class Relocation {
  readonly #moves = new Map<string, string>()
  readonly #redirects = new Map<string, string>()
  readonly #stems = new Map<string, StemChange>()
  readonly #claimed = new Set<string>()

  constructor(
    private readonly board: Board,
    private readonly options: RelocationOptions = {},
  ) {}

  /** Moves a card and its work directory. Returns its new path, whose stem is numbered if the wanted one is taken. */
  moveCard(card: Card, folder: string, wantedStem = card.stem): string {
    const workDir = ownWorkDir(this.board, card)
    const stem = this.#freeStem(card, folder, wantedStem)
    const path = this.move(card.path, join(folder, `${stem}.md`))
    if (workDir && workDir !== join(folder, stem)) this.mergeFolder(workDir, join(folder, stem))
    if (stem !== card.stem) this.#renameStem(card, stem)
    return path
  }

  /** Puts a card in the trash. Links to it lead to `replacement` instead. */
  trashCard(card: Card, replacement: Replacement, { withWorkDir = true } = {}): void {
    this.moveInto(card.path, join(TRASH, card.place.folder))
    this.redirect(card, replacement)
    const workDir = withWorkDir && ownWorkDir(this.board, card)
    if (workDir) this.moveInto(workDir, join(TRASH, card.place.folder))
  }

  redirect(card: Card, replacement: Replacement): void {
    this.#redirects.set(card.path, replacement.path)
    if (replacement.stem !== card.stem) this.#stems.set(card.stem, { to: replacement.stem })
  }

  /** To a path that is free, or that an earlier move has freed. */
  move(from: string, to: string): string {
    this.#moves.set(from, to)
    this.#claimed.add(foldName(to))
    return to
  }

  /** Under its own name, or a numbered one if that is taken. */
  moveInto(from: string, folder: string, name = nameOf(from)): string {
    const extension = kindOf(this.board.snapshot, from) === 'folder' ? '' : (EXTENSION.exec(name)?.[0] ?? '')
    const base = name.slice(0, name.length - extension.length)
    const pathOf = (candidate: string): string => join(folder, candidate + extension)
    return this.move(from, pathOf(firstFree(base, extension, (candidate) => !this.#isTaken(pathOf(candidate))).name))
  }

  /** Moves a folder whole, or its entries if the destination is there already. */
  mergeFolder(from: string, to: string): void {
    if (kindOf(this.board.snapshot, to) !== 'folder') {
      if (foldName(from) === foldName(to)) this.move(from, to)
      else this.moveInto(from, folderOf(to), nameOf(to))
      return
    }
    for (const name of this.board.snapshot.list(from).keys()) this.moveInto(join(from, name), to)
    this.#redirects.set(from, to)
  }

  /** This folder if it is there or can be made; else a numbered one beside it. */
  folderFor(path: string): string {
    const pathOf = (name: string): string => join(folderOf(path), name)
    const isUsable = (name: string): boolean =>
      kindOf(this.board.snapshot, pathOf(name)) === 'folder' || this.#entriesNamed(pathOf(name)) === 0
    return pathOf(firstFree(nameOf(path), '', isUsable).name)
  }

  /** `board` may be the same board with cards edited, so that what an edit adds follows the moves too. */
  edits(board = this.board): Edit[] {
    const renames = { moves: this.#moves, redirects: this.#redirects, stems: this.#stems }
    const links = linkEdits(board, renames)
    return [...links, ...Array.from(this.#moves, ([from, to]): Edit => ({ kind: 'move', from, to }))]
  }

  asFix(key: string, title: string): Fix {
    return { key, title, edits: () => this.edits() }
  }

  #renameStem(card: Card, to: string): void {
    const duplicates = this.board.cardsWith(card.stem).filter((other) => other !== card)
    const isCurrent = card.place.collection !== undefined && !card.place.archived
    if (duplicates.length === 0) this.#stems.set(card.stem, { to })
    // Other current cards mean the current card, and not an archived one of the same name.
    else if (isCurrent && duplicates.every((other) => other.place.archived))
      this.#stems.set(card.stem, {
        to,
        appliesTo: (referrer) => referrer.path !== card.path && !referrer.place.archived,
      })
  }

  #freeStem(card: Card, folder: string, wanted: string): string {
    const { board } = this
    const { reserved } = this.options
    const isFree = (stem: string): boolean => !reserved?.names.has(`${stem}.md`) && this.#canTake(card, folder, stem)
    if (isFree(wanted)) return wanted
    const isUnused = (stem: string): boolean => stem !== wanted && !board.has(stem)
    const from =
      reserved?.lastNumbers.get(wanted) ??
      cached(board.once(unusedNumbers), wanted, () => firstFree(wanted, '.md', isUnused).number)
    const { name, number } = firstFree(wanted, '.md', isFree, from)
    reserved?.lastNumbers.set(wanted, number)
    return name
  }

  #canTake(card: Card, folder: string, stem: string): boolean {
    const workDir = join(folder, stem)
    const yieldsToDuplicate = folder === card.place.folder && this.board.cardsWith(stem).length > 1
    const keepsStem = stem === card.stem && card.place.collection !== undefined && !yieldsToDuplicate
    if (this.#isTaken(`${workDir}.md`, card.path) || (!keepsStem && this.board.has(stem))) return false
    // A folder that already has the card's stem is its own; under a new stem it would be another card's.
    return (
      (stem === card.stem && kindOf(this.board.snapshot, workDir) === 'folder') || !this.#isTaken(workDir, card.workDir)
    )
  }

  /** The entry that moves, `source`, does not count: only its letter case may change. */
  #isTaken(path: string, source?: string): boolean {
    const isSource = source !== undefined && foldName(source) === foldName(path) && kindOf(this.board.snapshot, source)
    return this.#claimed.has(foldName(path)) || this.#entriesNamed(path) > (isSource ? 1 : 0)
  }

  #entriesNamed(path: string): number {
    const counts = cached(this.board.once(foldedListings), folderOf(path), (folder) => {
      const byName = new Map<string, number>()
      for (const name of this.board.snapshot.list(folder).keys()) {
        const folded = foldName(name)
        byName.set(folded, (byName.get(folded) ?? 0) + 1)
      }
      return byName
    })
    return counts.get(foldName(nameOf(path))) ?? 0
  }
}

export interface EditedCard {
  readonly card: Card
  /** Its new text, written for the place where it is now. */
  readonly text: string
  readonly folder: string
}

/** Gives cards their new texts and folders. `finish` sees each text last. `paths` says where each card ends up. */
export function editAndMove(
  board: Board,
  cards: readonly EditedCard[],
  finish: (text: string, index: number) => string = (text) => text,
): { draft: Draft; paths: string[] } {
  const written = (texts: typeof finish): Draft =>
    new Draft(board.snapshot).apply(
      cards.map(({ card, text }, at) => ({ kind: 'write', path: card.path, text: texts(text, at) })),
    )
  const stays = ({ card, folder }: EditedCard): boolean => folder === card.place.folder
  if (cards.every(stays)) return { draft: written(finish), paths: cards.map(({ card }) => card.path) }
  const edited = written((text) => text)
  const relocation = new Relocation(board)
  const paths = cards.map((one) => (stays(one) ? one.card.path : relocation.moveCard(one.card, one.folder)))
  const edits = relocation.edits(new Board(edited, board.config, board.today))
  const moved = new Draft(edited).apply(edits)
  // Each card is written once, in its new place.
  const own = new Set(cards.map(({ card }) => card.path))
  const others = edits.filter((edit) => edit.kind !== 'splice' || !own.has(edit.path))
  const writes = paths.map(
    (path, at): Edit => ({ kind: 'write', path, text: finish(moved.read(path)?.text ?? '', at) }),
  )
  return { draft: new Draft(board.snapshot).apply([...others, ...writes]), paths }
}

/** The fix that moves one card. `title` is given its new path. */
export function moveCardFix(
  board: Board,
  card: Card,
  folder: string,
  key: string,
  title: (path: string) => string,
  stem?: string,
): NamingFix {
  const avoiding = (reserved?: ReservedNames): Fix => {
    const relocation = new Relocation(board, { reserved })
    return relocation.asFix(key, title(relocation.moveCard(card, folder, stem)))
  }
  return { ...avoiding(), avoiding }
}

/** A card's work directory, unless a duplicate in its folder shares that, or the name is one of the board's own folders. */
export function ownWorkDir(board: Board, card: Card): string | undefined {
  const shared = board.cardsWith(card.stem).some((other) => other !== card && other.place === card.place)
  const exists = kindOf(board.snapshot, card.workDir) === 'folder'
  return exists && !shared && !RESERVED_FOLDERS.includes(card.workDir) ? card.workDir : undefined
}
