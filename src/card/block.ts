import { bomLength, type Line, lineAt, linesOf, withoutLoneCr } from '../text/lines.js'
import type { Span } from '../text/splice.js'
import { BOARD_KEYS } from './format.js'
import { readKey } from './keys.js'

/** Why the runtime cannot see a frontmatter block that a person can. */
export type Obstacle = 'blank-above' | 'title-above' | 'unopened' | 'unclosed' | 'odd-fence' | 'cr' | 'indented'

/** Where the frontmatter lies. Its span covers the lines between the fences. */
export interface Block extends Span {
  /** The fences with their line breaks; empty where one is missing. */
  readonly open: Span
  readonly close: Span
  /** The indentation that all lines share. */
  readonly margin: string
  readonly obstacles: readonly Obstacle[]
}

const NO_OBSTACLES: readonly Obstacle[] = []
const FENCE_LIKE = /^(?:[-–—]{2,}|[–—]|\.{3}|…|---\s*(?:ya?ml|#.*))$/

const isFence = (line: Line): boolean => line.text.trim() === '---'
const isFenceLike = (line: Line): boolean => FENCE_LIKE.test(line.text.trim())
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

/** The block that the runtime finds: from a fence on the very first line to the next one. */
export function findBlock(text: string): Block | undefined {
  const open = lineAt(text, 0)
  const close = isFence(open) ? nextFence(text, open.next) : undefined
  return close && between(text, { start: bomLength(text), end: open.next }, whole(close), NO_OBSTACLES)
}

/** A block at the start of the file that the runtime misses. */
export function recoverBlock(source: string): Block | undefined {
  const text = withoutLoneCr(source)
  const opening = findOpening(text)
  const firstField = opening && nextFilled(text, opening.open.end)
  if (!opening || !firstField || !(isComment(firstField) || readKey(firstField.text))) return undefined

  const { open, obstacles } = opening
  const onlyShifted = obstacles.every((obstacle) => obstacle === 'blank-above')
  const fence = onlyShifted ? nextFence(text, open.end) : undefined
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

/** Only blank lines and one title may stand above it: further down, a block is a quotation. */
function findOpening(text: string): { open: Span; obstacles: Obstacle[] } | undefined {
  const top = bomLength(text)
  const first = nextFilled(text, top)
  if (!first) return undefined
  const opensAt = (fence: Line, above: Obstacle[]): { open: Span; obstacles: Obstacle[] } => ({
    open: whole(fence),
    obstacles: isFence(fence) ? above : [...above, 'odd-fence'],
  })
  const blanks: Obstacle[] = first.start > top ? ['blank-above'] : []
  if (isFenceLike(first)) return opensAt(first, blanks)

  let second = nextFilled(text, first.next)
  if (second && /^=+\s*$/.test(second.text)) second = nextFilled(text, second.next)
  const introducesQuote = /^\s*(?:```|~~~)|:\s*$|^(?: {4}|\t)/
  if (second && isFenceLike(second) && !/^(?: {4}|\t)/.test(second.text) && !introducesQuote.test(first.text)) {
    return opensAt(second, ['title-above'])
  }
  const startsWithField = BOARD_KEYS.includes(readKey(first.text)?.seenKey ?? '')
  return startsWithField ? { open: emptyAt(first.start), obstacles: [...blanks, 'unopened'] } : undefined
}

/** Where fields give way to prose when no fence says so, with and without the comments that follow them. */
function endOfFields(text: string, start: number): { bare: number; withComments: number } {
  const end = { bare: start, withComments: start }
  let afterBlank = false
  let listMayFollow = false
  for (const line of linesOf(text, start)) {
    const key = readKey(line.text)
    if (!line.text.trim()) afterBlank = end.bare > start
    else if (isFenceLike(line)) break
    else if (isComment(line) && !afterBlank) end.withComments = line.next
    else {
      const continues = /^\s/.test(line.text) || (listMayFollow && !afterBlank && line.text.startsWith('-'))
      // After a blank line, `Note: …` is more likely prose than a field.
      const isField = key !== undefined && (!afterBlank || /^[a-z]/.test(key.name))
      if (!isField && !continues) break
      if (key) listMayFollow = !line.text.slice(key.after).trim()
      afterBlank = false
      end.bare = end.withComments = line.next
    }
  }
  return end
}
