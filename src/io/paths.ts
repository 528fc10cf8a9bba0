// Paths on the real disk, in the system's own spelling.

import { existsSync, realpathSync, statSync } from 'node:fs'
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { codeOf, failure } from './system-errors.js'

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    if (codeOf(error) === 'EACCES') throw failure(`read ${path}`, error)
    return false
  }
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

/** The path of `file` from `folder`, if it is inside. */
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

/** Where the user's shell finds a program. What npm, npx and husky put on PATH is gone when they end. */
export function onPath(name: string, except?: string): string | undefined {
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && !folder.includes('node_modules') && !(except && folder.startsWith(except)))
  return folders.map((folder) => join(folder, name)).find(existsSync)
}
