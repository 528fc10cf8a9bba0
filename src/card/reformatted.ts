// A markdown formatter that does not see frontmatter takes it for a horizontal rule, then a heading or a list. It
// escapes punctuation, puts blank lines around each list, indents the fields after it, and may join lines.

import { USUAL_KEYS } from './keys.js'
import { BOARD_KEYS, LIST_KEYS, STRUCTURED_KEYS } from './known-fields.js'
import { hasOpenQuote, isBlockText } from './meaning.js'
import type { Unwrapper } from './wrappers.js'

const RULE = /^(?:-{3,}|\*{3,}|_{3,}|(?:[-*_] ){2,40}[-*_])\s*$/
const HEADING = /^## (?=[a-z][\w\\]*:)/
const FIELD = /^(\s*)([a-z][\w-]*):(?:\s|$)/
const ITEM = /^\s*[-*+]\s+/
const ESCAPE = /\\([!-/:-@[-`{-~])/g
/** Escapes that nobody types in frontmatter. */
const FORMATTER_ESCAPE = /^\s*(?:[\w\\]+: \\\[\\?\]$|cadence: .*\\\*)/

const keyOf = (line: string): string | undefined => FIELD.exec(line)?.[2]
const isFilled = (line: string): boolean => line.trim() !== ''

export const undoFormatter: Unwrapper = (lines) => {
  const block = findFormattedBlock(lines)
  if (!block) return undefined
  const { written, isSpaced, isFenced } = block
  const unescaped = isSpaced ? written.map(unescapeLine) : written
  const isJoined = hasJoinedFields(unescaped)
  const { fields, hadGap, hadIndentedField } = tightenLists(isJoined ? splitFields(unescaped) : unescaped)
  const hadEscapes = unescaped.some((line, index) => line !== written[index])
  // The closing fence has become an underline, so the board reads on to a horizontal rule in the body.
  const endsInBody = lines[0] === '---' && lines.includes('---', block.end)
  // Between intact fences a blank line or a backslash may be the author's, so one of them is not enough.
  const isReformatted = isFenced
    ? hadEscapes && (hadGap || written.some((line) => FORMATTER_ESCAPE.test(line)))
    : hadEscapes || (isSpaced && (hadGap || endsInBody))
  if (!(isJoined || block.endsInHeading || hadIndentedField || isReformatted)) return undefined
  return { lines: ['---', ...fields, '---', ...lines.slice(block.end)] }
}

interface FormattedBlock {
  readonly written: string[]
  /** The index of the body's first line. */
  readonly end: number
  /** Whether a blank line follows the opening rule, as every formatter writes it. */
  readonly isSpaced: boolean
  /** Whether both rules are still `---`. */
  readonly isFenced: boolean
  readonly endsInHeading: boolean
}

function findFormattedBlock(lines: readonly string[]): FormattedBlock | undefined {
  const [first = '', second] = lines
  const start = RULE.test(first) ? 1 : 0
  if (start === 0 && !HEADING.test(first)) return undefined
  const isSpaced = start === 0 || second?.trim() === ''
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const isAfterBlank = !lines[index - 1]?.trim()
    const endsInHeading = isSpaced && isAfterBlank && HEADING.test(line) && !lines[index + 1]?.trim()
    if (endsInHeading || RULE.test(line)) {
      const written = [...lines.slice(start, index), ...(endsInHeading ? [line.replace(HEADING, '')] : [])]
      const isFenced = first.trim() === '---' && line.trim() === '---'
      return { written, end: index + 1, isSpaced, isFenced, endsInHeading }
    }
    if (isAfterBlank && !/^(?:[\s#*+-]|$|[\w\\-]+:)/.test(line)) return undefined
  }
  return undefined
}

function unescapeLine(line: string): string {
  const text = line.replace(ESCAPE, '$1')
  // Prettier takes two asterisks of a cron expression for emphasis, which it writes with underscores.
  return /^\s*cadence: ["']?[\d\s*_/,-]+["']?$/.test(text) ? text.replaceAll('_', '*') : text
}

/** Removes the blank lines around and in lists, and takes the fields below a list out of its last item. */
function tightenLists(lines: readonly string[]): { fields: string[]; hadGap: boolean; hadIndentedField: boolean } {
  const ownKeys = new Set(lines.map((line) => (/^\S/.test(line) ? keyOf(line) : undefined)))
  const fields: string[] = []
  let listKey: string | undefined
  let isBelowItem = false
  let hadGap = false
  let hadIndentedField = false
  for (const line of lines.slice(lines.findIndex(isFilled), lines.findLastIndex(isFilled) + 1)) {
    const [head, indent, key] = FIELD.exec(line) ?? []
    if (listKey && !isFilled(line)) hadGap ||= !ITEM.test(fields.at(-1) ?? '')
    else if (listKey && ITEM.test(line)) {
      const item = line.replace(ITEM, '')
      fields.push(`- ${item}`)
      isBelowItem = !keyOf(item) && !isBlockText(item) && !hasOpenQuote(item)
    } else if (key && (!indent || (isBelowItem && !ownKeys.has(key)))) {
      // Without a gap, an indented `status:` and the like is a slip that has a safe fix of its own.
      if (indent && (hadGap || !BOARD_KEYS.includes(key)))
        hadIndentedField ||= hadGap || USUAL_KEYS.has(key) || LIST_KEYS.has(listKey ?? '')
      isBelowItem &&= indent !== ''
      listKey = line.trimEnd() === head?.trimEnd() ? key : undefined
      fields.push(line.trimStart())
    } else fields.push(line)
  }
  return { fields, hadGap, hadIndentedField }
}

function hasJoinedFields(lines: readonly string[]): boolean {
  if (lines.some((line) => /^(?:kind: task|type: (?:one-shot|ongoing)) \w+:(?: |$)/.test(line))) return true
  const hasOwnLine = lines.some((line) => /^\s*(?:kind|type):/.test(line))
  return !hasOwnLine && lines.some((line) => / (?:kind: task|type: (?:one-shot|ongoing))(?: |$)/.test(line))
}

/** Puts each field on a line of its own, after undoing any wrapping of the joined lines. */
function splitFields(lines: readonly string[]): string[] {
  const paragraphs: string[] = []
  for (const line of lines) {
    const continues = isFilled(line) && paragraphs.at(-1)?.trim() && !/^\s*(?:[-*+] |#|[\w-]+:(?:\s|$))/.test(line)
    if (continues) paragraphs.push(`${paragraphs.pop()} ${line.trim()}`)
    else paragraphs.push(line)
  }
  const seen = new Set(paragraphs.map(keyOf))
  return paragraphs.flatMap((line) => (line.startsWith('#') ? line : splitLine(line, seen).flatMap(splitItems)))
}

/** In free text, only a card's own key starts a field, and only where it appears for the last time. */
function splitLine(line: string, seen: Set<string | undefined>): string[] {
  const [first = '', ...parts] = line.split(/ (?=[a-z]\w*:(?: |$))/)
  const lastAt = new Map(parts.map((part, index) => [keyOf(part), index]))
  const fields = [first]
  let current = keyOf(first)
  for (const [index, part] of parts.entries()) {
    const key = keyOf(part) ?? ''
    const isKnown = USUAL_KEYS.has(key) || STRUCTURED_KEYS.has(key) || key === 'priority'
    if (!seen.has(key) && (current !== 'title' || (isKnown && lastAt.get(key) === index))) {
      fields.push(part)
      seen.add(key)
      current = key
    } else fields.push(`${fields.pop()} ${part}`)
  }
  return fields
}

function splitItems(field: string): string[] {
  return /^(?!title:)\w+: - /.test(field) ? field.split(/ (?=- )/) : [field]
}
