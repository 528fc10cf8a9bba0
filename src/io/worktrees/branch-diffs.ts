// The card files that each branch has changed since it forked, less what the default branch has had since. All worktrees
// share the answers, so a stale branch is looked at once.

import { isCardPath, stemAt } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { recordOf } from '../../record/record.js'
import { cached, groupBy, unique } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { blobOf, listTree, readBlobs } from '../git/objects.js'
import { parseRawLog, RAW_DIFF, type RawCommit } from '../git/raw-diff.js'
import { askGit, gitText } from '../git/run.js'
import { CacheFile } from './cache.js'
import { movedBoardIn, rootOf } from './moved-board.js'
import type { Worktree } from './refs.js'

export interface Branching {
  readonly tip: string
  /** Where its commits meet those that are known already. */
  readonly forks: readonly string[]
}

interface ChangedFile {
  /** From the task root. */
  readonly path: string
  readonly before?: string | undefined
  readonly after?: string | undefined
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
  const hasHad =
    since.length > 0 && trunk.length > 0 ? trunkHistory(own, trunk, since, diffs.filter(isOpen)) : () => false
  const left = diffs.map((diff) => {
    const cards = isOpen(diff) ? [...groupBy(diff.files, ({ path }) => stemAt(path)).values()] : []
    const merged = new Set(cards.filter((files) => files.every((file) => hasHad(file, diff.base))).flat())
    return { ...diff, files: diff.files.filter((file) => !merged.has(file)) }
  })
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

/** A squash leaves no link to its branch. Whether the default branch has had a file like that since a commit. */
function trunkHistory(
  { top, folder }: Worktree,
  trunk: readonly string[],
  since: readonly string[],
  diffs: readonly BranchDiff[],
): (file: ChangedFile, base: string | undefined) => boolean {
  const floor = askGit(top, ['merge-base', '--octopus', ...unique([...since, ...trunk])])
  const commits = gitText(top, ['rev-list', '--topo-order', ...trunk, ...(floor ? [`^${floor}`] : [])]).split('\n')
  const ages = new Map(commits.map((commit, age) => [commit, age]))
  const latest = new Map<string, number>()
  const removed: { path: string; id: string; age: number }[] = []
  for (const { header, changes } of diffTrees(top, commits.slice(0, -1), [`:(literal)${folder || '.'}`]).reverse())
    for (const { path, before, after } of changes) {
      const [age = 0, id] = [ages.get(header), after ? undefined : blobOf(before)]
      latest.set(`${path} ${after?.id}`, age)
      if (id) removed.push({ path, id, age })
    }

  // A card that is still there is later by its record. One that was deleted may have changed first, even in the squash.
  const open = groupBy(
    diffs.flatMap(({ files }) => files),
    ({ path }) => stemAt(path),
  )
  const pairs = removed.flatMap((one) =>
    (open.get(stemAt(one.path)) ?? []).flatMap(({ path, after }) =>
      after ? { ...one, key: `${join(folder, path)} ${after}`, after } : [],
    ),
  )
  const blobs = readBlobs(
    top,
    pairs.flatMap(({ id, after }) => [id, after]),
  )
  for (const { id, after, key, age } of pairs) {
    const [last, branch] = [id, after].map((one) => blobs.get(one)?.frontmatter).map((one) => one && recordOf(one))
    if (
      branch?.id &&
      branch.editedParts().length === 0 &&
      branch.lines.every((line) => last?.hasOriginal(line) || (line.isCopy && last?.has(line)))
    )
      latest.set(key, Math.min(age, latest.get(key) ?? age))
  }
  return ({ path, after }, base) =>
    (latest.get(`${join(folder, path)} ${after}`) ?? Infinity) < (ages.get(base ?? '') ?? Infinity)
}

/** Each line is a commit, and perhaps the one to compare it with. */
function diffTrees(top: string, lines: readonly string[], pathspecs: readonly string[]): RawCommit[] {
  if (lines.length === 0) return []
  const args = ['diff-tree', '--stdin', '--always', '--root', '-r', ...RAW_DIFF, '--', ...pathspecs]
  return parseRawLog(gitText(top, args, lines.map((line) => `${line}\n`).join('')))
}
