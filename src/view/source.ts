// What a checkout knows of the rest of its clone.

import type { Document } from '../card/document.js'

/** Another worktree, a branch, or what another clone has published. */
export interface Place {
  /** Null for a detached HEAD. */
  readonly branch: string | null
  /** The branch, or else the worktree's name. For another clone's it also says whose. */
  readonly name: string
  /** For what another clone has published: the name of its git user. */
  readonly clone?: string
  /** A worktree's task root. */
  readonly root: string | null
  /** The main worktree or the default branch, whose new cards are for everyone to take. */
  readonly isMain: boolean
  /** Its last commit, and when that was made, in milliseconds. None where no branch here names that commit. */
  readonly tip: string | undefined
  time(): number
  /** For the remote's default branch, where `git fetch` has yet to bring its commits: the name that it then has. */
  readonly afterFetch?: string
  /** For what a worktree has changed since that commit. */
  readonly isUncommitted?: boolean
}

/** The card files that one place has changed, by their paths from the task root. A moved card is in both. */
export interface Source {
  readonly place: Place
  readonly before: ReadonlyMap<string, Document>
  readonly after: ReadonlyMap<string, Document>
  /** The stems of the cards that cannot be read there. Each counts as it was last readable. */
  readonly damaged: readonly string[]
}

export interface Parallel {
  /** In the order in which they are merged: each one's `before` is in this checkout or in an earlier one. */
  readonly sources: readonly Source[]
  /** This checkout. */
  readonly here: Place
  /** Set where this checkout is no source for the others, as it holds an outsider's commits. */
  readonly isHiddenHere?: boolean
  readonly hasWorktrees: boolean
  /** Whether any other place may come to have this checkout's commits. */
  readonly hasOtherPlaces: boolean
  /** Why a worktree or the branches could not be read, so that claims may be missing. */
  readonly unread: readonly string[]
  /** With `sync`: the remote, when this clone last heard from it, in milliseconds, and whether a push has failed since. */
  readonly shared?:
    | { readonly remote: string; readonly heardAt: number | null; readonly hasUnpublished: boolean }
    | undefined
  /** These three ask git about the files beside the cards. Whether a commit has work that this checkout lacks: */
  lacksFilesOf(commit: string): boolean
  /** What the worktree of this name has not committed; with no name, this one. */
  uncommittedFiles(name?: string): readonly string[]
  /** Whether the place of this name has either. */
  hasUnmergedFiles(name: string): boolean
  /** Whether git ignores a path from this task root of a worktree. It asks git. */
  isIgnored(root: string, path: string): boolean
  /** When a card's file last changed in a worktree, in milliseconds. */
  fileTime(root: string, stem: string): number
}

/** For a board that is only in memory, or read by itself. */
export const ALONE: Parallel = {
  sources: [],
  here: { branch: null, name: '', root: null, isMain: true, tip: undefined, time: () => 0 },
  hasWorktrees: false,
  hasOtherPlaces: false,
  unread: [],
  lacksFilesOf: () => false,
  uncommittedFiles: () => [],
  hasUnmergedFiles: () => false,
  isIgnored: () => false,
  fileTime: () => Infinity,
}
