// The two sides of a change to a board: the index or the working tree, and the same board in each parent.

import { join } from 'node:path'
import { archiveOf } from '../../board/board.js'
import { isMarkdown, stemOf } from '../../board/names.js'
import { COLLECTIONS } from '../../card/format.js'
import { LINK_KEYS } from '../../card/known-fields.js'
import { CONFIG_FILES } from '../../config/config.js'
import { kindOf, type Snapshot } from '../../snapshot/snapshot.js'
import { groupBy } from '../../text/collect.js'
import { folderOf, join as joinPath, nameOf } from '../../text/paths.js'
import type { Blobs } from './blobs.js'
import { type GitTree, type Repository, subtree } from './repository.js'

const LINTED_FOLDERS: readonly string[] = ['', ...COLLECTIONS]

export interface Base {
  readonly commit: string
  /** The real path that the task root had there. It differs if the change moves the board. */
  readonly root: string
  readonly snapshot: Snapshot
  /** Fetches the blobs that a lint of it will read. */
  prefetch(): Promise<void>
  /** The paths at which it differs from the changed board, where git has told that already. */
  readonly changed?: readonly string[]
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
      // It shares all other blobs with the index.
      return baseOf(
        repository,
        { commit, root, snapshot, changed: [...tree.keys()], prefetch: async () => {} },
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
  const bases = commits.map(async (commit) =>
    baseOf(repository, await boardIn(repository, commit, folder), head, 'working-tree'),
  )
  return { root, blobs: repository.blobs, head, bases: await Promise.all(bases) }
}

export function hasCollection(snapshot: Snapshot): boolean {
  return COLLECTIONS.some((collection) => kindOf(snapshot, collection) === 'folder')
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
    for (const path of [...CONFIG_FILES, ...paths]) snapshot.read(path)
    readMore?.()
  })
  const archived = groupBy(markdownIn(snapshot, COLLECTIONS.map(archiveOf)), (path) => stemOf(nameOf(path)))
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

function markdownIn(snapshot: Snapshot, folders: readonly string[]): string[] {
  const paths: string[] = []
  for (const folder of folders)
    for (const [name, kind] of snapshot.list(folder))
      if (kind === 'file' && isMarkdown(name)) paths.push(joinPath(folder, name))
  return paths
}
