// `field=value`, `field+=item` and `field-=item`, as a user types them.

import { fieldMeantBy } from '../../card/keys.js'
import { fieldNameOf, isListField, knownField, RECORD_KEY } from '../../card/known-fields.js'
import { invalidInput } from '../../errors.js'
import { ASSIGNMENT, quoted } from '../../text/words.js'
import { scalarOf, type ValueContext } from './values.js'

/** These take any words, and would store the fields after them as a part of their value. */
const TAKES_WORDS = new Set(['priority', 'labels', 'assignee', 'category', 'requester', 'validator'])
const NEXT_FIELD = /[\s,;](\w+)[+-]?=/

export interface Assignment {
  readonly name: string
  readonly operator: '=' | '+=' | '-='
  readonly value: string
}

export function parseAssignment(text: string): Assignment {
  const [, name = '', operator, value = ''] = ASSIGNMENT.exec(text) ?? []
  if (!operator)
    throw invalidInput(`expected field=value, found ${quoted(text)}; a value or a title with spaces needs quotes`)
  if (!/^\w[\w-]*$/.test(name))
    throw invalidInput(`the board cannot read a field named ${quoted(name)}; expected ASCII letters, digits, _ and -`)
  if (/[\n\v\f\r\u0085\u2028\u2029]/.test(value))
    throw invalidInput(`${name} has a line break; expected one line, as longer text belongs in the body`)
  if (name === RECORD_KEY) throw invalidInput(`${name} is the card's record, which only commands write`)
  const next = TAKES_WORDS.has(fieldNameOf(name)) ? NEXT_FIELD.exec(value)?.[1] : undefined
  if (next && knownField(next)) throw invalidInput(`${quoted(text)} is several fields; give each one by itself`)
  return { name, operator: operator as Assignment['operator'], value }
}

/**
 * A list that is given twice gets both values. Any other field would lose one of them. A status becomes ours here, as
 * it also decides where the card goes.
 */
export function parseAssignments(texts: readonly string[], context: ValueContext): Assignment[] {
  const given = new Map<string, string>()
  return texts.map(parseAssignment).map(({ name, operator, value: typed }) => {
    const value = name === 'status' && operator === '=' ? (scalarOf(name, typed, context) ?? '') : typed
    const earlier = given.get(fieldNameOf(name))
    given.set(fieldNameOf(name), value)
    if (operator !== '=' || earlier === undefined || earlier === value) return { name, operator, value }
    if (isListField(name) && value !== '') return { name, operator: '+=', value }
    throw invalidInput(`${name} is given twice, as ${quoted(earlier)} and ${quoted(value)}`)
  })
}

/** For a field that the card lacks. One that it has under this very name is the user's own, however near it is to ours. */
export function checkName(name: string): void {
  if (knownField(name)?.retired) throw invalidInput(`${name} is retired; set parent_task on each child`)
  if (knownField(name)) return
  const meant = fieldMeantBy(name)
  if (meant) throw invalidInput(`unknown field ${quoted(name)}; did you mean ${meant}?`)
}
