// The two sides of a change to a board: the index or the working tree, and the same board in each parent.

import { join } from 'node:path'
import { isMarkdown, stemOf } from '../../board/names.js'
import { archiveOf } from '../../board/places.js'
import { searchedFoldersIn } from '../../board/subfolders.js'
import { ARCHIVE, COLLECTIONS } from '../../card/format.js'
import { LINK_KEYS } from '../../card/known-fields.js'
import { CONFIG_FILES } from '../../config/config.js'
import { kindOf, type Snapshot } from '../../snapshot/snapshot.js'
import { groupBy, unique } from '../../text/collect.js'
import { folderOf, join as joinPath, nameOf } from '../../text/paths.js'
import type { GitEntry, GitTree } from './objects.js'
import type { FormerEntries, Repository } from './repository.js'

const LINTED_FOLDERS: readonly string[] = ['', ...COLLECTIONS]
const ARCHIVE_FOLDERS = COLLECTIONS.map(archiveOf)

export interface Base {
  readonly commit: string
  /** The real path that the task root had there. It differs if the change moves the board. */
  readonly root: string
  readonly snapshot: Snapshot
  /** Reads at once the blobs that a lint of it will ask for, unless it shares them with the changed board. */
  preload?(): void
  /** The paths at which it differs from the changed board, where git has told that already. */
  readonly changed?: readonly string[]
  /** The archived files that may differ. None where the board is new, or has moved. */
  readonly archiveChanges?: readonly string[]
}

export interface Change {
  readonly root: string
  readonly head: Snapshot
  /** One for each parent; none for a first commit. */
  readonly bases: readonly Base[]
  /** The same as a base's, where `head` is read from git. */
  preload?(): void
}

/** The commit being made. `folder` is the task root, from the repository's top. */
export function stagedChange(repository: Repository, folder: string): Change {
  const root = join(repository.top, folder)
  const index = repository.indexTree(folder)
  const head = repository.snapshot(index, folder)
  const alsoRead: (GitEntry | undefined)[][] = []
  const bases = repository.parentsOfNextCommit().map((commit) => {
    const former = below(repository.stagedSince(commit), folder)
    const snapshot = repository.reverted(head, former, folder)
    const changed = [...former.keys()]
    const archiveChanges = hasBoard(snapshot) ? changed.filter(isArchivedCardPath) : []
    alsoRead.push(
      changed.filter(isLintedPath).map((path) => former.get(path)),
      archiveChanges.map((path) => index.get(path)),
    )
    return baseOf(repository, { commit, root, snapshot, changed, archiveChanges }, head, 'index')
  })
  return { root, head, bases, preload: () => preload(repository, index, head, alsoRead.flat()) }
}

/** The working tree of the task root at `root`, which `head` shows, against some commits. */
export function workingChange(
  repository: Repository,
  root: string,
  head: Snapshot,
  commits: readonly string[],
): Change {
  const folder = repository.pathOf(root)
  const bases = commits.map((commit) => {
    const base = boardIn(repository, commit, folder)
    const archiveChanges = hasBoard(base.snapshot) ? archiveChangesSince(repository, folder, base, head) : []
    return baseOf(repository, { ...base, archiveChanges }, head, 'working-tree')
  })
  return { root, head, bases }
}

export function hasCollection(snapshot: Snapshot): boolean {
  return COLLECTIONS.some((collection) => kindOf(snapshot, collection) === 'folder')
}

/** git has no empty folders, so a board whose cards are all finished may be only an archive. */
function hasBoard(snapshot: Snapshot): boolean {
  return hasCollection(snapshot) || hasArchive(snapshot)
}

function hasArchive(snapshot: Snapshot): boolean {
  return ARCHIVE_FOLDERS.some((folder) => snapshot.list(folder).size > 0)
}

function isArchivedCardPath(path: string): boolean {
  return path.endsWith('.md') && ARCHIVE_FOLDERS.includes(folderOf(path))
}

function isLintedPath(path: string): boolean {
  return CONFIG_FILES.includes(path) || (isMarkdown(path) && LINTED_FOLDERS.includes(folderOf(path)))
}

function below(entries: FormerEntries, folder: string): FormerEntries {
  const prefix = joinPath(folder, '')
  const inside = [...entries].filter(([path]) => path.startsWith(prefix))
  return new Map(inside.map(([path, entry]) => [path.slice(prefix.length), entry]))
}

/** Those that git lists, and those that are new, as it leaves out the untracked. */
function archiveChangesSince(
  repository: Repository,
  folder: string,
  { commit, snapshot }: Base,
  head: Snapshot,
): string[] {
  const listed = hasArchive(snapshot) ? repository.changedSince(commit, joinPath(folder, ARCHIVE)) : []
  const added = markdownIn(head, ARCHIVE_FOLDERS).filter((path) => !kindOf(snapshot, path))
  return unique([...listed.map((path) => path.slice(joinPath(folder, '').length)), ...added]).filter(isArchivedCardPath)
}

function boardIn(repository: Repository, commit: string, folder: string): Base {
  const tree = repository.commitTree(commit, folder)
  const snapshot = repository.snapshot(tree, folder)
  return { commit, root: join(repository.top, folder), snapshot, preload: () => preload(repository, tree, snapshot) }
}

/** Where the commit has no board in the same place, the change may have moved one there. */
function baseOf(repository: Repository, unmoved: Base, head: Snapshot, side: 'index' | 'working-tree'): Base {
  const { commit, snapshot } = unmoved
  if (hasCollection(snapshot)) return unmoved
  const deleted = new Set(repository.deletedSince(commit, side))
  const folder = formerFolder(deleted, head)
  if (folder === undefined) return unmoved
  const old = boardIn(repository, commit, folder)
  return isAllDeleted(old.snapshot, folder, deleted) ? old : unmoved
}

/** The folder that most of a board's cards were deleted from. The paths are from the repository's top. */
function formerFolder(deleted: ReadonlySet<string>, head: Snapshot): string | undefined {
  const moved = [...deleted].filter((path) => {
    const collection = nameOf(folderOf(path))
    return (
      isMarkdown(path) && COLLECTIONS.some((name) => name === collection) && head.list(collection).has(nameOf(path))
    )
  })
  const [from] = [...groupBy(moved, (path) => folderOf(folderOf(path)))].sort(([, a], [, b]) => b.length - a.length)
  return from?.[0]
}

/** Otherwise some cards have gone from one board to another, and both are still there. */
function isAllDeleted(old: Snapshot, folder: string, deleted: ReadonlySet<string>): boolean {
  return markdownIn(old, COLLECTIONS).every((path) => deleted.has(joinPath(folder, path)))
}

/** With two calls at most: the active cards and `more`, and then the archived ones that those name. */
function preload(
  repository: Repository,
  tree: GitTree,
  snapshot: Snapshot,
  more: readonly (GitEntry | undefined)[] = [],
): void {
  const paths = markdownIn(snapshot, LINTED_FOLDERS)
  const subfolders = COLLECTIONS.flatMap((folder) => subfoldersOf(snapshot, folder))
  const active = [...CONFIG_FILES, ...paths, ...markdownIn(snapshot, subfolders)]
  repository.preload([...active.map((path) => tree.get(path)), ...more])

  const archived = groupBy(markdownIn(snapshot, ARCHIVE_FOLDERS), (path) => stemOf(nameOf(path)))
  if (archived.size === 0) return
  const named: (GitEntry | undefined)[] = []
  const add = (stem: string): void => {
    for (const path of archived.get(stem) ?? []) named.push(tree.get(path))
  }
  for (const path of paths) {
    const frontmatter = snapshot.read(path)?.frontmatter
    add(stemOf(nameOf(path)))
    for (const key of LINK_KEYS) frontmatter?.plainValues(key)?.forEach(add)
  }
  repository.preload(named)
}

/** Before any file is read, a folder with a markdown file of its name beside it is most likely a work directory. */
function subfoldersOf(snapshot: Snapshot, folder: string): string[] {
  const found = searchedFoldersIn(snapshot, folder, (name) => snapshot.list(folder).has(`${name}.md`))
  return found.flatMap((path) => [path, ...subfoldersOf(snapshot, path)])
}

function markdownIn(snapshot: Snapshot, folders: readonly string[]): string[] {
  const paths: string[] = []
  for (const folder of folders)
    for (const [name, kind] of snapshot.list(folder))
      if (kind === 'file' && isMarkdown(name)) paths.push(joinPath(folder, name))
  return paths
}
