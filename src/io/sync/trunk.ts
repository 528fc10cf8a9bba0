// Leaves out of what is published all that a commit of the default branch has.

import type { Card } from '../../board/card.js'
import { cardAt, cardPathsOf, isCardPath, stemAt } from '../../board/places.js'
import { type Publication, stemsOf } from '../../sync/published.js'
import { type Trunk, withoutReached } from '../../sync/reached.js'
import { cached, groupBy, unique } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { blobOf, readBlobs, readFiles } from '../git/objects.js'
import { parseRawDiff, RAW_DIFF } from '../git/raw-diff.js'
import { askGit, gitText } from '../git/run.js'
import type { Worktree } from '../worktrees/refs.js'

/** A clone that has nothing left is left out too. */
export function notOnTrunk(own: Worktree, tip: string | null, clones: readonly Publication[]): Publication[] {
  const layers = clones.flatMap((one) => one.layers)
  if (tip === null || layers.length === 0) return clones.filter((one) => one.layers.length > 0)
  const stems = unique(layers.flatMap(stemsOf))
  const cards = cardsIn(own, tip, stems)
  const histories = new Map<string, ReadonlyMap<string, Card[]>>()
  const versionsSince: Trunk['versionsSince'] = (commit, stem) =>
    commit === null || commit === tip
      ? []
      : (cached(histories, commit, () => versionsBetween(own, commit, tip, new Set(stems))).get(stem) ?? [])
  const trunk: Trunk = {
    cardWith: (stem) => cards.get(stem)?.[0],
    versionsSince,
    isNewSince: (commit, stem) =>
      versionsSince(commit, stem).length > 0 && cardsIn(own, commit ?? tip, [stem]).size === 0,
  }
  return clones.map((one) => withoutReached(one, trunk)).filter((one) => one.layers.length > 0)
}

/** Those of the commits that this clone has. A partial clone does not fetch the others. */
export function existing(top: string, commits: readonly string[]): string[] {
  return revisions(top, ['--no-walk'], commits)
}

export function revisions(top: string, options: readonly string[], names: readonly string[]): string[] {
  if (names.length === 0) return []
  const args = ['rev-list', '--ignore-missing', '--missing=allow-any', ...options, '--stdin']
  return askGit(top, args, names.map((name) => `${name}\n`).join(''))?.match(/\w+/g) ?? []
}

function cardsIn({ top, folder }: Worktree, tip: string, stems: readonly string[]): Map<string, Card[]> {
  const paths = stems.flatMap(cardPathsOf)
  const documents = readFiles(
    top,
    paths.map((path) => `${tip}:${join(folder, path)}`),
  )
  return groupBy(
    paths.flatMap((path, at) => cardAt(path, documents[at]) ?? []),
    ({ stem }) => stem,
  )
}

function versionsBetween(
  { top, folder }: Worktree,
  since: string,
  tip: string,
  stems: ReadonlySet<string>,
): Map<string, Card[]> {
  const commits = existing(top, [since]).length > 0 ? revisions(top, [], [tip, `^${since}`]) : []
  if (commits.length === 0) return new Map()
  const args = ['diff-tree', '--stdin', '-r', ...RAW_DIFF, '--', `:(literal)${folder || '.'}`]
  const versions = parseRawDiff(gitText(top, args, `${commits.join('\n')}\n`)).flatMap((change) => {
    const [path, id] = [change.path.slice(join(folder, '').length), blobOf(change.after)]
    return id && isCardPath(path) && stems.has(stemAt(path)) ? { path, id } : []
  })
  const blobs = readBlobs(
    top,
    versions.map(({ id }) => id),
  )
  return groupBy(
    versions.flatMap(({ path, id }) => cardAt(path, blobs.get(id)) ?? []),
    ({ stem }) => stem,
  )
}
