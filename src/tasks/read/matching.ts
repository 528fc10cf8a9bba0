// Whether a card has `field=value`: for the filters of `list` and `claim --next`, and the conditions of `set`.

import type { Card } from '../../board/card.js'
import { isListField, knownField } from '../../card/known-fields.js'
import { rankOfWord } from '../../card/priority.js'
import { scheduledAtFault } from '../../card/schedule.js'
import { invalidInput } from '../../errors.js'
import { groupBy } from '../../text/collect.js'
import { quoted } from '../../text/words.js'
import { type Assignment, checkName, parseAssignment } from '../write/assignments.js'
import { itemsOf } from '../write/edit-fields.js'
import { isNone, scalarOf, statusesIn, typedItems, type ValueContext } from '../write/values.js'
import { isSameName, keyOn } from './attributes.js'
import { comparisonTest } from './comparing.js'
import { folded } from './search.js'

export type CardTest = (card: Card) => boolean

export function parseCondition(text: string): Assignment {
  const condition = parseAssignment(text)
  const { name, operator } = condition
  if (operator !== '=') throw invalidInput(`a condition is field=value, not ${name}${operator}value`)
  return condition
}

/** All must hold; but of several values for a field that has only one, any will do. */
export function fieldFilter(texts: readonly string[], context: ValueContext): CardTest {
  const { cards } = context.board
  const comparisons = texts.map((text) => comparisonTest(text, context))
  const conditions = texts.filter((_, at) => !comparisons[at]).flatMap(parseFilter)
  const tests = Array.from(
    groupBy(conditions, ({ name }) => name),
    ([name, own]): CardTest => {
      if (!knownField(name) && !cards.some(({ frontmatter }) => frontmatter.field(name))) {
        checkName(name)
        context.remark({ text: `no active card has the field ${name}` })
      }
      const each = own.map((condition) => testOf(condition, context, 'loose'))
      return isListField(name) ? (card) => each.every((test) => test(card)) : (card) => each.some((test) => test(card))
    },
  )
  const all = [...tests, ...comparisons.flatMap((test) => test ?? [])]
  return (card) => all.every((test) => test(card))
}

/** `priority=high,low` is either. A value that could only answer "no card matches" is refused. */
function parseFilter(text: string): Assignment[] {
  if (/^[\w-]+ *(?:!=|==|=[<>!])/.test(text))
    throw invalidInput(`${quoted(text)} is not understood; a filter has =, <, <=, > or >=`)
  const condition = parseCondition(text)
  const isOneWord =
    ['priority', 'choice'].includes(knownField(condition.name)?.kind ?? '') && condition.name !== 'status'
  return isOneWord ? condition.value.split(',').map((value) => ({ ...condition, value })) : [condition]
}

/** Whether a field has this value; for a list, this item. A loose test passes over letter case. */
export function testOf({ name, value }: Assignment, context: ValueContext, mode: 'exact' | 'loose'): CardTest {
  const kind = knownField(name)?.kind
  if (name === 'status') {
    const statuses = statusesIn([value], context, mode === 'exact')
    return (card) =>
      statuses.some((status) => status === card.status) || card.frontmatter.intendedValue(name) === (value || undefined)
  }
  const isNothing = isNone(name, value)
  const wanted = isNothing || isListField(name) ? value : (scalarOf(name, value, context) ?? '')
  if (mode === 'loose' && kind === 'time' && !isNothing && scheduledAtFault(wanted))
    throw invalidInput(`invalid ${name} ${quoted(value)}; expected YYYY-MM-DD, or words such as friday`)
  const isEqual = (text: string, other: string): boolean => {
    if (text === other) return true
    if (name === 'assignee') return isSameName(text, other)
    if (kind === 'priority' && rankOfWord(text) !== undefined) return rankOfWord(text) === rankOfWord(other)
    if (mode === 'loose' && (kind === 'day' || kind === 'time' || kind === 'past-time'))
      return text.startsWith(value === 'today' ? context.now.day : other)
    return (mode === 'loose' || kind === 'choice') && folded(text) === folded(other)
  }
  return ({ frontmatter }) => {
    const field = frontmatter.field(keyOn(frontmatter, name))
    if (isNothing || !field || field.isEmpty) return isNothing === (field?.isEmpty ?? true)
    if (!isListField(name) && field.below !== 'list' && !field.inline.startsWith('['))
      return [...field.texts, field.boardValue].some(
        (text) => typeof text === 'string' && (text === value || isEqual(text, wanted)),
      )
    const items = itemsOf(field, context.board)
    const has = (typed: string): boolean => items.some((item) => isEqual(item, typed))
    return field.boardValue === value || typedItems(name, value, context, items).every(has)
  }
}
