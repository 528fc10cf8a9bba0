// A body as the merge compares it: its notes, and each other line together with what it stands under.

import { bodyIn, type Note } from '../card/body.js'
import { lineBreakOf } from '../text/lines.js'
import { type OutlineLine, outlineOf } from '../text/markdown-blocks.js'

/** A line that is not blank, or a whole code block. Blank lines would pair up paragraphs that have nothing in common. */
export interface Passage {
  readonly kind: 'heading' | 'item' | 'code' | 'text'
  /** Its words, after those of the headings, lead-ins and items that it is under. Neither bullet nor tick is in it. */
  readonly key: string
  /** What introduces it less firmly: the paragraph above its list, or the first line of its own paragraph. */
  readonly intro: string
  /** The number of lead-ins and items that it is under. Below 0 for a heading, and lowest for the highest. */
  readonly depth: number
  /** Whether it goes on with the paragraph or list above it. */
  readonly continues: boolean
  /** The blank lines above it. */
  readonly gap: string
  readonly text: string
  /** Of a checklist item: what is between its brackets, and the offset of that in `text`. */
  readonly box?: { readonly at: number; readonly mark: string } | undefined
}

export interface NotePassage extends Note {
  readonly gap: string
  readonly source: string
  /** The key of the passage below it, if it is not at the end. */
  readonly before: string | undefined
}

export interface Passages {
  readonly passages: readonly Passage[]
  readonly notes: readonly NotePassage[]
  /** The blank lines at the end. */
  readonly tail: string
}

/** Such as `Linux:` or `**Linux**`. It holds the list or paragraph that follows. */
const LEAD_IN = /:[*_]*$|^(?:\*\*|__).*(?:\*\*|__)$/
const HEADING_DEPTH = -7

/** A code block that is left open is closed, so that it takes in nothing that the merge puts below it. */
export function readPassages(text: string): Passages {
  const outline = outlineOf(text)
  const { notes, checklist } = bodyIn(outline)
  const noteAt = new Map(notes.map((note) => [note.start, note]))
  const itemAt = new Map(checklist.map((item) => [item.start, item]))
  const ancestors = new Ancestors()
  const passages: Passage[] = []
  const placed: { note: Omit<NotePassage, 'before'>; index: number }[] = []
  let at = 0
  for (const [index, line] of outline.entries()) {
    if (line.start < at || line.kind === 'blank') continue
    const gap = text.slice(at, line.start)
    const [note, item] = [noteAt.get(line.start), itemAt.get(line.start)]
    at = note?.end ?? endOf(outline, index)
    let own = text.slice(line.start, at)
    if (note) {
      placed.push({ note: { ...note, gap, source: own }, index: passages.length })
      continue
    }
    if (line.verbatim?.isClosed === false && line.verbatim.margin === 0) own += line.verbatim.closer + lineBreakOf(text)
    const kind = line.kind === 'heading' || line.kind === 'item' ? line.kind : line.verbatim ? 'code' : 'text'
    const first = kind === 'item' ? `- ${item ? `[] ${item.text}` : line.content}` : line.text
    const words = first.trimEnd() + own.slice(line.next - line.start).replaceAll('\r', '')
    const box = item && { at: item.box - line.start, mark: item.mark }
    passages.push({ kind, ...ancestors.place(line, kind, words, gap), gap, text: own, box })
  }
  return {
    passages,
    notes: placed.map(({ note, index }) => ({ ...note, before: passages[index]?.key })),
    tail: text.slice(at),
  }
}

/** Past the rest of its code block, or its underline. */
function endOf(outline: readonly OutlineLine[], index: number): number {
  const { verbatim, next } = outline[index] as OutlineLine
  let end = next
  for (let at = index + 1, line = outline[at]; line; line = outline[++at]) {
    if (line.kind !== 'underline' && !(verbatim && line.verbatim === verbatim)) break
    if (line.kind !== 'blank') end = line.next
  }
  return end
}

interface Ancestor extends Pick<Passage, 'kind' | 'key'> {
  readonly indent: number
  readonly isLeadIn: boolean
  isEmpty: boolean
}

/** What each passage of one text stands under, as a reader would say: by indentation, not by markdown's finer rules. */
class Ancestors {
  readonly #headings: { readonly key: string; readonly level: number }[] = []
  #open: Ancestor[] = []
  #above: Passage['kind'] | undefined
  /** The first line of the last paragraph that is in no list, and that of the last paragraph or item. */
  #paragraph = ''
  #block = ''

  place(line: OutlineLine, kind: Passage['kind'], words: string, gap: string): Omit<Passage, 'kind' | 'gap' | 'text'> {
    const isAttached = gap === '' && (this.#above === 'text' || this.#above === 'item')
    this.#above = kind
    if (kind === 'heading' && !line.parent) return this.#placeHeading(line.level, words)

    const isLeadIn = kind === 'text' && LEAD_IN.test(line.content.trimEnd())
    const holds = (one: Ancestor): boolean =>
      one.indent < line.indent ||
      (one.isLeadIn && one.indent === line.indent && !isLeadIn && (one.isEmpty || gap === '' || kind === 'item'))
    let sibling: Ancestor | undefined
    for (let last = this.#open.at(-1); last && !holds(last); last = this.#open.at(-1)) sibling = this.#open.pop()
    const parent = this.#open.at(-1)
    const continues = kind === 'item' ? (sibling ?? parent)?.kind === 'item' : kind === 'text' && isAttached
    const inList = kind === 'item' || line.parent !== undefined
    const intro = kind === 'text' && continues ? this.#block : inList ? this.#paragraph : ''
    if (kind === 'item' || !continues) this.#block = words
    if (!inList && !continues) this.#paragraph = words

    const key = `${(parent ?? this.#headings.at(-1))?.key ?? ''}\0${words}`
    if (parent) parent.isEmpty = false
    const depth = this.#open.push({ kind, key, indent: line.indent, isLeadIn, isEmpty: true }) - 1
    return { key, intro, depth, continues }
  }

  #placeHeading(level: number, words: string): Omit<Passage, 'kind' | 'gap' | 'text'> {
    while ((this.#headings.at(-1)?.level ?? 0) >= level) this.#headings.pop()
    const key = `${this.#headings.at(-1)?.key ?? ''}\0${words}`
    this.#headings.push({ key, level })
    this.#open = []
    this.#paragraph = ''
    return { key, intro: '', depth: HEADING_DEPTH + level, continues: false }
  }
}

export function withMark({ text, box }: Passage, mark: string): string {
  return box ? text.slice(0, box.at) + mark + text.slice(box.at + box.mark.length) : text
}
