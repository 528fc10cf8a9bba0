// Where the board is.

import { realpathSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { COLLECTIONS } from '../card/format.js'
import { TaskLintError } from '../errors.js'
import { isFolder } from './paths.js'

type IsFolder = (path: string) => boolean

/** The task root that a folder is, or holds as `tasks/`. */
export function rootAt(folder: string, exists: IsFolder = isFolder): string | undefined {
  return [folder, join(folder, 'tasks')].find((root) =>
    COLLECTIONS.some((collection) => exists(join(root, collection))),
  )
}

/** The nearest task root from a folder upwards. */
export function findRoot(start: string, exists: IsFolder = isFolder): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    // These have collections of their own, and belong to the board above them.
    const isCopy =
      /[\\/](?:archive|\.trash|templates)$/.test(folder) && rootAt(dirname(folder), exists) === dirname(folder)
    const root = isCopy ? undefined : rootAt(folder, exists)
    if (root || folder === dirname(folder)) return root
  }
}

/** The real path of the root that `named` gives, or else of the nearest one. No board is an error, never a clean result. */
export function requireRoot(named: string | undefined, start = process.cwd()): string {
  const root = named === undefined ? findRoot(start) : rootAt(resolve(named))
  if (root) return realpathSync.native(root)
  const where = named === undefined ? `${start} or above it` : resolve(named)
  throw new TaskLintError('no-board', `no board in ${where}: looked for one-shots/ or ongoing/, also under tasks/`)
}
