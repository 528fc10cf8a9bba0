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
  readonly due: boolean
}

/** The other end of a link. `status` is null where that is broken or malformed. */
export interface RelatedCard {
  readonly stem: string
  readonly status: Status | null
}

export interface ShowJson {
  readonly card: TaskCard & { readonly body: string }
  readonly dependencies: RelatedCard[]
  readonly children: RelatedCard[]
  readonly dependants: RelatedCard[]
  /** False where the archive is so large that only its latest cards were searched for those two. */
  readonly complete: boolean
  /** Every file in its work directory, from there. */
  readonly files: string[]
  readonly issues: IssueJson[]
}

export interface ListQuery {
  /** Each must be in the slug, the title or the body. */
  readonly words?: readonly string[] | undefined
  readonly status?: readonly string[] | undefined
  readonly ready?: boolean | undefined
  readonly due?: boolean | undefined
  /** Not updated for more than this many days. */
  readonly stale?: number | undefined
  readonly parent?: string | undefined
  /** The archive, in place of the active cards. */
  readonly archived?: boolean | undefined
  /** 30 by default. */
  readonly limit?: number | undefined
}

export interface ListJson {
  /** How many match, of which `cards` are the first. */
  readonly total: number
  readonly cards: TaskCard[]
  /** The paths of the cards that the board leaves out, whatever was asked for. */
  readonly malformed: string[]
}

export interface BriefJson extends Omit<BoardJson, 'cards'> {
  /** What goes into a prompt: 1,500 bytes at most. */
  readonly text: string
  /** How many cards are so. */
  readonly ready: number
  readonly due: number
  readonly malformed: number
}

export interface NewCard {
  readonly title: string
  /** Such as `priority=high` and `depends_on+=fix-login`. */
  readonly fields?: readonly string[] | undefined
  readonly body?: string | undefined
  readonly workDir?: boolean | undefined
}

export interface CardUpdate {
  /** Stems, slugs or paths. */
  readonly cards: readonly string[]
  /** `field=value`; `field=` to clear; `field+=item` and `field-=item` for a list. */
  readonly fields?: readonly string[] | undefined
  /** Appended to the body. */
  readonly note?: string | undefined
  /** Each `field=value` must hold for every card when it is written. */
  readonly if?: readonly string[] | undefined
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
  readonly card: TaskCard
}

export interface UpdateJson extends WriteJson {
  readonly cards: TaskCard[]
  /** The stems of the cards that this made ready. */
  readonly ready: string[]
}
