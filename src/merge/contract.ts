// What `merge` gives programs.

import type { FileChange, Health, IssueJson } from '../contract.js'

/** `apply` is a change with no commit to follow: a `stash pop`, an autostash or a `cherry-pick --no-commit`. */
export type MergeKind = 'merge' | 'squash' | 'rebase' | 'cherry-pick' | 'revert' | 'apply'

/** A card that got a new stem, as the other side had made another card with its own. */
export interface Renamed {
  readonly side: 'ours' | 'theirs'
  readonly from: string
  readonly to: string
}

export interface MergedBranch {
  readonly name: string
  readonly how: 'merge' | 'fast-forward' | 'up-to-date'
  /** The board's uncommitted files, which are committed first. From the top of the repository. */
  readonly committed: readonly string[]
  /** The new HEAD, once the branch is in it. */
  readonly commit: string | null
}

export interface AbortJson {
  readonly aborted: MergeKind
  /** The files that go back to what they were, from the top of the repository. */
  readonly restored: readonly string[]
  /** The id of a git tree that has git's part of them as it was just before. None for a dry run. */
  readonly kept: string | null
  readonly dryRun: boolean
}

export interface MergeJson {
  /** Only where a branch was named. */
  readonly branch?: MergedBranch | undefined
  /** What git is in the middle of. */
  readonly kind: MergeKind
  /** Whether nothing is left but git's own command; where a branch was named, not even that. */
  readonly finished: boolean
  readonly health: Health
  /** The conflicts on cards, and the live issues that neither side had. */
  readonly issues: readonly IssueJson[]
  /** The other files in conflict, from the top of the repository. */
  readonly unmerged: readonly string[]
  readonly renamed: readonly Renamed[]
  readonly staged: readonly string[]
  readonly changes: readonly FileChange[]
  readonly dryRun: boolean
  readonly run: number | null
  /** Only for a dry run. */
  readonly diff?: string | undefined
}
