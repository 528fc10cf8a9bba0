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
  /** Only where that is in another clone: the name of its git user, which may be empty. */
  readonly clone?: string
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
  /** What others have done to the caller's cards since the caller's last write to each. */
  readonly news: NewsItem[]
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

/** What a merge of the branch would bring. */
export interface BranchWork {
  readonly commits: number
  /** Of the latest 20, newest first. */
  readonly subjects: string[]
  /** How many files they change, cards aside. */
  readonly files: number
}

export interface InboxCard extends TaskCard {
  /** The question or the hand-in's note, and its author. */
  readonly text: string | null
  readonly by: string | null
  /** How many notes it has. With `if: ["notes=N"]`, a write is refused once it has another. */
  readonly noteCount: number
  /** When a command gave it its status. */
  readonly since: string | null
  /** For a review or an unmerged card whose work is on another branch. */
  readonly work: BranchWork | null
  /** The first 20 files, cards aside, that the worktree of that branch has not committed. */
  readonly uncommitted: string[]
}

/** A card may be in several lists. */
export interface InboxJson extends Pick<LintJson, 'warnings'> {
  readonly questions: InboxCard[]
  /** The hand-ins, and the parents whose children are all finished. */
  readonly reviews: InboxCard[]
  /** Done, on a branch that this one has not merged. */
  readonly unmerged: InboxCard[]
  readonly quiet: InboxCard[]
  readonly conflicts: InboxCard[]
  readonly overdue: InboxCard[]
}

export interface FinishedCard extends TaskCard {
  /** Of a recurring card, its last run. */
  readonly finishedAt: string
  /** Its holder or, where it had none, whoever finished it. */
  readonly finishedBy: string | null
  /** A recurring card's runs in the period, oldest first. */
  readonly runs: { readonly at: string; readonly by: string | null }[]
}

export interface DueCard extends TaskCard {
  /** Its deadline or its next run. */
  readonly dueAt: string
}

export interface ReportJson extends Pick<LintJson, 'warnings'> {
  /** The markdown. */
  readonly text: string
  /** ISO timestamps in UTC. */
  readonly since: string
  readonly until: string
  /** Done in the period, or run in it. Oldest first. */
  readonly finished: FinishedCard[]
  readonly cancelled: TaskCard[]
  readonly inProgress: TaskCard[]
  /** For an answer or a review, or blocked. */
  readonly waiting: TaskCard[]
  readonly overdue: TaskCard[]
  /** The nearest ten. */
  readonly dueNext: DueCard[]
  /** The open cards that have children, each with its `progress`. */
  readonly parents: TaskCard[]
  readonly milestones: { readonly name: string; readonly done: number; readonly total: number }[]
}

/** One thing that someone else has done to a card. */
export interface NewsItem {
  readonly stem: string
  readonly kind:
    | 'answered'
    | 'sent-back'
    | 'accepted'
    | 'cancelled'
    | 'released'
    | 'taken'
    | 'assigned'
    | 'noted'
    | 'changed'
    | 'edited'
  /** Both are null for a hand edit, whose kind is `edited`. */
  readonly by: string | null
  readonly at: string | null
  /** What they did, in words that follow their name. */
  readonly summary: string
  /** Their note. */
  readonly text: string | null
}

export interface WaitJson extends UpdateJson {
  /** Only with `wait`: what has been done to the card since, or null if the time ran out. `cards` has it as it is now. */
  readonly reply?: NewsItem[] | null
}
