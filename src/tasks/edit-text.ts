// A card's text with fields assigned or text appended. Only the bytes concerned change.

import { type NewValue, removeField, setField } from '../card/edit.js'
import { Frontmatter } from '../card/frontmatter.js'
import { Refusal } from '../snapshot/edits.js'
import { lineBreakOf } from '../text/lines.js'
import { applySplices } from '../text/splice.js'
import { type Assignment, checkName, STANDARD_FIELDS } from './assignments.js'
import { type ValueContext, valueAfter } from './values.js'

export function withAssignments(text: string, assignments: readonly Assignment[], context: ValueContext): string {
  return assignments.reduce((current, assignment) => {
    const frontmatter = frontmatterOf(current)
    checkName(assignment.name, frontmatter)
    return withValue(frontmatter, assignment.name, valueAfter(assignment, frontmatter, context))
  }, text)
}

/** As the body's last paragraph. */
export function withAppended(text: string, addition: string): string {
  if (addition.trim() === '') return text
  const lineBreak = lineBreakOf(text)
  const gap = /\n\r?\n$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n'
  const paragraph = quoteMarkers(addition.replace(/(?:\r?\n)+$/, ''))
  const result = text + `${gap}${paragraph}\n`.replace(/\r?\n/g, lineBreak)
  if (Frontmatter.read(result)?.block.end !== frontmatterOf(text).block.end)
    throw new Refusal('the frontmatter is not closed, so this text would become part of it')
  return result
}

function frontmatterOf(text: string): Frontmatter {
  const frontmatter = Frontmatter.read(text)
  if (!frontmatter) throw new Refusal('this would leave the card without frontmatter')
  return frontmatter
}

function withValue(frontmatter: Frontmatter, name: string, value: NewValue): string {
  const { source } = frontmatter
  const fields = frontmatter.named(name)
  const isEmpty = value === null || (typeof value !== 'string' && value.length === 0)
  if (isEmpty && (fields.length === 0 || !STANDARD_FIELDS.includes(name)))
    return applySplices(
      source,
      fields.map((field) => removeField(frontmatter, field)),
    )
  const [first, duplicate] = fields
  // A duplicate key would override the new value, or be in conflict with it.
  if (duplicate)
    return withValue(
      frontmatterOf(
        applySplices(
          source,
          fields.slice(1).map((field) => removeField(frontmatter, field)),
        ),
      ),
      name,
      value,
    )
  const isSame =
    first?.visible && first.below !== 'unread' && JSON.stringify(first.boardValue) === JSON.stringify(value)
  return isSame ? source : applySplices(source, setField(frontmatter, name, value))
}

/** Outside a code block, conflict markers would read as an unfinished merge. */
function quoteMarkers(text: string): string {
  if (!/^(?:<{7}|>{7})/m.test(text)) return text
  let fence = '```'
  while (text.includes(fence)) fence += '`'
  return `${fence}\n${text}\n${fence}`
}
