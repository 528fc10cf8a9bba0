// A sparse checkout leaves cards off the disk that are on the board all the same.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CARD_FOLDERS } from '../../board/places.js'
import type { Listing, Snapshot } from '../../snapshot/snapshot.js'
import { cached } from '../../text/collect.js'
import { folderOf } from '../../text/paths.js'
import { checkoutAt } from './checkout.js'
import { type GitEntry, treeSnapshot } from './objects.js'
import { askGit } from './run.js'

/** As `ls-files -t --stage` prints a file that git has left out. */
const SKIPPED = /^S (\d+) (\w+) 0\t(.*)$/s

/** With those cards, from the index. Their folders stay out of the listings above, so a write still makes them. */
export function withSparseCards(disk: Snapshot, root: string): Snapshot {
  const checkout = checkoutAt(root)
  if (!checkout || !existsSync(join(checkout.gitDir, 'info/sparse-checkout'))) return disk
  const listed = askGit(root, ['ls-files', '-z', '-t', '--stage', '--', ...CARD_FOLDERS]) ?? ''
  const tree = new Map<string, GitEntry>()
  for (const line of listed.split('\0')) {
    const [, mode = '', id = '', path = ''] = SKIPPED.exec(line) ?? []
    if (CARD_FOLDERS.includes(folderOf(path))) tree.set(path, { mode, id })
  }
  if (tree.size === 0) return disk
  const index = treeSnapshot(checkout.top, tree)
  const listings = new Map<string, Listing>()
  const withSkipped = (folder: string): Listing => new Map([...index.list(folder), ...disk.list(folder)])
  const isLeftOut = (path: string): boolean => tree.has(path) && !disk.read(path)
  return {
    list: (folder) => (CARD_FOLDERS.includes(folder) ? cached(listings, folder, withSkipped) : disk.list(folder)),
    read: (path) => (isLeftOut(path) ? index : disk).read(path),
    isLeftOut,
  }
}
