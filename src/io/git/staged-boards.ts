// Which boards the commit being made has to do with. Folders are from the repository's top.

import { join, resolve } from 'node:path'
import { COLLECTIONS, RESERVED_FOLDERS } from '../../card/format.js'
import { kindOf } from '../../snapshot/snapshot.js'
import { unique } from '../../text/collect.js'
import { folderOf, isWithin, nameOf, selfAndAncestors } from '../../text/paths.js'
import { byCodeUnit } from '../../text/words.js'
import { isFolder, pathInside, realPath } from '../paths.js'
import { findRoot, rootAt } from '../root.js'
import type { Repository } from './repository.js'

/** The board that `named` is or holds: in the working tree, or else in the index or a parent. */
export function namedBoard(repository: Repository, named: string): string | undefined {
  const from = realPath(named)
  let root = rootAt(from)
  if (!root) {
    // It may be deleted, or outside a sparse checkout.
    const within = repository.pathOf(from)
    const parents = repository.parentsOfNextCommit().map((id) => repository.commitTree(id, within))
    const trees = [repository.indexTree(within), ...parents]
    const snapshots = trees.map((tree) => repository.snapshot(tree, within))
    root = rootAt(from, (folder) =>
      snapshots.some((snapshot) => kindOf(snapshot, pathInside(from, resolve(folder)) ?? '') === 'folder'),
    )
  }
  return root && repository.pathOf(root)
}

/** The nearest board from a folder upwards, in the working tree. */
export function nearestBoard(repository: Repository, start: string): string | undefined {
  const root = findRoot(realPath(start))
  return root && pathInside(repository.top, realPath(root))
}

export function isTouched(repository: Repository, folder: string): boolean {
  return changedPaths(repository).some((path) => isWithin(path, folder))
}

/** Against each parent, as a merge can lose what the other side has brought. */
function changedPaths(repository: Repository): string[] {
  const parents = unique([repository.head, ...repository.parentsOfNextCommit()])
  return parents.flatMap((parent) => [...repository.stagedSince(parent).keys()])
}

/** Every folder that has a collection and a staged change below it, outer ones first. Some may hold no card. */
export function touchedBoards(repository: Repository): string[] {
  const changed = unique(changedPaths(repository).map(folderOf))
  const folders = new Set(['', ...changed.flatMap((folder) => [...selfAndAncestors(folder)])])
  const holdsCollection = (folder: string): boolean =>
    COLLECTIONS.some(
      (name) => folders.has(folder ? `${folder}/${name}` : name) || isFolder(join(repository.top, folder, name)),
    )
  // An archive has collections of its own, and belongs to the board above it.
  const boardOf = (folder: string): string => (RESERVED_FOLDERS.includes(nameOf(folder)) ? folderOf(folder) : folder)
  return unique([...folders].filter(holdsCollection).map(boardOf)).sort(byCodeUnit)
}
