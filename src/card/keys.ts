import { isTypoOf } from '../text/words.js'
import {
  BOARD_KEYS,
  fieldsThat,
  KNOWN_FIELDS,
  knownField,
  NEW_CARD_KEYS,
  NEW_ONE_SHOT_KEYS,
  RECORD_KEY,
} from './known-fields.js'

export interface Key {
  /** As its author wrote it, without quotes or stray spaces. */
  readonly key: string
  /** The key that was meant: `depends_on` for `Depends On`. */
  readonly name: string
  /** The key that the board finds on this line, if it finds one. */
  readonly boardKey: string | undefined
  /** The offset in the line just after the colon. */
  readonly after: number
}

// Greedy, colons included: in `status:validating:x` the board's key is `status:validating`.
const BOARD_KEY = /^[\w:-]+(?=:)/

/** What the spellings of one key have in common. */
export const foldKey = (key: string): string => key.toLowerCase().replace(/[\s_\p{Pd}\p{Cf}]/gu, '')

const BOARD_KEY_BY_FOLD: ReadonlyMap<string, string> = new Map(BOARD_KEYS.map((key) => [foldKey(key), key]))

const prepared = (keys: readonly string[]): ReadonlyMap<string, Key> =>
  new Map(keys.map((key) => [key, { key, name: key, boardKey: key, after: key.length + 1 }]))

/** The keys of a new card. */
export const USUAL_KEYS = prepared([...NEW_CARD_KEYS, ...NEW_ONE_SHOT_KEYS, 'child_tasks', RECORD_KEY])
/** Nearly every line of a board starts with one, which spares compiling the pattern of any other key. */
const KNOWN_KEYS = prepared([...KNOWN_FIELDS.keys()])

/** The key that starts a line, for the board or at least for a person. */
export function readKey(line: string): Key | undefined {
  const colon = line.indexOf(':')
  const known = /\S/.test(line.charAt(colon + 1)) ? undefined : KNOWN_KEYS.get(line.slice(0, Math.max(0, colon)))
  if (known) return known

  const boardKey = BOARD_KEY.exec(line)?.[0]
  const humanKey = /^\s*["'“”‘’]?([\p{L}\p{N}_$@][^:：="“”]{0,40}?)["'“”‘’]?\s*[:：=]/u
  const [head = '', key = ''] = humanKey.exec(line.replace(/\p{Cf}/gu, ' ')) ?? []
  const knownKey = BOARD_KEY_BY_FOLD.get(foldKey(key))
  if (knownKey) return { key, name: knownKey, boardKey, after: head.length }
  if (boardKey) return { key: boardKey, name: boardKey, boardKey, after: boardKey.length + 1 }
  const endsLikeKey = head.endsWith('：') || (head.endsWith(':') && !/\S/.test(line.charAt(head.length)))
  return key && endsLikeKey ? { key, name: key, boardKey, after: head.length } : undefined
}

/** The field that a typed name is, or is a typo of, or is another tracker's name for. */
export function fieldMeantBy(name: string): string | undefined {
  const key = foldKey(name)
  return fieldsThat(
    ({ retired, exact, alias = [], otherNames = [] }, known) =>
      !retired &&
      ([known, alias, otherNames].flat().map(foldKey).includes(key) || (!exact && isTypoOf(key, foldKey(known)))),
  )[0]
}

export const COMPARISON = /^([A-Za-z_][\w-]*) *([<>]=?) *(.*)$/s

/** Tells `deadline<friday` from the other words of a command, such as `Vec<T>`. */
export function isComparison(word: string): boolean {
  return knownField(COMPARISON.exec(word)?.[1] ?? '') !== undefined
}
