// An option's number is its rank, which changes with the board. Its key says what it does, and does not.

import { slugify } from '../board/names.js'
import { groupBy } from '../text/collect.js'
import type { Fix, Options } from './issue.js'

const MAX_VALUE_LENGTH = 40

/** A key such as `set-processing`, which needs no quotes in a shell. */
export function optionKey(verb: string, value: string): string {
  const words = slugify(value)
  if (words === '') return `${verb}-${digest(value)}`
  return `${verb}-${words.length <= MAX_VALUE_LENGTH ? words : `${words.slice(0, MAX_VALUE_LENGTH - 5)}-${digest(value)}`}`
}

/** Options whose keys came out alike are told apart by their titles, never by their rank. */
export function withUniqueKeys(options: Options): Options {
  const byKey = groupBy<string, Fix>(options, (fix) => fix.key)
  if (byKey.size === options.length) return options
  const distinct = options.map((fix) =>
    byKey.get(fix.key)?.length === 1 ? fix : { ...fix, key: `${fix.key}-${digest(fix.title)}` },
  )
  const [best, ...others] = Array.from(groupBy(distinct, (fix) => fix.key).values(), ([fix]) => fix)
  return [best as Fix, ...others]
}

function digest(text: string): string {
  let hash = 0
  for (const character of text) hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 36 ** 4
  return hash.toString(36).padStart(4, '0')
}
