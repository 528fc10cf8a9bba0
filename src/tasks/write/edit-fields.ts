// A card's text with fields assigned. Only the bytes of the field or item that is named change.

import type { Board } from '../../board/board.js'
import { type NewValue, removeField, setField } from '../../card/edit.js'
import type { Field } from '../../card/field.js'
import { Frontmatter } from '../../card/frontmatter.js'
import { isListField, knownField, LIST_KEYS } from '../../card/known-fields.js'
import { addItem, readList, removeItem, type WrittenList } from '../../card/list-edit.js'
import { invalidInput } from '../../errors.js'
import { Refusal } from '../../snapshot/edits.js'
import { unique } from '../../text/collect.js'
import { applySplices, replace } from '../../text/splice.js'
import { quoted, truncatedList } from '../../text/words.js'
import { keyOn } from '../read/attributes.js'
import { type Assignment, checkName } from './assignments.js'
import { scalarOf, typedItems, type ValueContext } from './values.js'

export function withAssignments(text: string, assignments: readonly Assignment[], context: ValueContext): string {
  return assignments.reduce((current, { name, operator, value }) => {
    const frontmatter = frontmatterOf(current)
    if (!frontmatter.field(name)) checkName(name)
    const key = keyOn(frontmatter, name)
    if (operator !== '=') return withItems(frontmatter, { name: key, operator, value }, context)
    return withValue(
      frontmatter,
      key,
      isListField(key) ? typedItems(key, value, context) : scalarOf(key, value, context),
    )
  }, text)
}

export function frontmatterOf(text: string): Frontmatter {
  const frontmatter = Frontmatter.read(text)
  if (!frontmatter) throw new Refusal('this would leave the card without frontmatter')
  return frontmatter
}

/** The items that its author meant. */
export function itemsOf(field: Field, board: Board): string[] {
  if (!LIST_KEYS.has(field.name)) return readList(field)?.items.map((item) => item.bare) ?? []
  const listed = [field.boardValue].flat().filter((item) => typeof item === 'string')
  // A stem may hold a comma.
  return field.below === 'list' && listed.every((item) => board.has(item)) ? listed : field.texts
}

function withItems(frontmatter: Frontmatter, { name, operator, value }: Assignment, context: ValueContext): string {
  if (knownField(name) && !isListField(name)) throw invalidInput(`${name} is not a list; expected ${name}=value`)
  if (value === '') throw invalidInput(`${name}${operator} has no item; ${name}= clears the list`)
  const field = frontmatter.field(name)
  const list = field && editableList(field, context.board)
  const fields = list ? [] : frontmatter.named(name)
  const present = list?.items.map((item) => item.bare) ?? fields.flatMap((one) => itemsOf(one, context.board))
  const isPresent = (item: string): boolean =>
    present.includes(item) || list?.items.some(({ text }) => text === item) === true
  const typed = isPresent(value) ? [value] : typedItems(name, value, context, operator === '-=' ? present : [])
  if (operator === '+=') {
    const added = typed.filter((item) => !isPresent(item))
    if (!list) return withValue(frontmatter, name, unique([...present, ...added]))
    return added.reduce((text, item) => withItem(frontmatterOf(text), name, item), frontmatter.source)
  }
  const absent = typed.find((item) => !isPresent(item))
  if (absent !== undefined)
    throw invalidInput(
      `${name} has no item ${quoted(absent)}; it has ${truncatedList(present.map(quoted), 8) || 'none'}`,
    )
  if (!list)
    return withValue(
      frontmatter,
      name,
      present.filter((item) => !typed.includes(item)),
    )
  return typed.reduce((text, item) => withoutItem(frontmatterOf(text), name, item), frontmatter.source)
}

/** Nothing for a list of cards or codes that the board misreads. That is written anew, from what its author meant. */
function editableList(field: Field, board: Board): WrittenList | undefined {
  const list = readList(field)
  if (LIST_KEYS.has(field.name)) {
    const isAsMeant = list?.items.map((item) => item.bare).join('\n') === itemsOf(field, board).join('\n')
    if (field.visible && field.inline === '' && isAsMeant) return list
    if (field.meaning.clear) return undefined
  } else if (list) return list
  const { name } = field
  throw invalidInput(
    `${name} is not a plain list in this card, so editing it could lose something; ${name}=value replaces it`,
  )
}

function listIn(frontmatter: Frontmatter, name: string): { field: Field; list: WrittenList } | undefined {
  const field = frontmatter.field(name)
  const list = field && readList(field)
  return field && list && { field, list }
}

function withItem(frontmatter: Frontmatter, name: string, item: string): string {
  const found = listIn(frontmatter, name)
  if (!found) throw new Refusal(`${name} would no longer be a list`)
  return applySplices(frontmatter.source, addItem(frontmatter, found.field, found.list, item))
}

function withoutItem(frontmatter: Frontmatter, name: string, unwanted: string): string {
  const { source, lineBreak, block } = frontmatter
  const found = listIn(frontmatter, name)
  const item = found?.list.items.find(({ text, bare }) => text === unwanted || bare === unwanted)
  if (!found || !item) return source
  const { field, list } = found
  // It may be there twice.
  if (list.items.length > 1)
    return withoutItem(frontmatterOf(applySplices(source, [removeItem(list, item)])), name, unwanted)
  const comments = (source.slice(field.valueStart, item.start) + source.slice(item.end, field.end)).match(/#.*/g) ?? []
  const lines = [...(knownField(name)?.onNew ? [`${name}: []`] : []), ...comments]
  return applySplices(source, [replace(field, lines.map((line) => block.margin + line + lineBreak).join(''))])
}

function withValue(frontmatter: Frontmatter, name: string, value: NewValue): string {
  const { source } = frontmatter
  const fields = frontmatter.named(name)
  const without = (some: readonly Field[]): string =>
    applySplices(
      source,
      some.map((field) => removeField(frontmatter, field)),
    )
  const isEmpty = value === null || (typeof value !== 'string' && value.length === 0)
  if (isEmpty && (fields.length === 0 || !knownField(name)?.onNew)) return without(fields)
  const [first, ...duplicates] = fields
  // A duplicate key would override the new value, or be in conflict with it.
  if (duplicates.length > 0) return withValue(frontmatterOf(without(duplicates)), name, value)
  const isSame =
    first?.visible && first.below !== 'unread' && JSON.stringify(first.boardValue) === JSON.stringify(value)
  return isSame ? source : applySplices(source, setField(frontmatter, name, value))
}
