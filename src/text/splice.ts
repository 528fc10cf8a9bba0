/** A range of UTF-16 offsets into a file's text, its BOM included. */
export interface Span {
  readonly start: number
  readonly end: number
}

export interface Splice extends Span {
  readonly text: string
}

export function replace({ start, end }: Span, text: string): Splice {
  return { start, end, text }
}

export function insert(at: number, text: string): Splice {
  return { start: at, end: at, text }
}

/** Insertions at one offset keep the order in which they are given. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = ''
  let cursor = 0
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < cursor) throw new Error('a fix has overlapping edits')
    result += text.slice(cursor, splice.start) + splice.text
    cursor = splice.end
  }
  return result + text.slice(cursor)
}
