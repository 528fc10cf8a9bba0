// A symbolic link is moved as it is, so a relative one may no longer lead to its target.

import { realpathSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import type { MoveStep, Step } from '../../snapshot/edits.js'
import { walk } from '../../snapshot/snapshot.js'
import { isWithin } from '../../text/paths.js'
import { diskSnapshot } from '../disk.js'
import { bestEffort, entryAt } from './entries.js'

/** Call before the steps. The result, called after them, has a warning for each link that they moved and broke. */
export function watchSymlinks(root: string, steps: readonly Step[]): (taken: readonly Step[]) => string[] {
  const targetOf = (link: string): string | undefined =>
    bestEffort(() => relative(root, realpathSync.native(join(root, link))).replaceAll(sep, '/'))
  const links = new Set(movesIn(steps).flatMap(({ from }) => bestEffort(() => symlinksIn(root, from)) ?? []))
  const targets = Array.from(links, (link) => ({ link, target: targetOf(link) }))
  return (taken) => {
    const moves = movesIn(taken)
    return targets.flatMap(({ link, target }) => {
      if (target === undefined) return []
      const [movedLink, movedTarget] = [moves.reduce(follow, link), moves.reduce(follow, target)]
      return targetOf(movedLink) === movedTarget
        ? []
        : `the symbolic link ${movedLink} no longer leads to ${movedTarget}`
    })
  }
}

function movesIn(steps: readonly Step[]): MoveStep[] {
  return steps.filter((step) => step.kind === 'move')
}

function follow(path: string, { from, to }: MoveStep): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path
}

function symlinksIn(root: string, path: string): string[] {
  const entry = entryAt(join(root, path))
  if (!entry?.isDirectory()) return entry?.isSymbolicLink() ? [path] : []
  return [...walk(diskSnapshot(root), path)].flatMap(([inside, kind]) => (kind === 'other' ? inside : []))
}
