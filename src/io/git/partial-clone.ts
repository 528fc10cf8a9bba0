// A partial clone fetches each missing blob alone, when it is read. Asked beforehand, it fetches them all at once.

import { existsSync, readdirSync } from 'node:fs'
import { git } from './git.lazy.js'

export const ONLY_OBJECTS = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc']

/** By the marks on its packs, which saves asking git. */
export function isPartialClone(packFolder: string): boolean {
  return existsSync(packFolder) && readdirSync(packFolder).some((name) => name.endsWith('.promisor'))
}

export async function fetchMissingBlobs(folder: string, ids: readonly string[]): Promise<void> {
  const lines = (some: readonly string[]): Buffer => Buffer.from(some.map((id) => `${id}\n`).join(''))
  const list = ['rev-list', '--objects', '--no-object-names', '--ignore-missing', '--missing=allow-any', '--stdin']
  const present = new Set((await git(folder, list, lines(ids))).split('\n'))
  const missing = ids.filter((id) => !present.has(id))
  if (missing.length === 0) return
  const settings = await git(folder, ['config', '--type=bool', '--get-regexp', '^remote\\..*\\.promisor$'])
  const remote = /^remote\.(.+)\.promisor true$/m.exec(settings)?.[1]
  if (remote === undefined) return
  // The same request that git makes for one blob. With negotiation, the remote would assume that we have them.
  const fetch = ['fetch', '--quiet', ...ONLY_OBJECTS, '--filter=blob:none', '--stdin', '--end-of-options', remote]
  await git(folder, ['-c', 'fetch.negotiationAlgorithm=noop', ...fetch], lines(missing))
}
