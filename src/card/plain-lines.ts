// The fast path. Nearly every card has one simple field a line, and then only the values that rules ask for are read.

import type { Span } from '../text/splice.js'
import { readValue } from './field.js'
import type { Value } from './format.js'
import { readKey, USUAL_KEYS } from './keys.js'
import { fieldsOfKind, KNOWN_FIELDS } from './known-fields.js'

/** Short, so that no limit is near and a search of the names is quick. */
const MAX_LENGTH = 4096

const DEEP_NESTING = String.raw`[[{](?:[^[{\n]*[[{]){8}`
const EMPTY_OR_ESCAPED = String.raw`""|''|".*\\|'.*''`
const SCALAR = String.raw` (?!${DEEP_NESTING}|${EMPTY_OR_ESCAPED})\S.*(?<=\S)`
const STEM_LIST = String.raw`(?:\r?\n- \d[\w-]*)+`
/** The lists that no rule looks up, such as labels, may have any item that is not quoted or nested. */
const TEXT_LIST_KEYS = fieldsOfKind('names', 'list', 'record').flatMap((name) =>
  [name, KNOWN_FIELDS.get(name)?.alias ?? []].flat(),
)
const TEXT_LIST = String.raw`(?:${TEXT_LIST_KEYS.join('|')}):(?:\r?\n *- [^\s"'[{?-].*(?<=\S))+`
const PLAIN_FIELD = new RegExp(String.raw`(?:\w+:(?:${SCALAR}|${STEM_LIST})|${TEXT_LIST})\r?\n`, 'y')

/** A sequence of keys. Most cards have one of a few, so each is checked once, and shared. */
class KeyOrder {
  static readonly EMPTY = new KeyOrder([], false)
  /** The last order that was seen to continue this one, with the `key:` that it adds. */
  #next: { readonly prefix: string; readonly order: KeyOrder } | undefined

  private constructor(
    readonly names: readonly string[],
    readonly hasCustomKeys: boolean,
  ) {}

  /** With the key of the line at an offset; nothing if that is a duplicate or misspelled. */
  extend(text: string, at: number): KeyOrder | undefined {
    if (this.#next && text.startsWith(this.#next.prefix, at)) return this.#next.order
    const key = text.slice(at, text.indexOf(':', at))
    const usual = USUAL_KEYS.get(key)?.name
    if (this.names.includes(key) || (!usual && readKey(`${key}:`)?.name !== key)) return undefined
    this.#next = { prefix: `${key}:`, order: new KeyOrder([...this.names, usual ?? key], this.hasCustomKeys || !usual) }
    return this.#next.order
  }
}

/** A block with no duplicate or misspelled key, in which the board reads every line as it is written. */
export class PlainLines {
  /** Several rules ask for the same few. */
  readonly #values: (Value | undefined)[]

  static read(text: string, { start, end }: Span): PlainLines | undefined {
    if (end - start > MAX_LENGTH) return undefined
    let keys: KeyOrder | undefined = KeyOrder.EMPTY
    const starts = [start]
    for (let at = start; at < end; starts.push(at)) {
      PLAIN_FIELD.lastIndex = at
      keys = PLAIN_FIELD.test(text) ? keys.extend(text, at) : undefined
      if (!keys) return undefined
      at = PLAIN_FIELD.lastIndex
    }
    return new PlainLines(text, keys.names, starts, keys.hasCustomKeys)
  }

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
      .split(/\r?\n *- /)
      .slice(1)
      .map(readValue)
  }
}
