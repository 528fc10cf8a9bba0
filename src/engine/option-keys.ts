// An option's number is its rank, which changes with the board. Its key says what it does, and does not.

import { slugify } from '../board/names.js'
import { groupBy } from '../text/collect.js'
import type { Fix, Options } from './issue.js'

const MAX_VALUE_LENGTH = 40

/** A key such as `set-processing`, which needs no quotes in a shell. */
export function optionKey(verb: string, value: string): string {
  const words = slugify(value)
  if (words === '') return `${verb}-${digest(value)}`
  if (words.length <= MAX_VALUE_LENGTH) return `${verb}-${words}`
  return `${verb}-${words.slice(0, MAX_VALUE_LENGTH - 5).replace(/-$/, '')}-${digest(value)}`
}

/** For values that differ in punctuation or script, such as `0 9 * * 1` and `0 9 1 * *`, whose words are the same. */
export function exactOptionKey(verb: string, value: string): string {
  const words = slugify(value)
  if (words === value || words === '' || words.length > MAX_VALUE_LENGTH) return optionKey(verb, value)
  return `${verb}-${words}-${digest(value)}`
}

/** Options whose keys are equal are told apart by their titles, never by their rank. */
export function withUniqueKeys(options: Options): Options {
  const byKey = groupBy<string, Fix>(options, (fix) => fix.key)
  if (byKey.size === options.length) return options
  const distinct = options.map((fix) =>
    byKey.get(fix.key)?.length === 1 ? fix : { ...fix, key: `${fix.key}-${digest(fix.title)}` },
  )
  const [best, ...others] = Array.from(groupBy(distinct, (fix) => fix.key).values(), ([fix]) => fix)
  return [best as Fix, ...others]
}

/** Four characters that stand for a text in a key. */
export function digest(text: string): string {
  let hash = 0
  for (const character of text) hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 36 ** 4
  return hash.toString(36).padStart(4, '0')
}
