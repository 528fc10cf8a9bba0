// The three-way merge of a board. Each version first gets its cards moved to where they will end up, by the same moves
// that `set` makes, so that links and work files follow. Then the files at each path are merged.

import { Board } from '../board/board.js'
import { isCardPath, stemAt } from '../board/places.js'
import { Document } from '../card/document.js'
import { TRASH } from '../card/format.js'
import { DEFAULT_CONFIG } from '../config/config.js'
import { Relocation } from '../moves/relocation.js'
import { Draft } from '../snapshot/draft.js'
import { append, type Group, unique } from '../text/collect.js'
import { folderOf, isWithin, nameOf, selfAndAncestors } from '../text/paths.js'
import { type MergeOptions, mergeCard, withMarkers } from './card.js'
import type { Renamed } from './contract.js'
import { type File, type Files, fileOf, isCard, isRegular, isSameFile, REGULAR, snapshotOfFiles } from './files.js'
import { withoutUnitedCopies } from './match-cards.js'
import { type PlacedCard, type PlacementOptions, placeCards } from './place-cards.js'
import { changedValue, hunksOf, type Merged, mapThree, SIDES, type Three, VERSIONS } from './three-way.js'

export interface MergedFile extends File {
  /** For a file in conflict, its versions as they were committed. Where it is text, it has markers. */
  readonly conflict?: Three<File | undefined>
}

export interface MergedBoard {
  readonly files: ReadonlyMap<string, MergedFile>
  /** Whether a path is the board's part of the merge: a card, a work file that moves, or a file that links to one. */
  owns(path: string): boolean
  readonly renamed: readonly Renamed[]
}

/** `committed` is what it was before its links followed a move. */
type AlignedFile = File & { readonly committed?: File }

export function mergeBoards(given: Three<Files>, options: PlacementOptions): MergedBoard {
  const versions = { ...given, base: withoutUnitedCopies(given) }
  const { cards, renamed } = placeCards(versions, options)
  const base = new Map(versions.base)
  for (const card of cards) if (card.base && card.shared) base.set(card.base, card.shared)
  const aligned = mapThree(VERSIONS, (version) =>
    align(
      version === 'base' ? base : versions[version],
      cards.flatMap(({ [version]: from, path }) => (from && from !== path ? [[from, path] as const] : [])),
    ),
  )

  const files = new Map<string, MergedFile>()
  for (const path of unique(SIDES.flatMap((side) => [...aligned[side].keys()]))) {
    const merged = mergeFile(
      path,
      mapThree(aligned, (version) => version.get(path)),
      options,
    )
    if (merged) files.set(path, merged)
  }

  const isRelinked = (path: string): boolean => Object.values(aligned).some((version) => version.get(path)?.committed)
  const isOfCard = cardPathTest(versions, cards)
  return { files, renamed, owns: (path) => isRelinked(path) || isOfCard(path) }
}

/** By its stem, as git may have put it in any folder. A work directory that stays where it was is git's to merge. */
function cardPathTest(versions: Three<Files>, cards: readonly PlacedCard[]): (path: string) => boolean {
  const byStem = new Map<string, Group<PlacedCard>>()
  for (const card of cards)
    for (const path of unique([card.base, card.ours, card.theirs, card.path]))
      if (path) append(byStem, stemAt(path), card)
  const isReal = (card: PlacedCard): boolean =>
    Object.values(VERSIONS).some((version) => isCard(card.path, versions[version].get(card[version] ?? '')))
  const moves = ({ base, ours, theirs }: PlacedCard): boolean => ours !== base || theirs !== base
  const strays = new Set(cards.flatMap(({ base }) => (base && !isCardPath(base) ? base : [])))
  // git follows a card there with the other side's edits.
  const trashed = new Set(cards.flatMap(({ base, ours, theirs }) => (base && !ours !== !theirs ? nameOf(base) : [])))
  return (path) => {
    if (strays.has(path) || (isWithin(path, TRASH) && trashed.has(nameOf(path)))) return true
    const workDir = [...selfAndAncestors(folderOf(path))].findLast((folder) => isCardPath(`${folder}.md`))
    const named = workDir ? byStem.get(nameOf(workDir))?.filter(moves) : isCardPath(path) && byStem.get(stemAt(path))
    return (named || []).some(isReal)
  }
}

type Move = readonly [from: string, to: string]

/** A card may take the stem that another gives up. All such go by way of a free one, or they would get a number. */
function align(files: Files, moves: readonly Move[]): ReadonlyMap<string, AlignedFile> {
  const renames = moves.filter(([from, to]) => stemAt(from) !== stemAt(to))
  const freed = new Set(renames.map(([from]) => stemAt(from)))
  const waiting = renames.filter(([, to]) => freed.has(stemAt(to)))
  const asideOf = (move: Move): string => `${folderOf(move[1])}/moving-${waiting.indexOf(move)}.md`
  const first = moveCards(
    files,
    moves.map((move) => (waiting.includes(move) ? [move[0], asideOf(move)] : move)),
  )
  return moveCards(
    first,
    waiting.map((move) => [asideOf(move), move[1]]),
  )
}

function moveCards(files: ReadonlyMap<string, AlignedFile>, moves: readonly Move[]): ReadonlyMap<string, AlignedFile> {
  if (moves.length === 0) return files
  const board = new Board(snapshotOfFiles(files), DEFAULT_CONFIG, '')
  const relocation = new Relocation(board)
  for (const [from, to] of moves) {
    const card = board.cardsWith(stemAt(from)).find(({ path }) => path === from)
    if (card) relocation.moveCard(card, folderOf(to), stemAt(to))
    else if (!isCardPath(from)) relocation.move(from, to)
  }
  const edits = relocation.edits()
  const draft = new Draft(board.snapshot).apply(edits)
  const destinations = new Map(edits.flatMap((edit) => (edit.kind === 'move' ? [[edit.from, edit.to]] : [])))
  const edited = new Set(edits.flatMap((edit) => (edit.kind === 'move' ? [] : edit.path)))
  return new Map(
    Array.from(files, ([from, file]) => {
      const moved = [...selfAndAncestors(from)].find((place) => destinations.has(place))
      const path = moved ? destinations.get(moved) + from.slice(moved.length) : from
      return [
        path,
        edited.has(from)
          ? { mode: file.mode, read: () => draft.read(path) as Document, committed: file.committed ?? file }
          : file,
      ]
    }),
  )
}

function mergeFile(
  path: string,
  versions: Three<AlignedFile | undefined>,
  options: MergeOptions,
): MergedFile | undefined {
  const { base, ours, theirs } = versions
  const mode = changedValue(mapThree(versions, (file) => file?.mode)) ?? ours?.mode ?? theirs?.mode ?? REGULAR
  if (isSameFile(theirs, base) || isSameFile(theirs, ours))
    return ours && (ours.mode === mode ? ours : { ...ours, mode })
  if (isSameFile(ours, base)) return theirs && { ...theirs, mode }

  const conflict = mapThree(versions, (file) => file?.committed ?? file)
  const present = (ours ?? theirs) as File
  const isMergeable = [base, ours, theirs].every(
    (file) => !file || (isRegular(file) && file.read().editable && !file.read().text.includes('\0')),
  )
  // Only a card has a fix for markers around nothing.
  if (!isMergeable || !((ours && theirs) || isCardPath(path))) return { ...present, conflict }
  const texts = mapThree(versions, (file) => file?.read().text ?? '')
  const isRewritten = !ours || !theirs || (!base && !isCardPath(path))
  const merged: Merged = isRewritten ? [{ ours: texts.ours, theirs: texts.theirs }] : mergeCard(texts, options)
  return { ...fileOf(Document.fromText(withMarkers(merged)), mode), ...(hunksOf(merged).length > 0 && { conflict }) }
}
