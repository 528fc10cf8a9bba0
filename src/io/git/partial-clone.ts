// A partial clone fetches each missing blob alone, when it is read. Asked beforehand, it fetches them all at once.

import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { checkoutAt } from './checkout.js'
import { askGit, type GitPlace, NETWORK_SECONDS, timeLimit } from './run.js'

export const ONLY_OBJECTS = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc']

/** If this fails, reading tries every promisor remote and reports the cause. */
export function fetchMissingBlobs(place: GitPlace, ids: readonly string[]): void {
  if (ids.length < 2 || !isPartialClone(place)) return
  const lines = (some: readonly string[]): string => some.map((id) => `${id}\n`).join('')
  const list = ['rev-list', '--objects', '--no-object-names', '--ignore-missing', '--missing=allow-any', '--stdin']
  const present = new Set(askGit(place, list, lines(ids))?.split('\n'))
  const missing = ids.filter((id) => !present.has(id))
  if (missing.length === 0) return
  const settings = askGit(place, ['config', '--type=bool', '--get-regexp', '^remote\\..*\\.promisor$'])
  const remote = /^remote\.(.+)\.promisor true$/m.exec(settings ?? '')?.[1]
  if (remote === undefined) return
  // The same request that git makes for one blob. With negotiation, the remote would assume that we have them.
  const fetch = ['fetch', '--quiet', ...ONLY_OBJECTS, '--filter=blob:none', '--stdin', '--end-of-options', remote]
  const seconds = timeLimit(NETWORK_SECONDS)
  askGit(place, ['-c', 'fetch.negotiationAlgorithm=noop', ...fetch], lines(missing), { seconds })
}

/** By the marks on its packs, which saves asking git. */
function isPartialClone(place: GitPlace): boolean {
  const commonDir = (typeof place === 'string' ? checkoutAt(place) : place)?.commonDir
  const packs = commonDir && join(commonDir, 'objects/pack')
  return packs ? existsSync(packs) && readdirSync(packs).some((name) => name.endsWith('.promisor')) : false
}
