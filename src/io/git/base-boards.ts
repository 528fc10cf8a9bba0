// A board as the commits before the working tree have it, for the operations, which are synchronous.

import { join } from 'node:path'
import type { Document } from '../../card/document.js'
import type { ArchiveBase } from '../../engine/touched-archive.js'
import { TaskLintError } from '../../errors.js'
import type { Snapshot } from '../../snapshot/snapshot.js'
import { pathInside } from '../paths.js'
import {
  archiveChangesIn,
  archiveDiffArguments,
  formerFolder,
  hasArchive,
  hasCollection,
  isAllDeleted,
} from './change.js'
import { type Checkout, checkoutAt, lineOf } from './checkout.js'
import { listTree, treeSnapshot } from './objects.js'
import { noCommit, noMergeBase } from './repository.js'
import { askGit, gitText } from './run.js'

/** `head`, the board at `root`, in its merge base with a revision, or else in each parent of the next commit. */
export function baseBoards(root: string, head: Snapshot, revision: string | undefined): ArchiveBase[] {
  const checkout = checkoutAt(root)
  if (!checkout && revision === undefined) return []
  if (!checkout) throw new TaskLintError('git', `${root} is not in a git repository`)
  const { top } = checkout
  const folder = pathInside(top, root) ?? ''
  const parents = parentsOfNextCommit(checkout)
  const blobs = new Map<string, Document>()
  return (revision === undefined ? parents : [mergeBase(top, revision, parents)]).map((commit) => {
    const boardIn = (path: string): Snapshot => treeSnapshot(top, listTree(top, commit, path), blobs)
    const snapshot = boardIn(folder)
    const diff = hasArchive(snapshot) ? gitText(top, archiveDiffArguments(commit, folder)) : ''
    const unmoved = { snapshot, archiveChanges: archiveChangesIn(diff, folder, snapshot, head) }
    if (hasCollection(snapshot)) return unmoved
    const listing = gitText(top, ['diff-index', '--no-renames', '--diff-filter=D', '--name-only', '-z', commit, '--'])
    const deleted = new Set(listing.split('\0'))
    const from = formerFolder(deleted, head)
    if (from === undefined) return unmoved
    const old = boardIn(from)
    return isAllDeleted(old, from, deleted) ? { snapshot: old } : unmoved
  })
}

function parentsOfNextCommit({ top, gitDir }: Checkout): string[] {
  const head = gitText(top, ['rev-parse', '--revs-only', 'HEAD']).trim()
  return [head, ...(lineOf(join(gitDir, 'MERGE_HEAD'))?.split('\n') ?? [])].filter(Boolean)
}

function mergeBase(top: string, revision: string, parents: readonly string[]): string {
  const commit = askGit(top, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`])
  if (commit === undefined) throw noCommit(revision)
  const base = askGit(top, ['merge-base', commit, ...parents])
  if (base === undefined) throw noMergeBase(revision)
  return base
}
