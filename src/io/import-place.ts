// Where an import's source lies: what its cards call it, and whether git has it.

import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fingerprint } from '../import/fingerprint.lazy.js'
import type { Exposure } from '../import/private.js'
import { groupBy } from '../text/collect.js'
import { type Checkout, checkoutAt } from './git/checkout.js'
import { IgnoreQuery } from './git/ignored.js'
import { checkoutOf, pathInside, realPath, relativePath } from './paths.js'

/** Its path from the folder that holds the task root. The path of one outside the repository is not for others to read. */
export function sourceNameOf(project: string, given: string): string {
  const own = checkoutAt(project)
  const holder = own && worktreeWith(given, own)
  const path = own && holder ? join(own.top, relativePath(holder.top, given)) : given
  const name = relativePath(project, path) || '.'
  return pathInside(checkoutOf(project) ?? project, path) === undefined
    ? `${basename(path)}:${fingerprint(name)}`
    : name
}

export function isSourceThere(root: string, name: string): boolean {
  return existsSync(join(dirname(root), name))
}

/** Nothing where git sees these files already, or will not see the cards. No files means stdin. */
export function exposureOf(root: string, files: readonly string[]): Exposure['place'] | undefined {
  const checkout = checkoutAt(root)
  if (!checkout) return undefined
  const cards = ['one-shots', 'archive/one-shots'].map((one) => relativePath(checkout.top, join(root, one, 'card.md')))
  if (new IgnoreQuery(checkout, checkout.top).matching(cards).size === cards.length) return undefined
  const byFolder = groupBy(files, (file) => dirname(file))
  const byTop = groupBy([...byFolder], ([folder]) => worktreeWith(folder, checkout)?.top)
  for (const [top, folders] of byTop) {
    const holder = top === undefined ? undefined : checkoutAt(top)
    if (
      holder &&
      ignoresAny(
        holder,
        folders.flatMap(([, inside]) => inside),
      )
    )
      return 'ignored'
  }
  return files.length === 0 ? 'stdin' : byTop.has(undefined) ? 'outside' : undefined
}

function ignoresAny(checkout: Checkout, files: readonly string[]): boolean {
  const git = new IgnoreQuery(checkout, checkout.top)
  const matched = [...git.matching(files.map((file) => relativePath(checkout.top, file)))]
  const tracked = matched.length > 0 ? git.tracked() : new Set()
  return matched.some((path) => !tracked.has(path))
}

/** The worktree of this clone that holds a path. */
function worktreeWith(path: string, own: Checkout): Checkout | undefined {
  const holder = checkoutAt(path)
  if (holder && realPath(holder.commonDir) === realPath(own.commonDir)) return holder
  return pathInside(own.top, path) === undefined ? undefined : own
}
