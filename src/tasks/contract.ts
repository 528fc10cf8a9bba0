// The task commands' part of the shapes that programs rely on.

import type { CardType, Collection, Status } from '../card/format.js'
import type { BoardCard, BoardJson, FileChange, IssueJson, LintJson } from '../contract.js'

/** A card for the task commands, which also reach archived and malformed ones. */
export interface TaskCard extends Omit<BoardCard, 'collection' | 'type' | 'status'> {
  /** From the task root. */
  readonly path: string
  /** These three are null only for a malformed card. */
  readonly collection: Collection | null
  readonly type: CardType | null
  readonly status: Status | null
  readonly onBoard: boolean
  readonly archived: boolean
  readonly ready: boolean
  /** Its schedule or its deadline has come. */
  readonly due: boolean
  readonly assignee: string | null
  readonly labels: string[]
  readonly deadline: string | null
  readonly overdue: boolean
  /** Its own, or else its parent's. */
  readonly priority: string | null
  /** Its finished children or, where it has no child, its ticked items. */
  readonly progress: { readonly done: number; readonly total: number } | null
  /** The stems of its dependencies that are not done. */
  readonly waitsOn: string[]
  /** Why it is not ready, in words. */
  readonly notReady: string | null
  /** Null unless its work is on a branch that this one has not merged, or this checkout has no file of it. */
  readonly elsewhere: CardElsewhere | null
  /** What two writes that did not see each other have changed in two ways. */
  readonly conflicts: CardConflict[]
}

export interface CardElsewhere {
  /** Its assignee, or else the branch. */
  readonly by: string
  /** Null for a detached HEAD. */
  readonly branch: string | null
  readonly status: Status
}

export interface CardConflict {
  /** A field's name, or `body`. */
  readonly field: string
  /** A body's values are null: the card has the lines of both. So is the author of a hand edit. */
  readonly values: { readonly value: string | null; readonly by: string | null }[]
}

export interface CardWithBody extends TaskCard {
  /** All that is below the frontmatter. */
  readonly body: string
  /** What `set` replaces when it is given a body. */
  readonly bodyWithoutNotes: string
  readonly checklist: { readonly text: string; readonly done: boolean }[]
  readonly notes: { readonly at: string; readonly by: string; readonly text: string }[]
}

/** The other end of a link. `status` is null where that is broken or malformed. */
export interface RelatedCard {
  readonly stem: string
  readonly status: Status | null
}

export interface ShowJson extends Pick<LintJson, 'warnings'> {
  readonly card: CardWithBody
  readonly dependencies: RelatedCard[]
  readonly children: RelatedCard[]
  readonly dependants: RelatedCard[]
  /** Always true: the whole archive is searched for those two. */
  readonly complete: boolean
  /** Every file in its work directory, from there. */
  readonly files: string[]
  readonly issues: IssueJson[]
}

export interface ListJson extends Pick<LintJson, 'warnings'> {
  /** How many match, of which `cards` are the first. */
  readonly total: number
  readonly cards: TaskCard[]
  /** The paths of the cards that the board leaves out, whatever was asked for. */
  readonly malformed: string[]
  /** Only where a search finds no active card: how many archived ones match. */
  readonly inArchive?: number
}

export interface BriefJson extends Omit<BoardJson, 'cards'>, Pick<LintJson, 'warnings'> {
  /** What goes into a prompt: 1,500 bytes at most. */
  readonly text: string
  /** How many cards are so. */
  readonly ready: number
  readonly due: number
  readonly malformed: number
}

interface WriteJson extends Pick<LintJson, 'health' | 'warnings'> {
  /** Its number in the journal; null on a dry run, or if nothing changed. */
  readonly run: number | null
  readonly dryRun: boolean
  readonly changes: FileChange[]
  /** The migration issues that it added, and the live ones that its cards still have. */
  readonly issues: IssueJson[]
  /** On a dry run. */
  readonly diff?: string
}

export interface CreateJson extends WriteJson {
  /** Of a plan, the first. */
  readonly card: TaskCard
  /** Only for a plan. */
  readonly cards?: TaskCard[]
}

export interface ClaimJson extends WriteJson {
  /** Null if no card was ready. */
  readonly card: CardWithBody | null
}

export interface UpdateJson extends WriteJson {
  readonly cards: TaskCard[]
  /** The stems of the cards that this made ready. */
  readonly ready: string[]
}
