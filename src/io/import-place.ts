// Where an import's source lies: what its cards call it, and whether git has it.

import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fingerprint } from '../import/fingerprint.lazy.js'
import type { Exposure } from '../import/private.js'
import { checkoutAt } from './git/checkout.js'
import { IgnoreQuery } from './git/ignored.js'
import { checkoutOf, pathInside, relativePath } from './paths.js'

/** Its path from the folder that holds the task root. The path of one outside the repository is not for others to read. */
export function sourceNameOf(project: string, path: string): string {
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
  const git = new IgnoreQuery(checkout, checkout.top)
  const inside = files.flatMap((file) => pathInside(checkout.top, file) ?? [])
  const cards = ['one-shots', 'archive/one-shots'].map((one) => relativePath(checkout.top, join(root, one, 'card.md')))
  const matching = git.matching([...inside, ...cards])
  if (cards.every((card) => matching.has(card))) return undefined
  const matched = inside.filter((path) => matching.has(path))
  const tracked = matched.length > 0 ? git.tracked() : new Set()
  if (matched.some((path) => !tracked.has(path))) return 'ignored'
  return files.length === 0 ? 'stdin' : inside.length < files.length ? 'outside' : undefined
}
