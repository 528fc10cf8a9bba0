// The card files that each branch has changed since it forked, less what the default branch has had since. All worktrees
// share the answers, so a stale branch is looked at once.

import { isCardPath, stemAt } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { cached, groupBy } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { blobOf, listTree } from '../git/objects.js'
import { askGit, gitText } from '../git/run.js'
import { CacheFile } from './cache.js'
import { movedBoardIn, rootOf } from './moved-board.js'
import type { Worktree } from './refs.js'
import { type ChangedFile, diffTrees, squashedAmong } from './squashed.js'

export interface Branching {
  readonly tip: string
  /** Where its commits meet those that are known already. */
  readonly forks: readonly string[]
}

export interface BranchDiff extends Branching {
  readonly base: string | undefined
  readonly files: readonly ChangedFile[]
}

interface Known {
  /** The default branch's tips, up to which the diffs have been compared with it. */
  readonly trunk: readonly string[]
  readonly diffs: readonly BranchDiff[]
}

export function branchDiffs(
  own: Worktree,
  branchings: readonly Branching[],
  trunk: readonly string[],
  use: string,
): BranchDiff[] {
  if (branchings.length === 0) return []
  const cache = new CacheFile<Known>(own.commonDir, `branches-${use}`, own.folder)
  const last = cache.read('')
  const moved = last?.trunk.filter((tip) => !trunk.includes(tip)) ?? []
  // A reset of the default branch may have taken a squash back.
  const isValid = moved.length === 0 || askGit(own.top, ['rev-list', '-1', ...moved, '--not', ...trunk]) === ''
  const keyOf = ({ tip, forks }: Branching): string => [tip, ...forks].join()
  const known = new Map(isValid ? last?.diffs.map((diff) => [keyOf(diff), diff]) : [])
  const fresh = compare(
    own,
    branchings.filter((one) => !known.has(keyOf(one))),
  )
  for (const diff of fresh) known.set(keyOf(diff), diff)

  const diffs = branchings.map((one) => known.get(keyOf(one)) as BranchDiff)
  const isOpen = ({ tip, files }: BranchDiff): boolean => files.length > 0 && !trunk.includes(tip)
  const hasMoved = String(last?.trunk) !== String(trunk) && diffs.some(isOpen)
  const since = [
    ...fresh.filter(isOpen).flatMap(({ base }) => base ?? []),
    ...(hasMoved && isValid ? (last?.trunk ?? []) : []),
  ]
  const changes = diffs
    .filter(isOpen)
    .flatMap(({ base, files }) =>
      Array.from(groupBy(files, ({ path }) => stemAt(path)).values(), (ofCard) => ({ base, files: ofCard })),
    )
  const squashed = since.length > 0 && trunk.length > 0 ? squashedAmong(own, changes, trunk, since) : []
  const merged = new Set(squashed.flatMap(({ files }) => files))
  const left = diffs.map((diff) => ({ ...diff, files: diff.files.filter((file) => !merged.has(file)) }))
  return cache.write('', { trunk, diffs: left }).diffs.filter(({ files }) => files.length > 0)
}

/** A branch that has merged several others counts for what differs from each of them. */
function compare({ top, folder }: Worktree, branchings: readonly Branching[]): BranchDiff[] {
  const bases = branchings.map(({ forks }) =>
    forks.length > 1
      ? gitText(top, ['merge-base', '--independent', ...forks])
          .trim()
          .split('\n')
      : forks,
  )
  const pairs = branchings.flatMap(({ tip }, at) => (bases[at] ?? []).map((base) => ({ tip, base })))
  // The board may have been in another folder on either side.
  const pathspecs = COLLECTIONS.map((name) => `:(glob)**/${name}/*.md`)
  const roots = new Map<string, boolean>([[folder, true]])
  const raw = diffTrees(
    top,
    pairs.map(({ tip, base }) => `${tip} ${base}`),
    pathspecs,
  )
  const filesOf = pairs.map(({ tip, base }, at) => {
    const files = new Map<string, ChangedFile>()
    for (const { path: fromTop, before, after } of raw[at]?.changes ?? []) {
      const root = rootOf(fromTop) ?? ''
      if (!cached(roots, root, () => movedBoardIn(top, after ? tip : base, folder) === root)) continue
      const path = fromTop.slice(join(root, '').length)
      const other = files.get(path)
      files.set(path, { path, before: blobOf(before) ?? other?.before, after: blobOf(after) ?? other?.after })
    }
    return { tip, files: [...files.values()].filter(({ before, after }) => before !== after) }
  })
  const byTip = groupBy(filesOf, ({ tip }) => tip)
  return branchings.map((one, at) => {
    const [first = { files: allFiles(top, one.tip, folder) }, ...others] = byTip.get(one.tip) ?? []
    const stems = others.map(({ files }) => new Set(files.map(({ path }) => stemAt(path))))
    const files = first.files.filter(({ path }) => stems.every((changed) => changed.has(stemAt(path))))
    return { ...one, base: bases[at]?.[0], files }
  })
}

/** For a branch with no commit in common, as in a shallow clone. */
function allFiles(top: string, tip: string, folder: string): ChangedFile[] {
  return [...listTree(top, tip, folder)].flatMap(([path, entry]) =>
    isCardPath(path) && blobOf(entry) ? { path, after: entry.id } : [],
  )
}
