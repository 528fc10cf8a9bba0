// What `merge` gives programs.

export type MergeKind = 'merge' | 'squash' | 'rebase' | 'cherry-pick' | 'revert'
