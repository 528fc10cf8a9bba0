import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { COLLECTIONS } from '../card/format.js'
import { codeOf } from './disk.js'

type IsFolder = (path: string) => boolean

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    if (codeOf(error) === 'EACCES') throw new Error(`cannot read ${path}: permission denied`)
    return false
  }
}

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
  throw new Error(`no board in ${where}: looked for one-shots/ or ongoing/, also under tasks/`)
}

/** An absolute path with its symbolic links resolved, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path)
  if (isFolder(absolute)) return realpathSync.native(absolute)
  const parent = dirname(absolute)
  return parent === absolute ? absolute : join(realPath(parent), relative(parent, absolute))
}

export function relativePath(from: string, to: string): string {
  return relative(from, to).split(sep).join('/')
}

/** The path of `file` from `folder`, if it lies inside. */
export function pathInside(folder: string, file: string): string | undefined {
  const path = relativePath(folder, file)
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path
}

/**
 * The top of the checkout that holds a folder. git is not asked: it would take committed files that are laid out
 * like a bare repository for one, and obey their configuration. Nobody can commit a `.git`.
 */
export function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return folder === dirname(folder) ? undefined : checkoutOf(dirname(folder))
}
