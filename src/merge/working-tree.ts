// From what git has left in the working tree to the merged board. What was changed there since git stopped is kept, so
// `merge` can run again after each fix.

import { unresolvedConflicts } from '../card/conflicts.js'
import { Document } from '../card/document.js'
import { Draft } from '../snapshot/draft.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { groupBy, unique } from '../text/collect.js'
import { lineBreakOf } from '../text/lines.js'
import { folderOf, selfAndAncestors } from '../text/paths.js'
import { isRegular, type MergedBoard, type MergedFile } from './board.js'
import { mergeCard } from './card.js'
import { stemAt } from './identity.js'
import { CARD_FOLDERS, type File, type Files, isCardPath, isSameFile, isSameText } from './match-cards.js'
import { resolved, type Three } from './three-way.js'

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

const hasMarkers = (document: Document | undefined): boolean =>
  document !== undefined && unresolvedConflicts(document).length > 0

export function settle(merged: MergedBoard, stopped: Stopped): Settled {
  const { disk, head, left, staged, unmerged } = stopped
  const differs = (path: string): boolean =>
    unmerged.has(path) ||
    [left, staged, merged.files].some((files) => !isSameFile(files.get(path), head.get(path))) ||
    merged.files.get(path)?.conflict !== undefined
  const all = unique([head, left, staged, merged.files, unmerged].flatMap((files) => [...files.keys()]))
  // A card is one thing in whichever folder it is.
  const groups = unique(
    all
      .filter(differs)
      .filter(merged.owns)
      .map((path) => (isCardPath(path) ? stemAt(path) : `/${path}`)),
  ).map((key) => (key.startsWith('/') ? [key.slice(1)] : CARD_FOLDERS.map((folder) => `${folder}/${key}.md`)))
  const isEdited = (path: string): boolean => {
    const [file, kind] = [left.get(path), kindOf(disk, path)]
    if (!file || !kind || kind !== 'file' || !isRegular(file)) return !file !== !kind
    return !(file.read().truncated && disk.read(path)?.truncated) && !isSameText(file.read(), disk.read(path))
  }
  const swapped = swappedStems(merged, disk)
  const isFirstRun = !groups.flat().some(isEdited)

  const targets = new Map<string, MergedFile | undefined>()
  const conflicts = new Map<string, Three<File | undefined> | undefined>()
  for (const paths of groups) {
    const own = swapped.has(stemAt(paths[0] ?? ''))
      ? undefined
      : ownVersion(paths, merged, stopped, isEdited, isFirstRun)
    for (const path of paths) {
      const file = own ? own.get(path) : merged.files.get(path)
      if (file || kindOf(disk, path) || staged.has(path) || unmerged.has(path)) targets.set(path, file)
      // Markers that a side has committed are an old issue of the board.
      if (file?.conflict || (own && file && isRegular(file) && unmerged.has(path) && hasMarkers(file.read())))
        conflicts.set(path, merged.files.get(path)?.conflict)
    }
  }
  const { draft, unwritten } = draftOf(targets, stopped, isEdited)
  const open = new Set([...conflicts.keys(), ...unwritten])
  return { draft, conflicts, unwritten, resolved: [...targets.keys()].filter((path) => !open.has(path)) }
}

/** `fix` cannot tell a rebase from a merge, so it may have given the number to the other of two cards. */
function swappedStems({ files, renumbered }: MergedBoard, disk: Snapshot): Set<string> {
  const hasCardOf = (stem: string, other: string): boolean =>
    CARD_FOLDERS.some((folder) => {
      const wanted = files.get(`${folder}/${other}.md`)
      return wanted && isSameText(wanted.read(), disk.read(`${folder}/${stem}.md`))
    })
  return new Set(renumbered.flatMap(({ from, to }) => (hasCardOf(from, to) && hasCardOf(to, from) ? [from, to] : [])))
}

/** What one card or file is to be, where someone has worked on it since git stopped. */
function ownVersion(
  paths: readonly string[],
  merged: MergedBoard,
  { disk, left, staged, disputed }: Stopped,
  isEdited: (path: string) => boolean,
  isFirstRun: boolean,
): ReadonlyMap<string, MergedFile> | undefined {
  const present = paths.filter((path) => kindOf(disk, path))
  const onDisk = (path: string): File => ({
    mode: kindOf(disk, path) === 'file' ? '100644' : '120000',
    read: () => disk.read(path) as Document,
  })
  const asItIs = new Map(present.map((path) => [path, onDisk(path)]))
  const [place, twice] = paths.filter((path) => merged.files.has(path))
  const wanted = merged.files.get(place ?? '')

  if (place && wanted?.conflict) {
    // To keep a deleted card, or a side of a file without markers, is to leave it as it is.
    const mayBeChoice = !isFirstRun || !wanted.conflict.ours || !wanted.conflict.theirs || wanted.id !== undefined
    const isResolved = disputed.has(place) && mayBeChoice && !present.some((path) => hasMarkers(disk.read(path)))
    // Without markers, only `git add` says that it is resolved.
    if (wanted.id !== undefined) return isResolved && staged.has(place) ? asItIs : undefined
    if (isResolved && present.length <= 1) return asItIs
  }
  if (!paths.some(isEdited)) return undefined
  if (!place || !wanted) return present.some(isEdited) ? asItIs : undefined
  const edited = present.find(isEdited)
  if (
    twice ||
    present.length === 0 ||
    (!wanted.conflict && isSameFile(staged.get(place), wanted) && present.length === 1)
  )
    return asItIs
  if (!edited) return undefined

  const before = left.get(edited) ?? paths.map((path) => left.get(path)).find(Boolean)
  const now = disk.read(edited)
  const isText = [before?.read(), now, wanted.read()].every((document) => document?.editable)
  const path = left.has(edited) ? place : edited
  if (!before || !now || !isText || wanted.conflict || hasMarkers(before.read()) || !isCardPath(place))
    return new Map([[path, { ...onDisk(edited), ...(hasMarkers(now) && { conflict: wanted.conflict }) }]])
  const text = resolved(mergeCard({ base: before.read().text, ours: now.text, theirs: wanted.read().text }), 'ours')
  return new Map([[path, { mode: wanted.mode, read: () => Document.fromText(text) }]])
}

function draftOf(
  targets: ReadonlyMap<string, File | undefined>,
  { disk, left }: Stopped,
  isEdited: (path: string) => boolean,
): Pick<Settled, 'draft' | 'unwritten'> {
  const draft = new Draft(disk)
  const unwritten: string[] = []
  const surplus = new Set([...targets].flatMap(([path, file]) => (!file && kindOf(disk, path) ? path : [])))
  // A file of any size or kind can be moved, and keeps its mode and line endings.
  const movable = groupBy(
    [...surplus].filter((path) => !isEdited(path)),
    (path) => left.get(path)?.id,
  )
  for (const [path, file] of targets) {
    if (!file) continue
    const kind = kindOf(disk, path)
    const from = !kind && file.id !== undefined && movable.get(file.id)?.pop()
    if (from) {
      draft.apply([{ kind: 'move', from, to: path }])
      surplus.delete(from)
      continue
    }
    const isThere = kind && file.id !== undefined && left.get(path)?.id === file.id && !isEdited(path)
    if (isThere || (kind === 'other' && !isRegular(file))) continue
    const [before, after] = [kind && disk.read(path), isRegular(file) ? file.read() : undefined]
    if (before && after && (before === after || isSameText(before, after))) continue
    if (!after || after.truncated || before?.truncated || (kind && !before)) {
      unwritten.push(path)
      continue
    }
    for (const folder of [...selfAndAncestors(folderOf(path))].reverse())
      if (!kindOf(draft, folder)) draft.take({ kind: 'make-folder', path: folder })
    draft.take({ kind: 'write', path, before, after: withLineBreaksOf(before, after) })
  }
  for (const path of surplus) {
    const before = kindOf(disk, path) === 'file' ? disk.read(path) : undefined
    if (!before || before.truncated) {
      unwritten.push(path)
      continue
    }
    draft.take({ kind: 'write', path, before })
  }
  removeEmptied(draft, [...targets.keys()])
  return { draft, unwritten }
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
