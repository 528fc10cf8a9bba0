import { lineBreakOf, withoutLoneCr } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { type Block, findBlock, recoverBlock } from './block.js'
import type { Field } from './field.js'
import { readFields } from './fields.js'
import { isLegacyType, oneOf, STATUSES, type Value } from './format.js'

/** The fields at the top of a file, whether or not the runtime can see them. Reading never throws. */
export class Frontmatter {
  readonly fields: readonly Field[]
  readonly strays: readonly Span[]
  /** The fields' names, for the engine's own fast search: rules look up some thirty a card. */
  readonly #names: readonly string[]

  static read(text: string): Frontmatter | undefined {
    const found = findBlock(text)
    // An empty block may be an opening fence that stands twice.
    const hidden = !found || found.start === found.end ? recoverBlock(text) : undefined
    const recovered = hidden && new Frontmatter(text, hidden, false)
    return !found || recovered?.meansCard ? recovered : new Frontmatter(text, found, true)
  }

  private constructor(
    readonly source: string,
    readonly block: Block,
    /** Whether the runtime finds both fences. */
    readonly fenced: boolean,
  ) {
    const { fields, strays } = readFields(fenced ? source : withoutLoneCr(source), block)
    this.fields = fields
    this.strays = strays
    this.#names = fields.map((field) => field.name)
  }

  get readable(): boolean {
    return this.block.obstacles.length === 0
  }

  /** Whether any key stands twice, in any spelling. */
  get hasTwins(): boolean {
    return new Set(this.#names).size < this.#names.length
  }

  get lineBreak(): string {
    return lineBreakOf(this.source)
  }

  get bodyStart(): number {
    return this.block.close.end
  }

  /** Every field that is, or is meant as, this key. */
  named(name: string): Field[] {
    return this.fields.filter((_, index) => this.#names[index] === name)
  }

  /** The field that counts: the one that the runtime reads, unless that is empty and a misspelt twin is not. */
  field(name: string): Field | undefined {
    const first = this.#names.indexOf(name)
    if (first < 0) return undefined
    if (!this.#names.includes(name, first + 1)) return this.fields[first]

    let visible: Field | undefined
    let misspelt: Field | undefined
    for (const field of this.fields) {
      if (field.name !== name) continue
      if (field.visible) visible = field
      else if (!misspelt || !field.isEmpty) misspelt = field
    }
    if (!visible || !misspelt) return visible ?? misspelt
    return visible.isEmpty && !misspelt.isEmpty ? misspelt : visible
  }

  /** What the author meant by a key with one value. */
  meant(name: string): string | undefined {
    return this.field(name)?.text
  }

  /** What the runtime reads for a key, once nothing hides the block from it. */
  seen(name: string): Value | undefined {
    const counted = this.field(name)
    return (!counted || counted.visible ? counted : this.named(name).findLast((field) => field.visible))?.seen
  }

  /** The runtime's own test of a card. */
  get declaresCard(): boolean {
    return this.seen('kind') === 'task' || isLegacyType(this.seen('type'))
  }

  /**
   * Whether the file says that it is a card, in a spelling that the runtime may miss. A doc's `Type: Ongoing`, or
   * another tool's `kind: Task`, is not enough.
   */
  get meansCard(): boolean {
    const { obstacles } = this.block
    // With prose above and no fence below, the "block" may be a doc's own lines under a horizontal rule.
    if (obstacles.includes('title-above') && obstacles.includes('unclosed')) return this.seen('kind') === 'task'
    if (this.declaresCard) return true
    const kind = this.meant('kind')
    if (kind === 'task') return true
    const type = this.field('type')
    if (!isLegacyType(type?.text)) return false
    if (kind !== undefined) return oneOf(['task'], kind) !== undefined
    return oneOf(STATUSES, this.meant('status')) !== undefined && (type?.visible || type?.text === 'one-shot')
  }
}
