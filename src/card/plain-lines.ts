// Nearly every card is as the runtime wrote it. For those the runtime's values are enough, and a field is read in full
// only when a rule has to look closer.

import type { Span } from '../text/splice.js'
import type { Block } from './block.js'
import { readValue } from './field.js'
import { NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS, type Value } from './format.js'
import { readKey, USUAL_KEYS } from './keys.js'

/** Short, so that no limit is near and a search of the names is quick. */
const MAX_LENGTH = 4096

const SCALAR = String.raw` ((?![[{](?:[^[{\n]*[[{]){8})\S.*(?<=\S))`
const LIST = String.raw`\r?\n- (\d[\w-]*(?:\r?\n- \d[\w-]*)*)`

/** A value on its key's line that does not nest deeply, or a list of stems. */
const fieldPattern = (key: string): string => String.raw`${key}:(?:${SCALAR}|${LIST})\r?\n`
const linesPattern = (keys: readonly string[]): string => keys.map(fieldPattern).join('')

const PLAIN_FIELD = new RegExp(fieldPattern('(\\w+)'), 'y')
const NEW_CARD = new RegExp(`${linesPattern(NEW_CARD_KEYS)}(?:${linesPattern(NEW_ONE_SHOT_KEYS)})?`, 'y')
const ALL_NEW_KEYS = [...NEW_CARD_KEYS, ...NEW_ONE_SHOT_KEYS]

/** A block in which each key stands once and is spelt right, and the runtime reads every line. */
export interface PlainLines {
  readonly names: readonly string[]
  readonly values: readonly Value[]
}

export function readPlainLines(text: string, block: Block): PlainLines | undefined {
  return block.end - block.start > MAX_LENGTH ? undefined : (readNewCard(text, block) ?? readLineByLine(text, block))
}

/** The runtime's own keys in its own order take one match. */
function readNewCard(text: string, { start, end }: Block): PlainLines | undefined {
  NEW_CARD.lastIndex = start
  const match = NEW_CARD.exec(text)
  if (!match || NEW_CARD.lastIndex !== end) return undefined
  const names = (match.at(-1) ?? match.at(-2)) ? ALL_NEW_KEYS : NEW_CARD_KEYS
  return { names, values: names.map((_, index) => toValue(match[2 * index + 1], match[2 * index + 2])) }
}

function readLineByLine(text: string, { start, end }: Block): PlainLines | undefined {
  const names: string[] = []
  const values: Value[] = []
  for (PLAIN_FIELD.lastIndex = start; PLAIN_FIELD.lastIndex < end; ) {
    const match = PLAIN_FIELD.exec(text)
    const key = match?.[1]
    const name = key && (USUAL_KEYS.get(key) ?? readKey(`${key}:`))?.name
    if (!name || name !== key || names.includes(name)) return undefined
    names.push(name)
    values.push(toValue(match?.[2], match?.[3]))
  }
  return { names, values }
}

function toValue(scalar: string | undefined, list: string | undefined): Value {
  return list ? list.split(/\r?\n- /) : readValue(scalar ?? '')
}

/** The lines of the field with this name. */
export function plainFieldSpan(text: string, block: Block, name: string): Span {
  const start = text.indexOf(`\n${name}:`, block.start - 1) + 1
  PLAIN_FIELD.lastIndex = start
  PLAIN_FIELD.test(text)
  return { start, end: PLAIN_FIELD.lastIndex }
}
