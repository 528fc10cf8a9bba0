// What `merge` gives programs.

import type { FileChange, Health, IssueJson } from '../contract.js'

export type MergeKind = 'merge' | 'squash' | 'rebase' | 'cherry-pick' | 'revert'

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
  /** The cards that got a new stem, as both sides had made a card with theirs. */
  readonly renamed: readonly { readonly side: 'ours' | 'theirs'; readonly from: string; readonly to: string }[]
  readonly staged: readonly string[]
  readonly changes: readonly FileChange[]
  readonly dryRun: boolean
  readonly run: number | null
  /** Only for a dry run. */
  readonly diff?: string | undefined
}
