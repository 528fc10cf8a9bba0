import { isUtf8 } from 'node:buffer'
import type { Root } from 'mdast'
import { location } from 'vfile-location'
import { Frontmatter } from './frontmatter.js'
import { MAX_FILE_BYTES } from './limits.js'
import { parseMarkdown } from './markdown.lazy.js'

/** One file's content. It never changes, so snapshots that share it also share what was parsed from it. */
export class Document {
  #frontmatter: Frontmatter | undefined | null = null
  #tree: Root | undefined
  #location: ReturnType<typeof location> | undefined

  /** Keeps no reference to `bytes`. For a file over the size limit, pass at least one byte more than the limit. */
  static fromBytes(bytes: Buffer): Document {
    if (bytes.length > MAX_FILE_BYTES) return new Document(bytes.toString('utf8', 0, MAX_FILE_BYTES), true)
    // UTF-16 without a BOM can pass for UTF-8; the NUL in its first character tells them apart.
    const foreign = !isUtf8(bytes) || bytes[0] === 0 || bytes[1] === 0
    return new Document(bytes.toString(), false, foreign ? Buffer.from(bytes) : undefined)
  }

  static fromText(text: string): Document {
    return Document.fromBytes(Buffer.from(text))
  }

  private constructor(
    /** As the board decodes it: a BOM stays, and bytes that are not UTF-8 become U+FFFD. */
    readonly text: string,
    /** Whether the file goes on beyond `text`. */
    readonly truncated: boolean,
    /** The file's bytes, where they are not UTF-8. */
    readonly foreignBytes?: Buffer,
  ) {}

  /** Whether `text` holds all of the file, so that editing it loses nothing. */
  get editable(): boolean {
    return !this.truncated && !this.foreignBytes
  }

  get bytes(): Buffer {
    return this.foreignBytes ?? Buffer.from(this.text)
  }

  get frontmatter(): Frontmatter | undefined {
    if (this.#frontmatter === null) this.#frontmatter = Frontmatter.read(this.text)
    return this.#frontmatter
  }

  /** Its offsets are offsets into `text`. Costly: only for files that a cheaper test cannot rule out. */
  get tree(): Root {
    const { frontmatter } = this
    const isHeader = frontmatter && (frontmatter.fenced || frontmatter.meansCard)
    this.#tree ??= parseMarkdown(this.text, isHeader ? frontmatter.block : undefined)
    return this.#tree
  }

  pointAt(offset: number): { line: number; column: number } {
    this.#location ??= location(this.text)
    return this.#location.toPoint(offset) ?? { line: 1, column: 1 }
  }

  equals(other: Document | undefined): boolean {
    if (other?.text !== this.text || other.truncated !== this.truncated) return false
    return (!this.foreignBytes && !other.foreignBytes) || this.bytes.equals(other.bytes)
  }
}
