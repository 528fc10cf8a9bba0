// A change to a board, compared with its base.

import type { PresetName } from '../contract.js'
import { type Baseline, compare, fixedSince } from '../engine/compare.js'
import type { Issue } from '../engine/issue.js'
import type { Report } from '../engine/run.js'
import { today } from '../io/clock.js'
import { findStagedBoard, lintAgainstParents, lintBase } from '../io/git/change.js'
import { Repository } from '../io/git/repository.js'
import { createLinter } from '../linter.js'
import { withFiles } from '../snapshot/snapshot.js'
import { type DiskWorkspace, lintBoard } from './workspace.js'

export interface ChangeResult {
  readonly root: string
  readonly head: Report
  readonly baseline: Baseline
}

type NeedsStatus = (issue: Issue) => boolean

/** The commit being made. With `onlyIfTouched`, nothing where it leaves the board alone. */
export async function lintStaged(
  options: { root: string | undefined; preset: PresetName | undefined; onlyIfTouched: boolean },
  needsStatus: NeedsStatus,
): Promise<ChangeResult | undefined> {
  const staged = await findStagedBoard(options.root)
  if (!staged?.touched && options.onlyIfTouched) return undefined
  const linter = createLinter({ today: today(), preset: options.preset })
  if (!staged) return { root: process.cwd(), head: linter(withFiles(undefined, new Map())), baseline: new Map() }
  const { repository, root, index } = staged
  const parents = { root: repository.pathOf(root), commits: repository.parentsOfNextCommit() }
  return { root, ...(await lintAgainstParents(repository, linter, repository.snapshot(index), parents, needsStatus)) }
}

/** The working tree, against its merge base with a revision. */
export async function lintSince(
  workspace: DiskWorkspace,
  revision: string,
  needsStatus: NeedsStatus,
): Promise<ChangeResult> {
  const { root, linter } = workspace
  const repository = await Repository.open(root)
  const parents = { root: repository.pathOf(root), commits: [await repository.mergeBase(revision)] }
  return { root, ...(await lintAgainstParents(repository, linter, workspace.snapshot(), parents, needsStatus)) }
}

/** The working tree against one commit, with all that the commit had and the change has fixed. */
export async function lintAgainstCommit(
  workspace: DiskWorkspace,
  repository: Repository,
  commit: string,
): Promise<ChangeResult & { base: Report; fixed: Issue[] }> {
  const head = lintBoard(workspace)
  const tree = await repository.commitTree(commit, repository.pathOf(workspace.root))
  const base = await lintBase(repository, workspace.linter, tree, head)
  return { root: workspace.root, head, baseline: compare(head, [base]), base, fixed: fixedSince(base, head) }
}
