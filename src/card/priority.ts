// The priorities that have a place in the order of work. Any other word is the user's own.

import { isTypoOf } from '../text/words.js'

const WORDS = [['critical', 'urgent'], ['high'], ['medium'], ['low'], []]
const RANKS: ReadonlyMap<string, number> = new Map(
  WORDS.flatMap((words, rank) => [...words, `p${rank}`, String(rank)].map((word) => [word, rank] as const)),
)

export const MEDIUM = 2
export const PRIORITY_WORDS = WORDS.flat()

/** 0 is the most urgent. Nothing for a word of the user's own. */
export function rankOfWord(word: string): number | undefined {
  return RANKS.get(word.toLowerCase())
}

/** The priority that a word is a typo of. `now`, `slow`, `high+` and `urgente` are words of their own. */
export function priorityMeantBy(typed: string): string | undefined {
  const word = typed.toLowerCase()
  if (RANKS.has(word) || !/^[a-z]+$/.test(word)) return undefined
  return PRIORITY_WORDS.find((known) => {
    const isLonger = word.startsWith(known) && word.at(-1) !== known.at(-1)
    const isOtherWord =
      known.length <= 4 && word[0] !== known[0] && !(word.length === known.length && word[1] === known[0])
    return isTypoOf(word, known) && !isLonger && !isOtherWord
  })
}
