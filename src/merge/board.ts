// The three-way merge of a board. Each version first gets its cards moved to where they will end up, by the same moves
// that `set` makes, so that links and work files follow. Then the files at each path are merged.

import { archiveOf, Board } from '../board/board.js'
import type { Side } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import { ARCHIVE, type Collection, oneOf, TERMINAL_STATUSES } from '../card/format.js'
import { DEFAULT_CONFIG } from '../config/config.js'
import { Relocation } from '../fixers/relocation.js'
import { Draft } from '../snapshot/draft.js'
import { type Snapshot, snapshotOf } from '../snapshot/snapshot.js'
import { append, type Group, groupBy, unique } from '../text/collect.js'
import { firstFree, folderOf, foldName, isWithin, join, nameOf, selfAndAncestors } from '../text/paths.js'
import { mergeCard, withMarkers } from './card.js'
import { stemAt, unnumbered } from './identity.js'
import { type CardPaths, type File, type Files, isCard, isCardPath, isSameFile, matchCards } from './match-cards.js'
import { changedValue, hunksOf, type Merged, mapThree, opposite, SIDES, type Three } from './three-way.js'

export interface MergedFile extends File {
  /** For a file in conflict, its versions as they were committed. Where it is text, it has markers. */
  readonly conflict?: Three<File | undefined>
}

export interface MergedBoard {
  readonly files: ReadonlyMap<string, MergedFile>
  /** Whether a path is the board's part of the merge: a card, a work file that moves, or a file that links to one. */
  owns(path: string): boolean
  /** The cards that got a number, as the other side had made another card with their stem. */
  readonly renumbered: readonly { readonly side: Side; readonly from: string; readonly to: string }[]
}

/** Of cards that both sides have added, a version that both have had. The others are different cards. */
export type SharedVersions = (stems: readonly string[]) => ReadonlyMap<string, File>

export interface BoardMergeOptions {
  /** The side whose card keeps a stem that two cards got. */
  readonly keeper: Side
  readonly sharedVersions: SharedVersions
}

interface PlacedCard extends CardPaths {
  readonly path: string
  /** Stands in for its version in the base, which has none. */
  readonly shared?: File | undefined
}

type AlignedFile = File & { readonly committed?: File }

export function mergeBoards(versions: Three<Files>, options: BoardMergeOptions): MergedBoard {
  const { cards, renumbered } = placeCards(versions, options)
  const base = new Map(versions.base)
  for (const card of cards) if (card.base && card.shared) base.set(card.base, card.shared)
  const aligned = mapThree({ base: 'base', ours: 'ours', theirs: 'theirs' } as const, (version) =>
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
    )
    if (merged) files.set(path, merged)
  }

  const isRelinked = (path: string): boolean => Object.values(aligned).some((version) => version.get(path)?.committed)
  const isOfCard = cardPathTest(versions, cards)
  return { files, renumbered, owns: (path) => isRelinked(path) || isOfCard(path) }
}

/** By its stem, as git may have put it in any folder. A work directory that stays where it was is git's to merge. */
function cardPathTest(versions: Three<Files>, cards: readonly PlacedCard[]): (path: string) => boolean {
  const byStem = new Map<string, Group<PlacedCard>>()
  for (const card of cards)
    for (const path of unique([card.base, card.ours, card.theirs, card.path]))
      if (path) append(byStem, stemAt(path), card)
  const isReal = (card: PlacedCard): boolean =>
    (['ours', 'theirs', 'base'] as const).some((version) => {
      const file = versions[version].get(card[version] ?? '')
      return file && isRegular(file) && isCard(card.path, file.read())
    })
  const moves = ({ base, ours, theirs }: PlacedCard): boolean => ours !== base || theirs !== base
  return (path) => {
    const workDir = [...selfAndAncestors(folderOf(path))].findLast((folder) => isCardPath(`${folder}.md`))
    const named = workDir ? byStem.get(nameOf(workDir))?.filter(moves) : isCardPath(path) && byStem.get(stemAt(path))
    return (named || []).some(isReal)
  }
}

function placeCards(
  versions: Three<Files>,
  { keeper, sharedVersions }: BoardMergeOptions,
): { cards: PlacedCard[]; renumbered: MergedBoard['renumbered'] } {
  const { old, added } = matchCards(versions)
  const cards: PlacedCard[] = old.map((paths) => ({ ...paths, path: placeOf(paths) }))
  const yielder = opposite(keeper)
  const fileOf = (side: Side, path: string | undefined): File | undefined => versions[side].get(path ?? '')
  const rivals = groupBy(added[keeper], stemAt)
  const numbered = groupBy(added[keeper], (path) => unnumbered(stemAt(path)))
  const contested = [...added[yielder]].filter((path) => {
    const rival = rivals.get(stemAt(path))?.[0]
    return rival && !isSameFile(fileOf(keeper, rival), fileOf(yielder, path))
  })
  const shared = sharedVersions(contested.map(stemAt))
  const taken = new Set(
    Object.values(versions).flatMap((files) =>
      [...files.keys()].flatMap((path) => [...selfAndAncestors(path)].map((one) => foldName(stemAt(one)))),
    ),
  )
  const renumbered: MergedBoard['renumbered'][number][] = []
  const unmatched = new Set(added[keeper])
  const add = (
    own: string | undefined,
    other: string | undefined,
    rest: Pick<PlacedCard, 'path' | 'shared'> & Partial<CardPaths>,
  ): void => {
    cards.push({
      base: undefined,
      ours: keeper === 'ours' ? own : other,
      theirs: keeper === 'ours' ? other : own,
      ...rest,
    })
    unmatched.delete(own ?? '')
  }

  const isContested = new Set(contested)
  for (const path of added[yielder]) {
    const [stem, file] = [stemAt(path), fileOf(yielder, path) as File]
    const [rival] = rivals.get(stem) ?? []
    const version = shared.get(stem)
    if (!isContested.has(path) || version || !isCard(path, file.read())) {
      const base = version && basePath(version, path)
      add(rival, path, {
        path: rival ? placeOf({ base: base ?? rival, ours: rival, theirs: path }) : path,
        base,
        shared: version,
      })
      continue
    }
    // An earlier squash may have brought it in already.
    const earlier = numbered.get(stem)?.find((one) => unmatched.has(one) && isSameFile(fileOf(keeper, one), file))
    const name = earlier ? stemAt(earlier) : firstFree(stem, '.md', (one) => !taken.has(foldName(one))).name
    taken.add(foldName(name))
    add(earlier, path, { path: earlier ?? join(folderOf(path), `${name}.md`) })
    if (!earlier) renumbered.push({ side: yielder, from: stem, to: name })
  }
  for (const path of [...unmatched]) add(path, undefined, { path })
  return { cards, renumbered }
}

/** A side may have changed its stem, its collection, or whether it is archived. */
function placeOf({ base = '', ours = base, theirs = base }: CardPaths): string {
  const part = <Part>(of: (path: string) => Part): Part => changedValue(mapThree({ base, ours, theirs }, of))
  const collection = part((path) => nameOf(folderOf(path))) as Collection
  return join(part((path) => isWithin(path, ARCHIVE)) ? archiveOf(collection) : collection, part(nameOf))
}

/** Where a version of the card at `path` would have been. */
function basePath(version: File, path: string): string {
  const collection = nameOf(folderOf(path)) as Collection
  const isFinished = oneOf(TERMINAL_STATUSES, version.read().frontmatter?.intendedValue('status'))
  return join(isFinished ? archiveOf(collection) : collection, nameOf(path))
}

export function snapshotOfFiles(files: Files): Snapshot {
  return snapshotOf(
    Array.from(files, ([path, file]) => [path, isRegular(file) ? 'file' : 'other']),
    (path) => {
      const file = files.get(path)
      return file && isRegular(file) ? file.read() : undefined
    },
  )
}

function align(
  files: Files,
  moves: readonly (readonly [from: string, to: string])[],
): ReadonlyMap<string, AlignedFile> {
  if (moves.length === 0) return files
  const board = new Board(snapshotOfFiles(files), DEFAULT_CONFIG, '')
  const relocation = new Relocation(board)
  for (const [from, to] of moves) {
    const card = board.cardsWith(stemAt(from)).find(({ path }) => path === from)
    if (card) relocation.moveCard(card, folderOf(to), stemAt(to))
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
        edited.has(from) ? { mode: file.mode, read: () => draft.read(path) as Document, committed: file } : file,
      ]
    }),
  )
}

function mergeFile(path: string, versions: Three<AlignedFile | undefined>): MergedFile | undefined {
  const { base, ours, theirs } = versions
  const mode = changedValue(mapThree(versions, (file) => file?.mode)) ?? ours?.mode ?? theirs?.mode ?? ''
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
  const merged: Merged = isRewritten ? [{ ours: texts.ours, theirs: texts.theirs }] : mergeCard(texts)
  const document = Document.fromText(withMarkers(merged))
  return { mode, read: () => document, ...(hunksOf(merged).length > 0 && { conflict }) }
}

export function isRegular({ mode }: File): boolean {
  return mode.startsWith('100')
}
