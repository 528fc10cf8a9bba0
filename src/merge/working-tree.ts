// From what git has left in the working tree to the merged board. What was changed there since git stopped is kept, so
// `merge` can run again after each fix.

import { CARD_FOLDERS, cardPathsOf, isCardPath, stemAt } from '../board/places.js'
import { unresolvedConflicts } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import { Draft } from '../snapshot/draft.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { groupBy, unique } from '../text/collect.js'
import { lineBreakOf } from '../text/lines.js'
import { folderOf, selfAndAncestors } from '../text/paths.js'
import type { MergedBoard, MergedFile } from './board.js'
import { mergeCard } from './card.js'
import { type File, type Files, fileOf, isRegular, isSameFile } from './files.js'
import { mapThree, resolved, type Three } from './three-way.js'

const SYMBOLIC_LINK = '120000'

/** A checkout in the middle of a merge. */
export interface Stopped {
  readonly disk: Snapshot
  readonly head: Files
  /** The working tree as git left it, markers included. */
  readonly left: Files
  /** The index, without the paths in `unmerged`. */
  readonly staged: Files
  readonly unmerged: ReadonlySet<string>
  /** The paths that are or were unmerged with a version from each side. */
  readonly disputed: ReadonlySet<string>
}

export interface Settled {
  readonly draft: Draft
  /** The paths to stage as the draft has them, or has them not. */
  readonly resolved: readonly string[]
  /** The files that stay in conflict, with their versions where those are known. */
  readonly conflicts: ReadonlyMap<string, Three<File | undefined> | undefined>
  /** Files that are too large to write, or no regular files, and are not in the working tree to be moved. */
  readonly unwritten: readonly string[]
}

/** The files of one card, wherever it may be; or one other file. */
type Paths = readonly string[]
type Targets = ReadonlyMap<string, MergedFile | undefined>

export function settle(merged: MergedBoard, stopped: Stopped): Settled {
  const { disk, staged, unmerged } = stopped
  const groups = changedPaths(merged, stopped)
  const swapped = swappedPaths(merged, disk)
  const isFirstRun = !groups.flat().some((path) => isEdited(stopped, path))
  const targets = new Map<string, MergedFile | undefined>()
  const conflicts = new Map<string, Three<File | undefined> | undefined>()
  for (const paths of groups) {
    const own = paths.some((path) => swapped.has(path)) ? undefined : usersVersion(paths, merged, stopped, isFirstRun)
    for (const path of paths) {
      const file = (own ?? merged.files).get(path)
      if (file || kindOf(disk, path) || staged.has(path) || unmerged.has(path)) targets.set(path, file)
      const isOpen = own ? unmerged.has(path) && hasMarkers(file?.read()) : file?.conflict
      if (isOpen) conflicts.set(path, merged.files.get(path)?.conflict)
    }
  }
  const { draft, unwritten } = draftOf(targets, stopped)
  const open = new Set([...conflicts.keys(), ...unwritten])
  return { draft, conflicts, unwritten, resolved: [...targets.keys()].filter((path) => !open.has(path)) }
}

/** All that git or the merge has changed. git refuses to merge over uncommitted work, so none of that is among them. */
function changedPaths(merged: MergedBoard, { head, left, staged, unmerged }: Stopped): Paths[] {
  const versions = [left, staged, merged.files]
  const differs = (path: string): boolean =>
    unmerged.has(path) ||
    merged.files.get(path)?.conflict !== undefined ||
    versions.some((files) => !isSameFile(files.get(path), head.get(path)))
  const all = unique([head, unmerged, ...versions].flatMap((files) => [...files.keys()]))
  const paths = all.filter((path) => differs(path) && merged.owns(path))
  const stems = unique(paths.filter(isCardPath).map(stemAt))
  return [...stems.map(cardPathsOf), ...paths.filter((path) => !isCardPath(path)).map((path) => [path])]
}

/** `fix` cannot tell a rebase from a merge, so it may have given the number to the other of two cards. */
function swappedPaths({ files, renamed }: MergedBoard, disk: Snapshot): Set<string> {
  const holds = (stem: string, other: string): boolean =>
    cardPathsOf(stem).some((path) => isSameText(disk.read(path), files.get(`${folderOf(path)}/${other}.md`)?.read()))
  const swapped = renamed.filter(({ from, to }) => holds(from, to) && holds(to, from))
  return new Set(swapped.flatMap(({ from, to }) => [from, to].flatMap(cardPathsOf)))
}

/** What a card or file is to be, if someone has worked on it since git stopped. */
function usersVersion(paths: Paths, merged: MergedBoard, stopped: Stopped, isFirstRun: boolean): Targets | undefined {
  const { disk, left, staged, disputed } = stopped
  const present = paths.filter((path) => kindOf(disk, path))
  const asItIs = new Map(present.map((path) => [path, onDisk(disk, path)]))
  const [place = '', twice] = paths.filter((path) => merged.files.has(path))
  const wanted = merged.files.get(place)

  if (wanted?.conflict) {
    // It cannot hold markers, so only `git add` says that it is resolved.
    if (wanted.id !== undefined) return disputed.has(place) && staged.has(place) ? asItIs : undefined
    // To keep a card that the other side has deleted is to leave it as git left it.
    const mayBeChosen = !isFirstRun || !wanted.conflict.ours || !wanted.conflict.theirs
    const isResolved = mayBeChosen && present.length <= 1 && !present.some((path) => hasMarkers(disk.read(path)))
    if (disputed.has(place) && isResolved) return asItIs
  }
  if (!paths.some((path) => isEdited(stopped, path))) return undefined
  const edited = present.find((path) => isEdited(stopped, path))
  if (!wanted) return edited === undefined ? undefined : asItIs
  const wasMerged = !wanted.conflict && isSameFile(staged.get(place), wanted) && present.length === 1
  if (wasMerged || twice || present.length === 0) return asItIs
  if (edited === undefined) return undefined

  const before = [edited, ...paths].map((path) => left.get(path)).find(Boolean)
  const now = onDisk(disk, edited)
  const versions = before && mapThree({ base: before, ours: now, theirs: wanted }, (file) => file.read())
  // Who has edited a file in conflict has resolved it. Other edits are merged like a third side's.
  const isMergeable =
    isCardPath(place) &&
    !wanted.conflict &&
    versions &&
    !hasMarkers(versions.base) &&
    Object.values(versions).every((one) => one?.editable)
  const text = isMergeable && resolved(mergeCard(mapThree(versions, ({ text }) => text)), 'ours')
  return new Map([[left.has(edited) ? place : edited, text ? fileOf(Document.fromText(text)) : now]])
}

function onDisk(disk: Snapshot, path: string): File {
  const isFile = kindOf(disk, path) === 'file'
  return fileOf((isFile && disk.read(path)) || Document.fromText(''), isFile ? undefined : SYMBOLIC_LINK)
}

/** Since git stopped. Of a symbolic link or a very large file, only whether it is there can be told. */
function isEdited({ disk, left }: Stopped, path: string): boolean {
  const [file, kind] = [left.get(path), kindOf(disk, path)]
  if (!file || kind !== 'file' || !isRegular(file)) return !file !== !kind
  return !(file.read().truncated && disk.read(path)?.truncated) && !isSameText(file.read(), disk.read(path))
}

function draftOf(targets: Targets, stopped: Stopped): Pick<Settled, 'draft' | 'unwritten'> {
  const { disk, left } = stopped
  const draft = new Draft(disk)
  const unwritten: string[] = []
  const idOnDisk = (path: string): string | undefined => (isEdited(stopped, path) ? undefined : left.get(path)?.id)
  const surplus = new Set([...targets].flatMap(([path, file]) => (!file && kindOf(disk, path) ? path : [])))
  // A file of any size or kind can be moved, and keeps its mode and line breaks.
  const movable = groupBy(surplus, idOnDisk)
  for (const [path, file] of targets) {
    if (!file || (file.id !== undefined && file.id === idOnDisk(path))) continue
    const from = file.id !== undefined && !kindOf(disk, path) && movable.get(file.id)?.pop()
    if (from && surplus.delete(from)) draft.apply([{ kind: 'move', from, to: path }])
    else if (!write(draft, path, file)) unwritten.push(path)
  }
  for (const path of surplus) if (!write(draft, path, undefined)) unwritten.push(path)
  removeEmptied(draft, [...targets.keys()])
  return { draft, unwritten }
}

/** With no file it removes the one that is there. False where the journal could not take that back. */
function write(draft: Draft, path: string, file: File | undefined): boolean {
  const kind = kindOf(draft, path)
  if (file && !isRegular(file)) return kind === 'other'
  const [before, after] = [kind === 'file' ? draft.read(path) : undefined, file?.read()]
  if (isSameText(before, after)) return true
  if (after?.truncated || before?.truncated || (kind && !before)) return false
  for (const folder of [...selfAndAncestors(folderOf(path))].reverse())
    if (!kindOf(draft, folder)) draft.take({ kind: 'make-folder', path: folder })
  draft.take({ kind: 'write', path, before, after: after && withLineBreaksOf(before, after) })
  return true
}

/** As git does, but not the collections. */
function removeEmptied(draft: Draft, paths: readonly string[]): void {
  const isInCollection = (folder: string): boolean => CARD_FOLDERS.some((name) => folder.startsWith(`${name}/`))
  const folders = unique(paths.flatMap((path) => [...selfAndAncestors(folderOf(path))])).filter(isInCollection)
  for (const path of folders.sort().reverse())
    if (kindOf(draft, path) === 'folder' && draft.list(path).size === 0) draft.take({ kind: 'remove-folder', path })
}

/** git may have checked it out with CRLF. */
function withLineBreaksOf(before: Document | undefined, after: Document): Document {
  const isConverted = before && after.editable && lineBreakOf(before.text) === '\r\n' && !after.text.includes('\r')
  return isConverted ? Document.fromText(after.text.replaceAll('\n', '\r\n')) : after
}

/** Line breaks are git's doing. */
function isSameText(one: Document | undefined, other: Document | undefined): boolean {
  if (!one || !other) return false
  const withLf = ({ text }: Document): string => text.replaceAll('\r\n', '\n')
  return one.equals(other) || (one.editable && other.editable && withLf(one) === withLf(other))
}

function hasMarkers(document: Document | undefined): boolean {
  return document !== undefined && unresolvedConflicts(document).length > 0
}
