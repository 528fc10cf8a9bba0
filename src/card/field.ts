import type { Span } from '../text/splice.js'
import type { Value } from './format.js'
import type { Key } from './keys.js'
import { LIST_KEYS, STRUCTURED_KEYS } from './known-fields.js'
import { type Meaning, meaningOf } from './meaning.js'

const EMPTY_LIST: readonly Value[] = []

/** A word, stem or date: nothing that a person and the board could read differently. */
export const PLAIN_WORD = /^(?!null$)\w[\w.:+-]*$/i

/** How the board reads the trimmed rest of a line. */
export function readValue(raw: string): Value {
  if (raw === 'null') return null
  if (raw === '[]' || raw === '') return EMPTY_LIST
  const quote = raw[0]
  return (quote === '"' || quote === "'") && raw.endsWith(quote) ? raw.slice(1, -1) : raw
}

/** One key with its value, as the board reads it and as its author meant it. Its span covers whole lines. */
export class Field implements Span {
  /** What the board reads. */
  boardValue: Value
  /** Lines below the key's that belong to the value: none, a list that the board reads whole, or more than it reads. */
  below: 'nothing' | 'list' | 'unread' = 'nothing'
  #meaning: Meaning | undefined

  constructor(
    /** The whole file. */
    readonly source: string,
    private readonly head: Key,
    readonly start: number,
    public end: number,
    readonly valueStart: number,
    readonly valueEnd: number,
  ) {
    this.boardValue = readValue(source.slice(valueStart, valueEnd))
  }

  get key(): string {
    return this.head.key
  }

  get name(): string {
    return this.head.name
  }

  get boardKey(): string | undefined {
    return this.head.boardKey
  }

  /** Whether the board finds it under the key that was meant. */
  get visible(): boolean {
    return this.head.boardKey === this.head.name
  }

  /** The key and value that the board stores. Where its key runs on past the first colon, its value starts later. */
  get stored(): [key: string, value: Value] | undefined {
    const { boardKey, after } = this.head
    if (boardKey === undefined) return undefined
    const overrun = boardKey.length + 1 - after
    return [boardKey, overrun > 0 ? readValue(this.inline.slice(overrun).trim()) : this.boardValue]
  }

  get structured(): boolean {
    return STRUCTURED_KEYS.has(this.name)
  }

  /** What is written after the colon on the key's own line. */
  get inline(): string {
    return this.source.slice(this.valueStart, this.valueEnd)
  }

  get inlineSpan(): Span {
    return { start: this.valueStart, end: this.valueEnd }
  }

  /** The value as written, the lines below the key included. */
  get written(): string {
    return this.source.slice(this.valueStart, this.end)
  }

  /** What the author meant. Worked out on first use, as most values need no second reading. */
  get meaning(): Meaning {
    this.#meaning ??= meaningOf(this)
    return this.#meaning
  }

  get isEmpty(): boolean {
    if (this.below === 'nothing' && typeof this.boardValue !== 'string') return true
    return (!this.#isPlain() || LIST_KEYS.has(this.name)) && this.meaning.clear && this.meaning.entries.length === 0
  }

  /** The one value that the author meant, if there is exactly one. */
  get text(): string | undefined {
    if (this.#isPlain()) return this.boardValue as string
    if (this.isEmpty) return undefined
    const { entries, clear } = this.meaning
    return clear && entries.length === 1 ? entries[0]?.text : undefined
  }

  /** Every value that the author meant. */
  get texts(): string[] {
    return this.isEmpty ? [] : this.meaning.entries.flatMap((entry) => entry.parts ?? entry).map(({ text }) => text)
  }

  #isPlain(): boolean {
    return this.below === 'nothing' && typeof this.boardValue === 'string' && PLAIN_WORD.test(this.boardValue)
  }
}
