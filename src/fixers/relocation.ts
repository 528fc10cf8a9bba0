import { posix } from 'node:path'
import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { RESERVED_FOLDERS, TRASH } from '../card/format.js'
import type { Fix } from '../engine/issue.js'
import type { Edit } from '../snapshot/edits.js'
import { kindOf } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { folderOf, foldName, join, nameOf } from '../text/paths.js'
import { linkEdits } from './follow-moves.js'

type Replacement = Pick<Card, 'path' | 'stem'>

export interface RelocationOptions {
  /** False leaves the relative links of archived files as they are, unless those files move. It saves reading them all. */
  readonly searchArchive?: boolean
}

const foldedListings = (): Map<string, Set<string>> => new Map()

/** Moves that happen as one change, never onto a name that is taken, with every link following. */
export class Relocation {
  readonly #moves = new Map<string, string>()
  readonly #redirects = new Map<string, string>()
  readonly #stems = new Map<string, string>()
  readonly #claimed = new Set<string>()

  constructor(
    private readonly board: Board,
    private readonly options: RelocationOptions = {},
  ) {}

  /** Moves a card and its work directory. Returns its new path, whose stem is numbered if the wanted one is taken. */
  moveCard(card: Card, folder: string, wantedStem = card.stem): string {
    const workDir = ownWorkDir(this.board, card)
    const stem = firstFree(wantedStem, (candidate) => this.#suits(card, folder, candidate))
    const path = this.move(card.path, join(folder, `${stem}.md`))
    if (workDir && workDir !== join(folder, stem)) this.mergeFolder(workDir, join(folder, stem))
    // While another card keeps the old stem, links to that stem stay with it.
    if (stem !== card.stem && this.board.cardsWith(card.stem).every((other) => other === card))
      this.#stems.set(card.stem, stem)
    return path
  }

  /** Puts a card in the trash. Links to it lead to `heir` instead. */
  trashCard(card: Card, replacement: Replacement, { withWorkDir = true } = {}): void {
    this.moveInto(card.path, join(TRASH, card.place.folder))
    this.redirect(card, replacement)
    const workDir = withWorkDir && ownWorkDir(this.board, card)
    if (workDir) this.moveInto(workDir, join(TRASH, card.place.folder))
  }

  redirect(card: Card, replacement: Replacement): void {
    this.#redirects.set(card.path, replacement.path)
    if (replacement.stem !== card.stem) this.#stems.set(card.stem, replacement.stem)
  }

  /** To a path that is free, or that an earlier move has freed. */
  move(from: string, to: string): string {
    this.#moves.set(from, to)
    this.#claimed.add(foldName(to))
    return to
  }

  /** Under its own name, or a numbered one if that is taken. */
  moveInto(from: string, folder: string, name = nameOf(from)): string {
    const ending = kindOf(this.board.snapshot, from) === 'folder' ? '' : posix.extname(name)
    const base = name.slice(0, name.length - ending.length)
    const free = firstFree(base, (candidate) => !this.#isTaken(join(folder, candidate + ending)))
    return this.move(from, join(folder, free + ending))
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
    return firstFree(
      path,
      (candidate) => kindOf(this.board.snapshot, candidate) === 'folder' || !this.#exists(candidate),
    )
  }

  edits(): Edit[] {
    const renames = { moves: this.#moves, redirects: this.#redirects, stems: this.#stems }
    const links = linkEdits(this.board, renames, this.options.searchArchive ?? true)
    return [...links, ...Array.from(this.#moves, ([from, to]): Edit => ({ kind: 'move', from, to }))]
  }

  asFix(key: string, title: string): Fix {
    return { key, title, edits: () => this.edits() }
  }

  #suits(card: Card, folder: string, stem: string): boolean {
    const workDir = join(folder, stem)
    const yieldsToDuplicate = folder === card.place.folder && this.board.cardsWith(stem).length > 1
    const keepsStem = stem === card.stem && card.place.collection !== undefined && !yieldsToDuplicate
    if (this.#isTaken(`${workDir}.md`, card.path) || (!keepsStem && this.board.has(stem))) return false
    // A folder that already bears the card's stem is its own; under a new stem it would be someone else's.
    return (
      (stem === card.stem && kindOf(this.board.snapshot, workDir) === 'folder') || !this.#isTaken(workDir, card.workDir)
    )
  }

  /** `mover` is not in its own way when only its letter case changes. */
  #isTaken(path: string, mover?: string): boolean {
    if (this.#claimed.has(foldName(path))) return true
    if (mover === undefined || foldName(mover) !== foldName(path)) return this.#exists(path)
    const others = [...this.board.snapshot.list(folderOf(path)).keys()].filter((name) => name !== nameOf(mover))
    return others.some((name) => foldName(name) === foldName(nameOf(path)))
  }

  #exists(path: string): boolean {
    const fold = (folder: string): Set<string> => new Set(Array.from(this.board.snapshot.list(folder).keys(), foldName))
    return cached(this.board.once(foldedListings), folderOf(path), fold).has(foldName(nameOf(path)))
  }
}

/** The fix that moves one card. `title` is given its new path. */
export function moveCardFix(
  board: Board,
  card: Card,
  folder: string,
  key: string,
  title: (path: string) => string,
  stem?: string,
): Fix {
  const relocation = new Relocation(board)
  return relocation.asFix(key, title(relocation.moveCard(card, folder, stem)))
}

function firstFree(name: string, isFree: (candidate: string) => boolean): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name}-${number}`
    if (isFree(candidate)) return candidate
  }
}

/** A card's work directory, unless a twin beside it shares that, or the name is one of the board's own folders. */
export function ownWorkDir(board: Board, card: Card): string | undefined {
  const shared = board.cardsWith(card.stem).some((other) => other !== card && other.place === card.place)
  const exists = kindOf(board.snapshot, card.workDir) === 'folder'
  return exists && !shared && !RESERVED_FOLDERS.includes(card.workDir) ? card.workDir : undefined
}
