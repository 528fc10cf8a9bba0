import type { Root } from 'mdast'
import type { Plugin } from 'unified'
import type { CardType, Collection, Status, Value } from '../card/format.js'
import type { Category, Setting } from '../contract.js'

/** A card, for a rule of one's own. `type` and `status` are what its author meant, if that is valid. */
export interface RuleCard {
  readonly path: string
  readonly stem: string
  readonly collection: Collection
  readonly archived: boolean
  /** In a collection, and neither done nor cancelled. */
  readonly active: boolean
  readonly type: CardType | undefined
  readonly status: Status | undefined
  /** As the board reads them. */
  readonly fields: Readonly<Record<string, Value>>
  readonly text: string
  /** Parsed on first use, which is slow. Its offsets are offsets into `text`. */
  readonly tree: Root
}

export interface RuleBoard {
  /** The cards in the collections. */
  readonly cards: readonly RuleCard[]
  /** The cards that a link to this stem names, archived ones too. */
  cardsWith(stem: string): readonly RuleCard[]
}

/** A change to the card that was checked. */
export interface RuleFix {
  /** Lower-case words with hyphens that say what it does. By default it is made from the title. */
  readonly key?: string
  readonly title: string
  /** Fields to set or add, written so that the board and YAML read them alike. */
  readonly set?: Readonly<Record<string, string | null | readonly string[]>>
  /** Fields to remove. */
  readonly remove?: readonly string[]
  /** Ranges of `card.text` to replace. */
  readonly splices?: readonly { readonly start: number; readonly end: number; readonly text: string }[]
}

export type RuleFinding = {
  readonly description: string
  /** The field that the issue points at. */
  readonly field?: string
  /** Tells apart several findings on one card; it ends the id. */
  readonly subject?: string
} & ({ readonly fix: RuleFix } | { readonly options: readonly [RuleFix, ...RuleFix[]] })

export interface OwnRuleDefinition {
  /** Lower-case words with hyphens. */
  readonly code: string
  readonly category: Category
  /** Called for each card in a collection that can be read. A `fix` is safe; `options` need review. */
  check(card: RuleCard, board: RuleBoard): Iterable<RuleFinding>
}

/** Also a remark plugin. */
export type OwnRule = Plugin<[Setting?], Root> & { readonly code: string }
