// Nearly every card is as the runtime wrote it. For those the runtime's values are enough, and a field is read in full
// only when a rule has to look closer.

import type { Span } from '../text/splice.js'
import type { Block } from './block.js'
import { readValue } from './field.js'
import { NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS, STRUCTURED_KEYS, type Value } from './format.js'
import { readKey, USUAL_KEYS } from './keys.js'

/** Short, so that no limit is near and a search of the names is quick. */
const MAX_LENGTH = 4096

/** A value on its key's line that does not nest deeply. */
const SCALAR = String.raw`(?<= )(?![[{](?:[^[{\n]*[[{]){8})\S.*(?<=\S)`
const STEM_LIST = String.raw`(?<=:)(?:\r?\n- \d[\w-]*)+`

const linePattern = (key: string, isCaptured: boolean): string =>
  String.raw`${key}: ?(${isCaptured ? '' : '?:'}${SCALAR}|${STEM_LIST})\r?\n`
const PLAIN_FIELD = new RegExp(linePattern(String.raw`(\w+)`, true), 'y')

const ALL_NEW_KEYS = [...NEW_CARD_KEYS, ...NEW_ONE_SHOT_KEYS]
/** No recommended rule asks for the others. */
const CAPTURED_KEYS = ALL_NEW_KEYS.filter((key) => STRUCTURED_KEYS.has(key))

const linesPattern = (keys: readonly string[]): string =>
  keys.map((key) => linePattern(key, CAPTURED_KEYS.includes(key))).join('')
const NEW_CARD = new RegExp(`${linesPattern(NEW_CARD_KEYS)}(?:${linesPattern(NEW_ONE_SHOT_KEYS)})?`, 'y')

/** A block in which each key stands once and is spelt right, and the runtime reads every line. */
export interface PlainLines {
  readonly names: readonly string[]
  /** The keys whose values have been read, in the order of `values`. */
  readonly keys: readonly string[]
  readonly values: readonly (Value | undefined)[]
}

export function readPlainLines(text: string, block: Block): PlainLines | undefined {
  return block.end - block.start > MAX_LENGTH ? undefined : (readNewCard(text, block) ?? readLineByLine(text, block))
}

/** The runtime's own keys in its own order take one match. */
function readNewCard(text: string, { start, end }: Block): PlainLines | undefined {
  NEW_CARD.lastIndex = start
  const match = NEW_CARD.exec(text)
  if (!match || NEW_CARD.lastIndex !== end) return undefined
  const values = match.slice(1).map(toValue)
  return { names: values.at(-1) === undefined ? NEW_CARD_KEYS : ALL_NEW_KEYS, keys: CAPTURED_KEYS, values }
}

function readLineByLine(text: string, { start, end }: Block): PlainLines | undefined {
  const names: string[] = []
  const written: (string | undefined)[] = []
  for (PLAIN_FIELD.lastIndex = start; PLAIN_FIELD.lastIndex < end; ) {
    const match = PLAIN_FIELD.exec(text)
    const key = match?.[1]
    const name = key && (USUAL_KEYS.get(key) ?? readKey(`${key}:`))?.name
    if (!name || name !== key || names.includes(name)) return undefined
    names.push(name)
    written.push(match?.[2])
  }
  return { names, keys: names, values: written.map(toValue) }
}

function toValue(written: string | undefined): Value | undefined {
  if (written === undefined) return undefined
  return written[0] === '\n' || written[0] === '\r' ? written.split(/\r?\n- /).slice(1) : readValue(written)
}

/** The lines of the field with this name. */
export function plainFieldSpan(text: string, block: Block, name: string): Span {
  const start = text.indexOf(`\n${name}:`, block.start - 1) + 1
  PLAIN_FIELD.lastIndex = start
  PLAIN_FIELD.test(text)
  return { start, end: PLAIN_FIELD.lastIndex }
}
