// The two sides of a change to a board: the index or the working tree, and the same board in each parent.

import { join } from 'node:path'
import { archiveOf } from '../../board/board.js'
import { isMarkdown, stemOf } from '../../board/names.js'
import { ARCHIVE, COLLECTIONS, LINK_KEYS } from '../../card/format.js'
import { CONFIG_FILES } from '../../config/config.js'
import { kindOf, type Snapshot } from '../../snapshot/snapshot.js'
import { groupBy } from '../../text/collect.js'
import { folderOf, join as joinPath, nameOf } from '../../text/paths.js'
import type { Blobs } from './blobs.js'
import { type GitTree, type Repository, subtree } from './repository.js'

export interface Base {
  readonly commit: string
  /** The real path that the task root had there. It differs if the change moves the board. */
  readonly root: string
  readonly snapshot: Snapshot
}

/** Its snapshots are read inside `blobs.settle`. */
export interface Change {
  readonly root: string
  readonly blobs: Blobs
  readonly head: Snapshot
  /** One for each parent; none for a first commit. */
  readonly bases: readonly Base[]
}

/** The commit being made. `folder` is the task root, from the repository's top. */
export async function stagedChange(repository: Repository, folder: string): Promise<Change> {
  const commits = repository.parentsOfNextCommit()
  const [index, ...diffs] = await Promise.all([
    repository.indexTree(folder),
    ...commits.map((commit) => repository.stagedSince(commit)),
  ])
  const head = repository.snapshot(index)
  const bases = commits.map((commit, at) => {
    const snapshot = repository.reverted(head, subtree(diffs[at] as GitTree, folder))
    return baseOf(repository, { commit, folder, snapshot }, head, 'index')
  })
  return { root: join(repository.top, folder), blobs: repository.blobs, head, bases: await Promise.all(bases) }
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
    const snapshot = repository.snapshot(await repository.commitTree(commit, folder))
    return baseOf(repository, { commit, folder, snapshot }, head, 'working-tree')
  })
  return { root, blobs: repository.blobs, head, bases: await Promise.all(bases) }
}

export function hasCollection(snapshot: Snapshot, folder = ''): boolean {
  return COLLECTIONS.some((collection) => kindOf(snapshot, joinPath(folder, collection)) === 'folder')
}

/** Where the commit has no board at `folder`, the change may have moved one there. */
async function baseOf(
  repository: Repository,
  { commit, folder, snapshot }: { commit: string; folder: string; snapshot: Snapshot },
  head: Snapshot,
  side: 'index' | 'working-tree',
): Promise<Base> {
  const unmoved = { commit, root: join(repository.top, folder), snapshot }
  if (hasCollection(snapshot)) return unmoved
  const deleted = new Set(await repository.deletedSince(commit, side))
  const moved = [...deleted].filter((path) => {
    const collection = nameOf(folderOf(path))
    return (
      isMarkdown(path) && COLLECTIONS.some((name) => name === collection) && head.list(collection).has(nameOf(path))
    )
  })
  const [from] = [...groupBy(moved, (path) => folderOf(folderOf(path)))].sort(([, a], [, b]) => b.length - a.length)
  if (!from) return unmoved
  const old = repository.snapshot(await repository.commitTree(commit, from[0]))
  // Otherwise some cards have gone from one board to another, and both are still there.
  const isWhole = markdownIn(old, COLLECTIONS).every((path) => deleted.has(joinPath(from[0], path)))
  return isWhole ? { commit, root: join(repository.top, from[0]), snapshot: old } : unmoved
}

/** Fetches what a lint will read, so that it need not run again for each round of blobs that it finds missing. */
export async function prefetch(blobs: Blobs, snapshot: Snapshot): Promise<void> {
  const paths = markdownIn(snapshot, ['', ...COLLECTIONS])
  await blobs.load(() => {
    for (const path of [...CONFIG_FILES.filter((name) => kindOf(snapshot, name) === 'file'), ...paths])
      snapshot.read(path)
  })
  if (!kindOf(snapshot, ARCHIVE)) return
  const archives = COLLECTIONS.map(archiveOf).map((folder) => ({ folder, listing: snapshot.list(folder) }))
  const readArchived = (stem: string): void => {
    for (const { folder, listing } of archives)
      if (listing.get(`${stem}.md`) === 'file') snapshot.read(`${folder}/${stem}.md`)
  }
  await blobs.load(() => {
    for (const path of paths) {
      const frontmatter = snapshot.read(path)?.frontmatter
      readArchived(stemOf(nameOf(path)))
      for (const key of LINK_KEYS) frontmatter?.plainValues(key)?.forEach(readArchived)
    }
  })
}

function markdownIn(snapshot: Snapshot, folders: readonly string[]): string[] {
  const paths: string[] = []
  for (const folder of folders)
    for (const [name, kind] of snapshot.list(folder))
      if (kind === 'file' && isMarkdown(name)) paths.push(joinPath(folder, name))
  return paths
}
