import { lineBreakOf, withoutLoneCr } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { type Block, findBlock, recoverBlock } from './block.js'
import { type Field, PLAIN_WORD } from './field.js'
import { isLegacyType, oneOf, STATUSES, type Value } from './format.js'
import { USUAL_KEYS } from './keys.js'
import { LIST_KEYS } from './known-fields.js'
import { PlainLines } from './plain-lines.js'
import { readFields } from './read-fields.js'

const NONE: readonly never[] = []
const NUMERIC_CRON = /^[\d*][\d*/,-]*(?: [\d*/,-]+){4}$/
const TASK_WORD = /^(?:task|to-?do|one[-_ ]?shot)s?$/i

/** The fields at the top of a file, whether or not the board can read them. Reading never throws. */
export class Frontmatter {
  readonly #plain: PlainLines | undefined
  /** The fields' names in order. Searching so short an array is quicker than making a map for each card. */
  readonly #names: readonly string[]
  /** In a plain block, only those that have been asked for. */
  #fields: (Field | undefined)[] | undefined
  readonly orphanLines: readonly Span[] = NONE

  static read(text: string): Frontmatter | undefined {
    const found = findBlock(text)
    // An empty block may be a duplicate opening fence.
    const hidden = !found || found.start === found.end ? recoverBlock(text) : undefined
    const recovered = hidden && new Frontmatter(text, hidden, false)
    return !found || recovered?.meansCard ? recovered : new Frontmatter(text, found, true)
  }

  private constructor(
    readonly source: string,
    readonly block: Block,
    /** Whether the board finds both fences. */
    readonly fenced: boolean,
  ) {
    this.#plain = fenced ? PlainLines.read(source, block) : undefined
    if (this.#plain) {
      this.#names = this.#plain.names
      return
    }
    const { fields, orphanLines } = readFields(fenced ? source : withoutLoneCr(source), block)
    this.#names = fields.map((field) => field.name)
    this.#fields = [...fields]
    this.orphanLines = orphanLines
  }

  /** True only if no key is a duplicate or misspelled, and the board reads every line. False proves nothing. */
  get isPlain(): boolean {
    return this.#plain !== undefined
  }

  get fields(): readonly Field[] {
    return this.#names.map((_, index) => this.#fieldAt(index))
  }

  /** The keys that a new card does not have. */
  get customNames(): readonly string[] {
    return this.#plain?.hasCustomKeys === false ? NONE : this.#names.filter((name) => !USUAL_KEYS.has(name))
  }

  /** Whether the board reads this block. */
  get readable(): boolean {
    return this.block.obstacles.length === 0
  }

  get lineBreak(): string {
    return lineBreakOf(this.source)
  }

  get bodyStart(): number {
    return this.block.close.end
  }

  /** Every field that is, or is meant as, this key. */
  named(name: string): Field[] {
    if (this.#plain) return [this.field(name) ?? []].flat()
    return this.fields.filter((field) => field.name === name)
  }

  /** The field that counts: the one that the board reads, unless that is empty and a misspelled duplicate is not. */
  field(name: string): Field | undefined {
    const first = this.#names.indexOf(name)
    if (first < 0) return undefined
    if (!this.#names.includes(name, first + 1)) return this.#fieldAt(first)

    let visible: Field | undefined
    let misspelled: Field | undefined
    for (const field of this.named(name)) {
      if (field.visible) visible = field
      else if (!misspelled || !field.isEmpty) misspelled = field
    }
    if (!visible || !misspelled) return visible ?? misspelled
    return visible.isEmpty && !misspelled.isEmpty ? misspelled : visible
  }

  /** What the author meant by a key with one value. */
  intendedValue(name: string): string | undefined {
    const words = this.plainValues(name)
    return words && words.length <= 1 ? words[0] : this.field(name)?.text
  }

  /** A key's values, if it is plain without parsing that the board reads them as they were meant. */
  plainValues(name: string): readonly string[] | undefined {
    if (!this.#plain) return undefined
    const value = this.boardValue(name)
    if (value === undefined || value === null || value.length === 0) return NONE
    if (typeof value !== 'string') return LIST_KEYS.has(name) ? (value as string[]) : undefined
    return (PLAIN_WORD.test(value) || NUMERIC_CRON.test(value)) && !LIST_KEYS.has(name) ? [value] : undefined
  }

  /** What the board reads for a key, or would read if the block had no obstacles. */
  boardValue(name: string): Value | undefined {
    if (this.#plain) return this.#plain.value(name)
    const counted = this.field(name)
    return (!counted || counted.visible ? counted : this.named(name).findLast((field) => field.visible))?.boardValue
  }

  /** The board's own test of a card. */
  get declaresCard(): boolean {
    return this.boardValue('kind') === 'task' || isLegacyType(this.boardValue('type'))
  }

  /**
   * Whether the file says that it is a card, in a spelling that the board may miss. A doc's `Type: Ongoing`, or
   * another tool's `kind: Task` with no valid status, is not enough.
   */
  get meansCard(): boolean {
    if (this.boardValue('kind') === 'task') return true
    const { obstacles } = this.block
    // With prose above and no fence below, the "block" may be a doc's own lines under a horizontal rule.
    if (obstacles.includes('title-above') && obstacles.includes('unclosed')) return false
    if (this.declaresCard) return true
    const kind = this.intendedValue('kind')
    if (kind === 'task') return true
    const type = this.field('type')
    const hasStatus = oneOf(STATUSES, this.intendedValue('status')) !== undefined
    if (kind !== undefined) return oneOf(['task'], kind) !== undefined && (isLegacyType(type?.text) || hasStatus)
    return isLegacyType(type?.text) && hasStatus && (type?.visible || type?.text === 'one-shot')
  }

  /** Whether it has a status and calls itself a task in other words, such as `type: task`. That is only a hint. */
  get suggestsCard(): boolean {
    const word = this.intendedValue('kind') ?? this.intendedValue('type') ?? ''
    return this.readable && TASK_WORD.test(word) && this.intendedValue('status') !== undefined
  }

  #fieldAt(index: number): Field {
    this.#fields ??= new Array(this.#names.length)
    const made = this.#fields[index]
    if (made || !this.#plain) return made as Field
    const [field] = readFields(this.source, { ...this.#plain.spanAt(index), margin: '' }).fields
    this.#fields[index] = field
    return field as Field
  }
}
