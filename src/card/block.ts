import { bomLength, type Line, lineAt, linesOf, withoutLoneCr } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { readKey, USUAL_KEYS } from './keys.js'
import { LIST_KEYS } from './known-fields.js'

/** Why the board cannot read a frontmatter block that a person can. */
export type Obstacle = 'blank-above' | 'title-above' | 'unopened' | 'unclosed' | 'odd-fence' | 'cr' | 'indented'

/** Where the frontmatter is. Its span covers the lines between the fences. */
export interface Block extends Span {
  /** The fences with their line breaks; empty where one is missing. */
  readonly open: Span
  readonly close: Span
  /** The indentation that all lines share. */
  readonly margin: string
  readonly obstacles: readonly Obstacle[]
}

const NO_OBSTACLES: readonly Obstacle[] = []
const FENCE_LIKE = /^(?:[-–—]{2,}|[–—]|\.{3}|…|\*{3,}|_{3,}|(?:[-*_] ){2,40}[-*_]|---\s*(?:ya?ml|#.*))$/

const isFence = (line: Line): boolean => line.text.trim() === '---'
const isFenceLike = (line: Line): boolean => FENCE_LIKE.test(line.text.replace(/\p{Cf}/gu, '').trim())
const isComment = (line: Line): boolean => line.text.trimStart().startsWith('#')
const whole = (line: Line): Span => ({ start: line.start, end: line.next })
const emptyAt = (at: number): Span => ({ start: at, end: at })

function nextFilled(text: string, from: number): Line | undefined {
  for (const line of linesOf(text, from)) if (line.text.trim()) return line
  return undefined
}

function nextFence(text: string, from: number): Line | undefined {
  for (let dashes = text.indexOf('---', from); dashes >= 0; ) {
    const line = lineAt(text, text.lastIndexOf('\n', dashes) + 1)
    if (isFence(line)) return line
    dashes = text.indexOf('---', line.next)
  }
  return undefined
}

function marginOf(text: string, start: number, end: number): string {
  if (text[start] !== ' ' && text[start] !== '\t') return ''
  const lines = [...linesOf(text, start, end)].filter((line) => line.text.trim())
  const margin = /^[ \t]*/.exec(lines[0]?.text ?? '')?.[0] ?? ''
  return lines.every((line) => line.text.startsWith(margin)) ? margin : ''
}

function between(text: string, open: Span, close: Span, obstacles: readonly Obstacle[]): Block {
  const margin = marginOf(text, open.end, close.start)
  return {
    start: open.end,
    end: close.start,
    open,
    close,
    margin,
    obstacles: margin ? [...obstacles, 'indented'] : obstacles,
  }
}

/** The block that the board reads: from a fence on the very first line to the next one. */
export function findBlock(text: string): Block | undefined {
  const open = lineAt(text, 0)
  const close = isFence(open) ? nextFence(text, open.next) : undefined
  return close && between(text, { start: bomLength(text), end: open.next }, whole(close), NO_OBSTACLES)
}

/** A block at the start of the file that the board misses. */
export function recoverBlock(source: string): Block | undefined {
  const text = withoutLoneCr(source)
  const opening = findOpening(text)
  const firstField = opening && nextFilled(text, opening.open.end)
  if (!opening || !firstField || !(isComment(firstField) || readKey(firstField.text))) return undefined

  const { open, obstacles } = opening
  const onlyShifted = obstacles.every((obstacle) => obstacle === 'blank-above')
  const next = nextFence(text, open.end)
  const fence = next && (onlyShifted || !hasProse(text, open.end, next.start)) ? next : undefined
  const fieldsEnd = endOfFields(text, open.end)
  const closer = fence ?? nextFilled(text, fieldsEnd.withComments)
  const close = closer && isFenceLike(closer) ? closer : undefined
  if (!close && obstacles.includes('unopened')) return undefined

  if (!close) obstacles.push('unclosed')
  else if (!isFence(close) && !obstacles.includes('odd-fence')) obstacles.push('odd-fence')
  const closeSpan = close ? whole(close) : emptyAt(fieldsEnd.bare)
  if (!source.startsWith(text.slice(0, closeSpan.end))) obstacles.push('cr')
  return between(text, open, closeSpan, obstacles)
}

/** Only blank lines, one-line comments and one title may be above it: further down, a block is a quotation. */
function findOpening(text: string): { open: Span; obstacles: Obstacle[] } | undefined {
  const top = bomLength(text)
  const first = nextFilled(text, top)
  if (!first) return undefined
  const above: Obstacle[] = first.start > top ? ['blank-above'] : []
  let hasTitle = false
  for (
    let line: Line | undefined = first;
    line && !/^(?: {4}|\t)/.test(line.text);
    line = nextFilled(text, line.next)
  ) {
    if (isFenceLike(line)) {
      const second = lineAt(text, line.next)
      const odd: Obstacle[] = isFence(line) && !isFence(second) ? [] : ['odd-fence']
      const open = { start: line.start, end: isFence(second) ? second.next : line.next }
      return { open, obstacles: [...(line === first ? above : (['title-above'] as const)), ...odd] }
    }
    if (/^(?:<!--.*-->|=+)\s*$/.test(line.text)) continue
    if (hasTitle || !isTitle(line.text)) break
    hasTitle = true
  }
  const startsWithField = USUAL_KEYS.has(readKey(first.text)?.boardKey ?? '')
  return startsWithField ? { open: emptyAt(first.start), obstacles: [...above, 'unopened'] } : undefined
}

/** A heading, or a line that is not a sentence and opens nothing. */
function isTitle(line: string): boolean {
  return /^#{1,6}\s/.test(line) || !/^(?:```|~~~|<)|[.:!?。：]$/.test(line.trim())
}

function hasProse(text: string, start: number, end: number): boolean {
  for (const line of linesOf(text, start, end)) if (/^[^\s#-]/.test(line.text) && !readKey(line.text)) return true
  return false
}

/** Where the fields end when there is no closing fence, with and without the comments that follow them. */
function endOfFields(text: string, start: number): { bare: number; withComments: number } {
  const end = { bare: start, withComments: start }
  let gap: 'none' | 'blank' | 'heading' = 'none'
  let listKey: string | undefined
  for (const line of linesOf(text, start)) {
    if (isFenceLike(line)) break
    if (!line.text.trim()) {
      if (gap === 'none' && end.bare > start) gap = 'blank'
    } else if (isComment(line)) {
      if (gap === 'none') end.withComments = line.next
      else gap = 'heading'
    } else {
      const key = readKey(line.text)
      // After a gap, `Note: …` and `- item` are more likely the body than fields.
      const isField = key && (gap === 'none' || (gap === 'blank' ? /^[a-z]/.test(key.name) : USUAL_KEYS.has(key.key)))
      const isItem =
        line.text.startsWith('-') && listKey && (gap === 'none' || (gap === 'blank' && LIST_KEYS.has(listKey)))
      if (!isField && !isItem && !(gap !== 'heading' && /^\s/.test(line.text))) break
      if (key) listKey = line.text.slice(key.after).trim() ? undefined : key.name
      gap = 'none'
      end.bare = end.withComments = line.next
    }
  }
  return end
}
