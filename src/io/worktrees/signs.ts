// A few files and folders whose times show that the one board may have changed, at a fraction of the cost of reading it.

import { join } from 'node:path'
import { CARD_FOLDERS } from '../../board/places.js'
import { syncFolderOf } from '../sync/state.js'
import { cloneAt } from './clone.js'
import { otherRootsOf } from './read-parallel.js'
import { refFiles } from './refs.js'

/** A command replaces a card's file, which changes its folder. An edit in place shows only for the cards at `paths`. */
export function signsOfChange(root: string, paths: readonly string[]): string[] {
  const clone = cloneAt(root)
  const { commonDir = '' } = clone?.own ?? {}
  const inGit = clone
    ? [...['worktrees', ...refFiles(clone)].map((name) => join(commonDir, name)), syncFolderOf(commonDir)]
    : []
  const roots = [root, ...otherRootsOf(root)]
  return [...inGit, ...roots.flatMap((one) => [...CARD_FOLDERS, ...paths].map((path) => join(one, path)))]
}
