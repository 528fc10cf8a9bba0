import { lstatSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Report } from '../engine/check-board.js'
import type { Issue } from '../engine/issue.js'
import { TaskLintError } from '../errors.js'
import { isFolder, pathInside, realPath } from '../io/paths.js'
import { findRoot, requireRoot, rootAt } from '../io/root.js'
import { fileJson } from '../report/file.js'
import { kindOf } from '../snapshot/snapshot.js'
import { foldName, selfAndAncestors } from '../text/paths.js'

/** The board that some paths name, and which of its issues they ask for. */
export interface Targets {
  readonly root: string
  /** Relative to the root. None means the whole board. */
  readonly paths: readonly string[]
}

export function resolveTargets(given: readonly string[], named: string | undefined): Targets {
  const files = given.map((path) => {
    if (lstatSync(path, { throwIfNoEntry: false })) return realPath(path)

    throw new TaskLintError('not-found', `there is no file or folder ${path}`)
  })
  const [first] = files
  const root = requireRoot(named, first && (isFolder(first) ? first : dirname(first)))
  const paths = files.map((file) => {
    const held = isFolder(file) ? rootAt(file) : undefined
    const path = held && realPath(held) === root ? '' : pathInside(root, file)
    if (path !== undefined) return path
    throw new TaskLintError(
      'invalid-input',
      `${file} is not in the board at ${root}${findRoot(file) === root ? '' : '; the paths of one run must be in one board'}`,
    )
  })
  return { root, paths: paths.includes('') ? [] : paths }
}

/** Those of the named files that a lint passes over, each with the reason. */
export function filesThatAreNotCards({ board }: Report, paths: readonly string[]): { path: string; reason: string }[] {
  return paths
    .filter((path) => (kindOf(board.snapshot, path) ?? 'folder') !== 'folder')
    .map((path) => fileJson(board, path))
    .flatMap(({ path, card, reason }) => (card ? [] : { path, reason }))
}

export function selectorOf({ paths }: Pick<Targets, 'paths'>): (issue: Issue) => boolean {
  const wanted = new Set(paths.map(foldName))
  return (issue) => wanted.size === 0 || [...selfAndAncestors(foldName(issue.target))].some((path) => wanted.has(path))
}
