// Where the board is.

import { readdirSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { collectionMeantBy } from '../board/names.js'
import { COLLECTIONS } from '../card/format.js'
import { TaskLintError } from '../errors.js'
import { truncatedList } from '../text/words.js'
import { checkoutAt } from './git/checkout.js'
import { isFolder, relativePath } from './paths.js'

type IsFolder = (path: string) => boolean

/** The search for boards below a folder only serves a message, and must stay quick in a home folder. */
const MAX_DEPTH = 4
const MAX_FOLDERS = 2000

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
export function requireRoot(named: string | undefined, start = process.cwd(), exists: IsFolder = isFolder): string {
  const root = named === undefined ? findRoot(start, exists) : rootAt(resolve(named), exists)
  const misspelled = (): string | undefined => {
    const folder = resolve(named ?? start)
    return [folder, join(folder, 'tasks')].find(
      (one) => basename(one) === 'tasks' && subfoldersOf(one).some(collectionMeantBy),
    )
  }
  // A board whose only collection has a misspelled name has an issue that says so.
  const found = root ?? misspelled()
  if (found) return realpathSync.native(found)
  throw named === undefined ? noBoardError(start, { isUpwards: true }) : noBoardError(resolve(named))
}

/** It names the boards below the folder, if there are any. */
export function noBoardError(folder: string, { isUpwards = false, advice = '' } = {}): TaskLintError {
  const below = boardsBelow(resolve(folder)).map((root) => relativePath(process.cwd(), root))
  const parts = [
    `no board in ${resolve(folder)}${isUpwards ? ' or above it' : ''}: looked for one-shots/ or ongoing/, also under tasks/`,
    below.length > 0 && `found below it: ${truncatedList(below, 10)}`,
    advice || (below.length > 0 ? 'name one with --root' : howToGetBoard(resolve(folder))),
  ]
  return new TaskLintError('no-board', parts.filter(Boolean).join('; '))
}

/** In a worktree that is older than the board, `init` would make a second one. */
function howToGetBoard(folder: string): string {
  const checkout = checkoutAt(folder)
  const isLinked = checkout && checkout.gitDir !== checkout.commonDir && basename(checkout.commonDir) === '.git'
  const root = isLinked && rootAt(dirname(checkout.commonDir))
  return root
    ? `the main checkout has one, ${root}: commit it there, and merge that branch here`
    : 'to create one, run "ouro-task-lint init"'
}

function boardsBelow(start: string): string[] {
  const roots: string[] = []
  let level = [start]
  for (let depth = 0, room = MAX_FOLDERS; depth <= MAX_DEPTH; depth++) {
    const folders = level.slice(0, room)
    room -= folders.length
    level = folders.flatMap((folder) => {
      const names = subfoldersOf(folder)
      if (!COLLECTIONS.some((collection) => names.includes(collection))) return names.map((name) => join(folder, name))
      roots.push(folder)
      return []
    })
  }
  return roots.sort()
}

function subfoldersOf(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
    return entries.map(({ name }) => name).filter((name) => !name.startsWith('.') && name !== 'node_modules')
  } catch {
    return []
  }
}
