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
import type { Blobs } from './blobs.js'
import { type GitTree, type Repository, subtree } from './repository.js'

const LINTED_FOLDERS: readonly string[] = ['', ...COLLECTIONS]
const ARCHIVE_FOLDERS = COLLECTIONS.map(archiveOf)

export interface Base {
  readonly commit: string
  /** The real path that the task root had there. It differs if the change moves the board. */
  readonly root: string
  readonly snapshot: Snapshot
  /** Fetches the blobs that a lint of it will read. */
  prefetch(): Promise<void>
  /** The paths at which it differs from the changed board, where git has told that already. */
  readonly changed?: readonly string[]
  /** The archived files that may differ. None where the board is new, or has moved. */
  readonly archiveChanges?: readonly string[]
}

/** Its snapshots are read inside `blobs.settle`. */
export interface Change {
  readonly root: string
  readonly blobs: Blobs
  readonly head: Snapshot
  /** One for each parent; none for a first commit. */
  readonly bases: readonly Base[]
  /** The same as a base's, where `head` is read from git. */
  prefetch?(): Promise<void>
}

/** The commit being made. `folder` is the task root, from the repository's top. */
export async function stagedChange(repository: Repository, folder: string): Promise<Change> {
  const commits = repository.parentsOfNextCommit()
  const [index, ...diffs] = await Promise.all([
    repository.indexTree(folder),
    ...commits.map((commit) => repository.stagedSince(commit)),
  ])
  const { blobs, top } = repository
  const root = join(top, folder)
  const head = repository.snapshot(index)
  const changes = diffs.map((diff) => subtree(diff, folder))
  const bases = await Promise.all(
    commits.map((commit, at) => {
      const tree = changes[at] as GitTree
      const snapshot = repository.reverted(head, tree)
      const changed = [...tree.keys()]
      const archiveChanges = hasBoard(snapshot) ? changed.filter(isArchivedCardPath) : []
      // It shares all other blobs with the index.
      return baseOf(
        repository,
        { commit, root, snapshot, changed, archiveChanges, prefetch: async () => {} },
        head,
        'index',
      )
    }),
  )
  const readChanged = (): void => {
    for (const [at, { snapshot }] of bases.entries())
      for (const path of changes[at]?.keys() ?? [])
        if (CONFIG_FILES.includes(path) || (isMarkdown(path) && LINTED_FOLDERS.includes(folderOf(path))))
          snapshot.read(path)
    for (const path of bases[0]?.archiveChanges ?? []) head.read(path)
  }
  return { root, blobs, head, bases, prefetch: () => prefetch(blobs, head, readChanged) }
}

/** The working tree of the task root at `root`, which `head` shows, against some commits. */
export async function workingChange(
  repository: Repository,
  root: string,
  head: Snapshot,
  commits: readonly string[],
): Promise<Change> {
  const folder = repository.pathOf(root)
  const bases = commits.map(async (commit) => {
    const base = await boardIn(repository, commit, folder)
    const diff = hasArchive(base.snapshot) ? await repository.git(...archiveDiffArguments(commit, folder)) : ''
    return baseOf(
      repository,
      { ...base, archiveChanges: archiveChangesIn(diff, folder, base.snapshot, head) },
      head,
      'working-tree',
    )
  })
  return { root, blobs: repository.blobs, head, bases: await Promise.all(bases) }
}

export function hasCollection(snapshot: Snapshot): boolean {
  return COLLECTIONS.some((collection) => kindOf(snapshot, collection) === 'folder')
}

/** git has no empty folders, so a board whose cards are all finished may be only an archive. */
function hasBoard(snapshot: Snapshot): boolean {
  return hasCollection(snapshot) || hasArchive(snapshot)
}

export function hasArchive(snapshot: Snapshot): boolean {
  return ARCHIVE_FOLDERS.some((folder) => snapshot.list(folder).size > 0)
}

function isArchivedCardPath(path: string): boolean {
  return path.endsWith('.md') && ARCHIVE_FOLDERS.includes(folderOf(path))
}

export function archiveDiffArguments(commit: string, folder: string): string[] {
  return ['diff-index', '--name-only', '-z', '--no-renames', commit, '--', `:(top,literal)${joinPath(folder, ARCHIVE)}`]
}

/** What that diff printed, and the archived files that are new, as it leaves out the untracked. */
export function archiveChangesIn(diff: string, folder: string, base: Snapshot, head: Snapshot): string[] {
  if (!hasBoard(base)) return []
  const listed = diff.split('\0').map((path) => (folder ? path.slice(folder.length + 1) : path))
  const added = markdownIn(head, ARCHIVE_FOLDERS).filter((path) => !kindOf(base, path))
  return unique([...listed, ...added]).filter(isArchivedCardPath)
}

async function boardIn(repository: Repository, commit: string, folder: string): Promise<Base> {
  const snapshot = repository.snapshot(await repository.commitTree(commit, folder))
  return { commit, root: join(repository.top, folder), snapshot, prefetch: () => prefetch(repository.blobs, snapshot) }
}

/** Where the commit has no board in the same place, the change may have moved one there. */
async function baseOf(
  repository: Repository,
  unmoved: Base,
  head: Snapshot,
  side: 'index' | 'working-tree',
): Promise<Base> {
  const { commit, snapshot } = unmoved
  if (hasCollection(snapshot)) return unmoved
  const deleted = new Set(await repository.deletedSince(commit, side))
  const folder = formerFolder(deleted, head)
  if (folder === undefined) return unmoved
  const old = await boardIn(repository, commit, folder)
  return isAllDeleted(old.snapshot, folder, deleted) ? old : unmoved
}

/** The folder that most of a board's cards were deleted from. The paths are from the repository's top. */
export function formerFolder(deleted: ReadonlySet<string>, head: Snapshot): string | undefined {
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
export function isAllDeleted(old: Snapshot, folder: string, deleted: ReadonlySet<string>): boolean {
  return markdownIn(old, COLLECTIONS).every((path) => deleted.has(joinPath(folder, path)))
}

/**
 * Fetches what a lint will read, so that it need not run again for each round of blobs that it finds missing.
 * `readMore` adds to the first round.
 */
async function prefetch(blobs: Blobs, snapshot: Snapshot, readMore?: () => void): Promise<void> {
  const paths = markdownIn(snapshot, LINTED_FOLDERS)
  await blobs.load(() => {
    for (const path of [
      ...CONFIG_FILES,
      ...paths,
      ...markdownIn(
        snapshot,
        COLLECTIONS.flatMap((folder) => subfoldersOf(snapshot, folder)),
      ),
    ])
      snapshot.read(path)
    readMore?.()
  })
  const archived = groupBy(markdownIn(snapshot, ARCHIVE_FOLDERS), (path) => stemOf(nameOf(path)))
  if (archived.size === 0) return
  const readArchived = (stem: string): void => {
    for (const path of archived.get(stem) ?? []) snapshot.read(path)
  }
  await blobs.load(() => {
    for (const path of paths) {
      const frontmatter = snapshot.read(path)?.frontmatter
      readArchived(stemOf(nameOf(path)))
      for (const key of LINK_KEYS) frontmatter?.plainValues(key)?.forEach(readArchived)
    }
  })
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
