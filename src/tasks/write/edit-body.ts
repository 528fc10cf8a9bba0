// A card's text with its body replaced, an item ticked or added, or a note appended. All other bytes stay.

import { asBodyText, type ChecklistItem, type Note, noteText, readBody } from '../../card/body.js'
import { Frontmatter } from '../../card/frontmatter.js'
import { invalidInput, TaskLintError } from '../../errors.js'
import { Refusal } from '../../snapshot/edits.js'
import { lineBreakOf, linesOf } from '../../text/lines.js'
import { applySplices, insert, replace, type Splice } from '../../text/splice.js'
import { plural, quoted, truncatedList } from '../../text/words.js'
import { folded, wordsIn } from '../read/search.js'
import { frontmatterOf } from './edit-fields.js'
import type { ValueContext } from './values.js'

const CODE_OR_QUOTATION = /(`+).*?\1|"[^"]*"|(?<!\w)'[^']*'/g
/** A Windows path, a pattern or TeX, where `\n` is no line break. */
const OTHER_BACKSLASHES = /\b[A-Za-z]:\\|\\[^n]|(?<![^\s.])\.\\n|\w\\n(?:ode_modules|[\w-]*\.[a-z]{1,4}\b)/
/** With or without its bullet and its box. */
const TYPED_ITEM = /^(?:[-*+] +)?(?:\[([ xX~/-])\](?: +|$))?(.*)$/s

const proseOf = (text: string): string => text.replace(CODE_OR_QUOTATION, (quotation) => ' '.repeat(quotation.length))

/** Whether a text of one line has `\n` outside code and quotations. */
export function hasTypedBreak(text: string): boolean {
  return !/[\r\n]/.test(text) && proseOf(text).includes('\\n')
}

/** A shell and a tool call pass `\n` on as two characters, which is seldom what was meant. */
export function withTypedBreaks(text: string, what: string, context: ValueContext): string {
  if (!hasTypedBreak(text)) return text
  const prose = proseOf(text)
  if (OTHER_BACKSLASHES.test(prose)) {
    context.remark({ text: `the ${what} keeps \\n as it was typed; a new line needs a real line break` })
    return text
  }
  context.remark({ text: `each \\n in the ${what} became a line break; in backticks it would stay` })
  return text.replace(/\\n/g, (typed, at: number) => (prose.startsWith(typed, at) ? '\n' : typed))
}

/** The notes stay, also where the new body quotes them, as one that was read, edited and sent back does. */
export function withBody(text: string, body: string): string {
  const { bodyStart } = frontmatterOf(text)
  const { notes } = readBody(text, bodyStart)
  const own = new Set(notes.map(noteText))
  const repeated = readBody(body).notes.filter((note) => own.has(noteText(note)))
  const rest = applySplices(
    body,
    repeated.map((note) => replace(note, '')),
  )
  const paragraph = rest.trim() === '' ? '' : `\n${asBodyText(repeated.length > 0 ? rest.trimEnd() : rest)}\n`
  const gaps = [bodyStart, ...notes.map(({ end }) => end)].map((start, at) => {
    const next = notes[at]
    const opening = at === 0 ? (text[start - 1] === '\n' ? '' : '\n') + paragraph : ''
    return replace({ start, end: next?.start ?? text.length }, opening + (next ? '\n' : ''))
  })
  return spliced(text, gaps)
}

export function withNote(text: string, note: Note): string {
  return withParagraph(text, text.length, noteText(note))
}

/** Below the last item, or else as a new list above the notes. */
export function withNewItem(text: string, typed: string): string {
  const [, mark = ' ', label = ''] = TYPED_ITEM.exec(typed.trim()) ?? []
  if (label === '' || /[\r\n]/.test(label))
    throw invalidInput(`a checklist item is one line of text, not ${quoted(typed)}`)
  const { checklist, notes } = readBody(text, frontmatterOf(text).bodyStart)
  const last = checklist.at(-1)
  if (!last) return withParagraph(text, notes[0]?.start ?? text.length, `- [${mark}] ${label}`)
  const indentOf = ({ start }: ChecklistItem): number => text.slice(start).search(/\S/)
  const model = checklist.reduce((outer, item) => (indentOf(item) <= indentOf(outer) ? item : outer))
  const marker = text.slice(model.start, model.box - 1).replace(/\d+/, (number) => String(Number(number) + 1))
  let end = last.end
  for (const line of linesOf(text, last.end)) {
    const indent = line.text.search(/\S/)
    if (indent >= 0 && indent < indentOf(model) + 2) break
    if (indent >= 0) end = line.next
  }
  return spliced(text, [insert(end, `${text[end - 1] === '\n' ? '' : '\n'}${marker}[${mark}] ${label}\n`)])
}

export function withTicks(text: string, check: readonly string[], uncheck: readonly string[]): string {
  if (check.length + uncheck.length === 0) return text
  const { checklist } = readBody(text, frontmatterOf(text).bodyStart)
  const itemsNamed = (name: string): ChecklistItem[] => {
    const isNumbers = /^\d+(?:, ?\d+)+$/.test(name) && !checklist.some((item) => item.text.includes(name))
    return (isNumbers ? name.split(',') : [name]).map((one) => findItem(checklist, one))
  }
  const [ticked, cleared] = [check, uncheck].map((names) => new Set(names.flatMap(itemsNamed)))
  const both = checklist.find((item) => ticked?.has(item) && cleared?.has(item))
  if (both) throw invalidInput(`the item ${quoted(both.text)} is both checked and unchecked`)
  const changed = checklist.filter((item) => cleared?.has(item) || (ticked?.has(item) && !item.done))
  return applySplices(
    text,
    changed.map((item) =>
      replace({ start: item.box, end: item.box + item.mark.length }, ticked?.has(item) ? 'x' : ' '),
    ),
  )
}

export function withoutTicks(text: string): string {
  const { checklist } = readBody(text, frontmatterOf(text).bodyStart)
  return withTicks(
    text,
    [],
    checklist.map((_, at) => String(at + 1)),
  )
}

/** By its number from 1, its whole text, or words that only it has. */
function findItem(checklist: readonly ChecklistItem[], name: string): ChecklistItem {
  const words = wordsIn([name])
  const tiers = /^\d+$/.test(name.trim())
    ? [checklist.filter((_, at) => at + 1 === Number(name))]
    : [
        checklist.filter(({ text }) => folded(text) === folded(name.trim())),
        checklist.filter(({ text }) => words.length > 0 && words.every((word) => folded(text).includes(word))),
      ]
  const matches = tiers.find((tier) => tier.length > 0) ?? []
  if (matches[0] && matches.length === 1) return matches[0]
  const listed = (items: readonly ChecklistItem[]): string =>
    truncatedList(
      items.map((item, at) => (at < 8 ? `${checklist.indexOf(item) + 1} ${quoted(item.text)}` : '')),
      8,
    )
  if (matches.length > 0)
    throw new TaskLintError('ambiguous', `${quoted(name)} names ${plural(matches.length, 'item')}: ${listed(matches)}`)
  throw new TaskLintError(
    'not-found',
    `no checklist item is ${quoted(name)}; the card has ${listed(checklist) || 'none'}`,
  )
}

/** With a blank line on each side, and outside any code block that the body leaves open. */
function withParagraph(text: string, at: number, paragraph: string): string {
  const above = text.slice(0, at)
  const { closer } = readBody(above, frontmatterOf(text).bodyStart)
  const ending = (above.endsWith('\n') ? '' : '\n') + (closer ? `${closer}\n` : '')
  const gap = ending === '' && /\n\r?\n$/.test(above) ? '' : '\n'
  return spliced(text, [insert(at, `${ending}${gap}${paragraph}\n${at < text.length ? '\n' : ''}`)])
}

/** New lines get the card's own line break. */
function spliced(text: string, splices: readonly Splice[]): string {
  const lineBreak = lineBreakOf(text)
  const result = applySplices(
    text,
    splices.map((splice) => ({ ...splice, text: splice.text.replaceAll('\n', lineBreak) })),
  )
  const { block } = frontmatterOf(text)
  if (block.obstacles.includes('unclosed') || Frontmatter.read(result)?.block.end !== block.end)
    throw new Refusal('the frontmatter is not closed, so this text would become part of it')
  return result
}
