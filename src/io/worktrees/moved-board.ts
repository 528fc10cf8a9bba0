import { isCardPath } from '../../board/places.js'
import { unique } from '../../text/collect.js'
import { nameOf } from '../../text/paths.js'
import { listTree } from '../git/objects.js'
import { askGit } from '../git/run.js'

const CARD_FOLDER = /(?:^|\/)(?:archive\/)?(?:one-shots|ongoing)(?:\/[^/]*\.md)?$/

/** The task root of a card's path, or of a collection's. */
export function rootOf(path: string): string | undefined {
  const at = path.search(CARD_FOLDER)
  return at < 0 ? undefined : path.slice(0, at)
}

/** Where a commit has the board that HEAD has in `folder`, if one of them has moved it. The cards' names tell. */
export function movedBoardIn(top: string, commit: string, folder: string): string | undefined {
  const namesAt = (one: string, root: string): string[] =>
    [...listTree(top, one, root).keys()].filter(isCardPath).map(nameOf)
  const folders = askGit(top, ['ls-tree', '-r', '-d', '-z', '--name-only', '--full-tree', commit])?.split('\0') ?? []
  const roots = unique(folders.flatMap((path) => rootOf(path) ?? []))
  if (roots.length === 0 || roots.includes(folder) || !askGit(top, ['rev-parse', '--verify', 'HEAD'])) return undefined
  const own = new Set(namesAt('HEAD', folder))
  return roots.find((root) => namesAt('HEAD', root).length === 0 && namesAt(commit, root).some((name) => own.has(name)))
}
