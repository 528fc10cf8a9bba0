import { Document } from '../card/document.js'
import { cached, groupBy } from '../text/collect.js'
import { folderOf, join, nameOf, selfAndAncestors } from '../text/paths.js'

/** `other` is a symbolic link, a pipe or a submodule: it takes a name, and is never read. */
export type EntryKind = 'file' | 'folder' | 'other'
export type Listing = ReadonlyMap<string, EntryKind>

/** A task root at one moment. Asked twice, it answers the same. */
export interface Snapshot {
  /** Empty for a folder that is not there. */
  list(folder: string): Listing
  read(path: string): Document | undefined
  /** A file's `linkNamesIn`, where that is known without reading it. */
  linkNames?(folder: string, name: string): readonly string[] | undefined
  /** Whether a sparse checkout has left a file off the disk, so that it can be read and not changed. */
  isLeftOut?(path: string): boolean
}

export const NO_ENTRIES: Listing = new Map()

export function kindOf(snapshot: Snapshot, path: string): EntryKind | undefined {
  return path === '' ? 'folder' : snapshot.list(folderOf(path)).get(nameOf(path))
}

/** The same for a path that a user gave: nothing if it has `..` or a symbolic link on the way. */
export function listedKindOf(snapshot: Snapshot, path: string): EntryKind | undefined {
  const folders = [...selfAndAncestors(folderOf(path))].reverse()
  return folders.every((folder) => kindOf(snapshot, folder) === 'folder') && !path.startsWith('/')
    ? kindOf(snapshot, path)
    : undefined
}

/** Everything below a folder, each folder before its entries. */
export function* walk(
  snapshot: Snapshot,
  folder: string,
  enter: (name: string) => boolean = () => true,
): Generator<[path: string, kind: EntryKind]> {
  for (const [name, kind] of snapshot.list(folder)) {
    yield [join(folder, name), kind]
    if (kind === 'folder' && enter(name)) yield* walk(snapshot, join(folder, name), enter)
  }
}

/** A snapshot of a flat list of paths, as git and callers with files in memory have them. */
export function snapshotOf(
  entries: Iterable<readonly [path: string, kind: EntryKind]>,
  read: Snapshot['read'],
): Snapshot {
  const folders = new Map<string, Map<string, EntryKind>>()
  const add = (path: string, kind: EntryKind): void => {
    const listing = cached(folders, folderOf(path), (folder) => {
      if (folder) add(folder, 'folder')
      return new Map()
    })
    listing.set(nameOf(path), kind)
  }
  for (const [path, kind] of entries) add(path, kind)
  return { list: (folder) => folders.get(folder) ?? NO_ENTRIES, read }
}

/** `base` with these files in it, as an editor's unsaved ones. */
export function withFiles(base: Snapshot | undefined, files: ReadonlyMap<string, Document>): Snapshot {
  const added = snapshotOf(
    Array.from(files.keys(), (path) => [path, 'file']),
    (path) => files.get(path),
  )
  if (!base) return added
  const listings = new Map<string, Listing>()
  return {
    list: (folder) => cached(listings, folder, () => new Map([...base.list(folder), ...added.list(folder)])),
    read: (path) => files.get(path) ?? base.read(path),
    linkNames: (folder, name) => (files.has(join(folder, name)) ? undefined : base.linkNames?.(folder, name)),
  }
}

/** `base` with files changed in its folders. A path with no document is a file that is gone. */
export function withChanges(base: Snapshot, changes: ReadonlyMap<string, Document | undefined>): Snapshot {
  const byFolder = groupBy(changes, ([path]) => folderOf(path))
  const listings = new Map<string, Listing>()
  const changed = (folder: string): Listing => {
    const listing = new Map(base.list(folder))
    for (const [path, document] of byFolder.get(folder) ?? [])
      if (document) listing.set(nameOf(path), 'file')
      else listing.delete(nameOf(path))
    return listing
  }
  return {
    list: (folder) => (byFolder.has(folder) ? cached(listings, folder, changed) : base.list(folder)),
    read: (path) => (changes.has(path) ? changes.get(path) : base.read(path)),
    linkNames: (folder, name) => (changes.has(join(folder, name)) ? undefined : base.linkNames?.(folder, name)),
  }
}

export function documentsOf(files: Readonly<Record<string, string | Uint8Array>>): Map<string, Document> {
  return new Map(Object.entries(files).map(([path, content]) => [path, Document.fromBytes(Buffer.from(content))]))
}
