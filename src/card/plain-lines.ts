// Nearly every card is as the runtime wrote it. For those the runtime's values are enough, and a field is read in full
// only when a rule has to look closer.

import type { Span } from '../text/splice.js'
import type { Block } from './block.js'
import { readValue } from './field.js'
import type { Value } from './format.js'
import { readKey, USUAL_KEYS } from './keys.js'

/** Short, so that no limit is near and a search of the names is quick. */
const MAX_LENGTH = 4096

/** A value on its key's line that does not nest deeply, or a list of bare words. */
const PLAIN_FIELD = /\w+:(?: (?![[{](?:[^[{\n]*[[{]){8})\S.*(?<=\S)|(?:\r?\n- (?!null\b)\w[\w-]*)+)\r?\n/iy

/** A block in which each key stands once and is spelt right, and the runtime reads every line. */
export interface PlainLines {
  readonly names: readonly string[]
  readonly values: readonly Value[]
}

export function readPlainLines(text: string, { start, end }: Block): PlainLines | undefined {
  if (end - start > MAX_LENGTH) return undefined
  const names: string[] = []
  const values: Value[] = []
  for (let at = start; at < end; ) {
    PLAIN_FIELD.lastIndex = at
    if (!PLAIN_FIELD.test(text)) return undefined
    const colon = text.indexOf(':', at)
    const key = text.slice(at, colon)
    const name = (USUAL_KEYS.get(key) ?? readKey(`${key}:`))?.name
    if (name !== key || names.includes(name)) return undefined
    at = PLAIN_FIELD.lastIndex
    const written = text.slice(colon + 2, text[at - 2] === '\r' ? at - 2 : at - 1)
    names.push(name)
    values.push(
      text[colon + 1] === ' '
        ? readValue(written)
        : written
            .trimStart()
            .slice(2)
            .split(/\r?\n- /),
    )
  }
  return { names, values }
}

/** The lines of the field with this name. */
export function plainFieldSpan(text: string, block: Block, name: string): Span {
  const start = text.indexOf(`\n${name}:`, block.start - 1) + 1
  PLAIN_FIELD.lastIndex = start
  PLAIN_FIELD.test(text)
  return { start, end: PLAIN_FIELD.lastIndex }
}
