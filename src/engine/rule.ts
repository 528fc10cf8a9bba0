import type { Plugin } from 'unified'
import type { Board } from '../board/board.js'
import type { Card, CardState } from '../board/card.js'
import type { Collection } from '../card/format.js'
import type { Category, Setting } from '../contract.js'
import type { Misplaced } from '../merge/misplaced.js'
import type { Three } from '../merge/three-way.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import type { Span } from '../text/splice.js'
import type { Fix, Issue, Options } from './issue.js'

/** A finding always has a way to fix it. */
export type FixOrOptions = { readonly fix: Fix } | { readonly options: () => Options }

export type Finding = FixOrOptions & {
  /** What was found, what was expected, and what that does to the board. */
  readonly description: string
  readonly at?: Span
  /** Tells apart the findings of one rule on one target. */
  readonly subject?: string
  /** Where it differs from the rule's. */
  readonly category?: Category
  /** Where it is not the card or collection that was checked. */
  readonly target?: string
  readonly links?: Issue['links']
}

export type Reporter = (finding: Finding) => void

export interface CardContext {
  readonly board: Board
  readonly card: Card
}

export interface CollectionContext {
  readonly board: Board
  readonly collection: Collection
}

/** An active card of a base whose file is no card on the board now, and has no issue that says why. */
export interface LostCard {
  /** As it is in the base. */
  readonly card: Card
  /** Where its file is now. */
  readonly path: string
  /** None where the board's history has the card. */
  readonly base?: Snapshot
  /** A merge has left no file of it, and `card` is what that should have made. */
  readonly isDropped?: boolean
  /** Where git has put one side's edits into the file that the other had trashed: that file, as it was. */
  readonly trashed?: { readonly path: string; readonly text: string }
}

export interface LostContext {
  readonly board: Board
  readonly lost: LostCard
}

export interface MergedContext extends CardContext {
  readonly misplaced: Misplaced
}

export type Context = CardContext | CollectionContext | LostContext | MergedContext
/** `archived` is for the few archived cards that are checked, unless they have conflict markers. */
export type Scope = CardState | 'archived' | 'collection' | 'lost' | 'merged'

/** A board, by path. An example is both a test and a part of the manual. */
export type ExampleFiles = Readonly<Record<string, string | Uint8Array>>

/** The files that a fix changes; null for one that is gone. */
export type ExampleChanges = Readonly<Record<string, string | null>>

export interface Example {
  readonly name: string
  readonly files: ExampleFiles
  /** For a rule that needs one: the merge in progress that has left `files`. */
  readonly merge?: Three<ExampleFiles>
  /** Every issue of the board, as `<id> <category> <confidence>`. */
  readonly issues: readonly string[]
  /** Once each of this rule's issues has had its first option. */
  readonly fixed?: ExampleChanges
  /** Every further option, in order, by its key. Where the rule has several issues: by `<subject or target> <key>`. */
  readonly others?: Readonly<Record<string, ExampleChanges>>
}

export interface RuleInfo {
  readonly code: string
  readonly category: Category
  readonly summary: string
  /** When it fires and what its fixer does, in markdown. */
  readonly docs: string
  /** Whether option n means the same for every issue, so that `fix --rule` may apply it to all. */
  readonly uniformOptions?: boolean
  /** The first one is shown in the manual. */
  examples(): readonly Example[]
  /** For a rule that needs a base: the one that all its examples are compared with. */
  readonly exampleBase?: ExampleFiles
}

export type RuleDefinition = RuleInfo &
  (
    | { readonly scope?: CardState | 'archived'; check(context: CardContext, report: Reporter): void }
    | { readonly scope: 'collection'; check(context: CollectionContext, report: Reporter): void }
    | { readonly scope: 'lost'; check(context: LostContext, report: Reporter): void }
    | { readonly scope: 'merged'; check(context: MergedContext, report: Reporter): void }
  )

export interface RuleCheck extends RuleInfo {
  readonly scope: Scope
  check(context: Context, report: Reporter): void
}

export type Rule = Plugin<[Setting?]> & RuleCheck

/** A unified preset whose plugins are all rules. */
export interface Preset {
  readonly plugins: Rule[]
}

declare module 'vfile' {
  interface DataMap {
    ouroTaskLint: Context | undefined
  }
}

export function scopeOf(context: Context): Scope {
  if (!('card' in context)) return 'lost' in context ? 'lost' : 'collection'
  if ('misplaced' in context) return 'merged'
  const { place, state } = context.card
  return place.archived && state !== 'conflicted' ? 'archived' : state
}
