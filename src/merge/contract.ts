// What `merge` gives programs.

import type { FileChange, Health, IssueJson } from '../contract.js'

export type MergeKind = 'merge' | 'squash' | 'rebase' | 'cherry-pick' | 'revert'

/** A card that got a new stem, as the other side had made another card with its own. */
export interface Renamed {
  readonly side: 'ours' | 'theirs'
  readonly from: string
  readonly to: string
}

export interface MergeJson {
  /** What git is in the middle of. */
  readonly kind: MergeKind
  /** Whether only git's own command is left. */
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
