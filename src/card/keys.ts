import { BOARD_KEYS, NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS } from './format.js'

export interface Key {
  /** As its author wrote it, without quotes or stray spaces. */
  readonly key: string
  /** The key that was meant: `depends_on` for `Depends On`. */
  readonly name: string
  /** The key that the runtime finds on this line, if it finds one. */
  readonly seenKey: string | undefined
  /** The offset in the line just after the colon. */
  readonly after: number
}

// Greedy, colons included: in `status:validating:x` the runtime's key is `status:validating`.
const RUNTIME_KEY = /^[\w:-]+(?=:)/
const HUMAN_KEY = /^\s*["'“”‘’]?([\p{L}\p{N}_$@][^:：="“”]{0,40}?)["'“”‘’]?\s*[:：=]/u

const fold = (key: string): string => key.toLowerCase().replace(/[\s_\p{Pd}\p{Cf}]/gu, '')

const BOARD_KEY_BY_FOLD: ReadonlyMap<string, string> = new Map(BOARD_KEYS.map((key) => [fold(key), key]))

/** The keys of a new card, ready made: nearly every line of a board starts with one. */
export const USUAL_KEYS: ReadonlyMap<string, Key> = new Map(
  [...NEW_CARD_KEYS, ...NEW_ONE_SHOT_KEYS, 'child_tasks'].map((key) => [
    key,
    { key, name: key, seenKey: key, after: key.length + 1 },
  ]),
)

/** The key that starts a line, for the runtime or at least for a person. */
export function readKey(line: string): Key | undefined {
  const colon = line.indexOf(':')
  const usual = /\S/.test(line.charAt(colon + 1)) ? undefined : USUAL_KEYS.get(line.slice(0, Math.max(0, colon)))
  if (usual) return usual

  const seenKey = RUNTIME_KEY.exec(line)?.[0]
  const [head = '', key = ''] = HUMAN_KEY.exec(line.replace(/\p{Cf}/gu, ' ')) ?? []
  const boardKey = BOARD_KEY_BY_FOLD.get(fold(key))
  if (boardKey) return { key, name: boardKey, seenKey, after: head.length }
  if (seenKey) return { key: seenKey, name: seenKey, seenKey, after: seenKey.length + 1 }
  const endsLikeKey = head.endsWith('：') || (head.endsWith(':') && !/\S/.test(line.charAt(head.length)))
  return key && endsLikeKey ? { key, name: key, seenKey, after: head.length } : undefined
}
