import type { Card } from '../board/card.js'

const RANKS: ReadonlyMap<string, number> = new Map(
  [['critical', 'urgent', 'p0'], ['high', 'p1'], ['medium', 'p2'], ['low', 'p3'], ['p4']].flatMap((words, rank) =>
    words.map((word) => [word, rank] as const),
  ),
)
const MEDIUM = 2

export const PRIORITY_WORDS = [...RANKS.keys()].filter((word) => word.length > 2)

/** 0 is the most urgent. No priority, or one of the user's own, counts as medium. */
export function priorityRank(card: Card): number {
  return RANKS.get(card.frontmatter.intendedValue('priority')?.toLowerCase() ?? '') ?? MEDIUM
}
