// The fast path. Nearly every card has one simple field a line, and then only the values that rules ask for are read.

import type { Span } from '../text/splice.js'
import { readValue } from './field.js'
import type { Value } from './format.js'
import { readKey, USUAL_KEYS } from './keys.js'

/** Short, so that no limit is near and a search of the names is quick. */
const MAX_LENGTH = 4096

const DEEP_NESTING = String.raw`[[{](?:[^[{\n]*[[{]){8}`
const EMPTY_OR_ESCAPED = String.raw`""|''|".*\\|'.*''`
const SCALAR = String.raw` (?!${DEEP_NESTING}|${EMPTY_OR_ESCAPED})\S.*(?<=\S)`
const STEM_LIST = String.raw`(?:\r?\n- \d[\w-]*)+`
const PLAIN_FIELD = new RegExp(String.raw`\w+:(?:${SCALAR}|${STEM_LIST})\r?\n`, 'y')

/** A block with no duplicate or misspelled key, in which the board reads every line as it is written. */
export class PlainLines {
  static read(text: string, { start, end }: Span): PlainLines | undefined {
    if (end - start > MAX_LENGTH) return undefined
    const names: string[] = []
    const starts = [start]
    let hasCustomKeys = false
    for (let at = start; at < end; starts.push(at)) {
      PLAIN_FIELD.lastIndex = at
      if (!PLAIN_FIELD.test(text)) return undefined
      const key = text.slice(at, text.indexOf(':', at))
      const usual = USUAL_KEYS.get(key)?.name
      const name = usual ?? key
      if (names.includes(name) || (!usual && readKey(`${key}:`)?.name !== key)) return undefined
      hasCustomKeys ||= !usual
      names.push(name)
      at = PLAIN_FIELD.lastIndex
    }
    return new PlainLines(text, names, starts, hasCustomKeys)
  }

  /** Several rules ask for the same few. */
  readonly #values: (Value | undefined)[]

  private constructor(
    private readonly text: string,
    readonly names: readonly string[],
    /** Where each field starts, and where the last one ends. */
    private readonly starts: readonly number[],
    readonly hasCustomKeys: boolean,
  ) {
    this.#values = new Array(names.length)
  }

  spanAt(index: number): Span {
    return { start: this.starts[index] as number, end: this.starts[index + 1] as number }
  }

  value(name: string): Value | undefined {
    const index = this.names.indexOf(name)
    if (index < 0) return undefined
    const known = this.#values[index]
    if (known !== undefined) return known
    const value = this.#readValue(index, name)
    this.#values[index] = value
    return value
  }

  #readValue(index: number, name: string): Value {
    const afterColon = (this.starts[index] as number) + name.length + 1
    const next = this.starts[index + 1] as number
    const end = next - (this.text[next - 2] === '\r' ? 2 : 1)
    if (this.text[afterColon] === ' ') return readValue(this.text.slice(afterColon + 1, end))
    return this.text
      .slice(afterColon, end)
      .split(/\r?\n- /)
      .slice(1)
  }
}
