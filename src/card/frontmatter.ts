import { lineBreakOf, withoutLoneCr } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { type Block, findBlock, recoverBlock } from './block.js'
import type { Field } from './field.js'
import { readFields } from './fields.js'
import { isLegacyType, oneOf, type Value } from './format.js'

/** The fields at the top of a file, whether or not the runtime can see them. Reading never throws. */
export class Frontmatter {
  readonly fields: readonly Field[]
  readonly strays: readonly Span[]

  static read(text: string): Frontmatter | undefined {
    const found = findBlock(text)
    const block = found ?? recoverBlock(text)
    return block && new Frontmatter(text, block, found !== undefined)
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
  }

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
    return this.fields.filter((field) => field.name === name)
  }

  /** The field that counts: the one that the runtime reads, unless that is empty and a misspelt twin is not. */
  field(name: string): Field | undefined {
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
    return this.fields.findLast((field) => field.visible && field.name === name)?.seen
  }

  /** The runtime's own test of a card. */
  get declaresCard(): boolean {
    return this.seen('kind') === 'task' || isLegacyType(this.seen('type'))
  }

  /**
   * Whether the file says that it is a card, in a spelling that the runtime may miss. A lone `Type: Ongoing`, or
   * another tool's `kind: Task`, is not enough.
   */
  get meansCard(): boolean {
    if (this.declaresCard) return true
    const kind = this.meant('kind')
    if (kind === 'task') return true
    if (!isLegacyType(this.meant('type'))) return false
    return kind === undefined ? this.field('status') !== undefined : oneOf(['task'], kind) !== undefined
  }
}
