// Leaves out of what is published all that a commit of the default branch has.

import type { Card } from '../../board/card.js'
import { cardAt, cardPathsOf } from '../../board/places.js'
import { normalizedText } from '../../engine/renames.js'
import { type Publication, stemsOf } from '../../sync/published.js'
import { withoutReached } from '../../sync/reached.js'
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
  const cards = cardsIn(own, tip, unique(layers.flatMap(stemsOf)))
  const paths = new Set(layers.flatMap(({ after }) => after.map(([path]) => path)))
  const histories = new Map<string, ReadonlySet<string>>([[tip, new Set()]])
  const hasHad = ([path, text]: readonly [string, string], since: string): boolean =>
    cached(histories, since, () => versionsBetween(own, since, tip, paths)).has(versionKey(path, text))
  return clones
    .map((one) => withoutReached(one, { cardWith: (stem) => cards.get(stem)?.[0], hasHad }))
    .filter((one) => one.layers.length > 0)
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
  paths: ReadonlySet<string>,
): Set<string> {
  const commits = existing(top, [since]).length > 0 ? revisions(top, [], [tip, `^${since}`]) : []
  if (commits.length === 0) return new Set()
  const args = ['diff-tree', '--stdin', '-r', ...RAW_DIFF, '--', `:(literal)${folder || '.'}`]
  const versions = parseRawDiff(gitText(top, args, `${commits.join('\n')}\n`)).flatMap((change) => {
    const [path, id] = [change.path.slice(join(folder, '').length), blobOf(change.after)]
    return id && paths.has(path) ? { path, id } : []
  })
  const blobs = readBlobs(
    top,
    versions.map(({ id }) => id),
  )
  return new Set(versions.map(({ path, id }) => versionKey(path, blobs.get(id)?.text ?? '')))
}

function versionKey(path: string, text: string): string {
  return `${path}\n${normalizedText(text)}`
}
