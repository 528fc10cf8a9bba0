// `field=value`, `field+=item` and `field-=item`, as a user types them.

import { distance } from 'fastest-levenshtein'
import type { Frontmatter } from '../card/frontmatter.js'
import { LIST_KEYS, NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS } from '../card/known-fields.js'
import { invalidInput } from '../errors.js'
import { ASSIGNMENT, quoted } from '../text/words.js'

export interface Assignment {
  readonly name: string
  readonly operator: '=' | '+=' | '-='
  readonly value: string
}

/** Those that every new card has. Cleared, they stay with an empty value. */
export const STANDARD_FIELDS = [...NEW_CARD_KEYS, ...NEW_ONE_SHOT_KEYS]
export const KNOWN_FIELDS = [...STANDARD_FIELDS, 'priority', 'lint_ignore']

/** Other trackers' names, in the form that `fold` gives. A link under one of them would be lost without a word. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  depends_on: ['depends', 'deps', 'dependencies', 'dependency', 'blockedby'],
  parent_task: ['parent', 'parentid'],
  status: ['state'],
}

export function parseAssignment(text: string): Assignment {
  const [, name = '', operator, value = ''] = ASSIGNMENT.exec(text) ?? []
  if (!operator)
    throw invalidInput(`expected field=value, found ${quoted(text)}; a value or a title with spaces needs quotes`)
  if (!/^\w[\w-]*$/.test(name))
    throw invalidInput(`the board cannot read a field named ${quoted(name)}; expected ASCII letters, digits, _ and -`)
  if (/[\n\v\f\r\u0085\u2028\u2029]/.test(value))
    throw invalidInput(`${name} has a line break; expected one line, as longer text belongs in the body`)
  return { name, operator: operator as Assignment['operator'], value }
}

/** A list that is given twice gets both values. Any other field would lose one of them. */
export function parseAssignments(texts: readonly string[]): Assignment[] {
  const given = new Map<string, string>()
  return texts.map(parseAssignment).map((assignment) => {
    const { name, operator, value } = assignment
    const earlier = given.get(name)
    given.set(name, value)
    if (operator !== '=' || earlier === undefined || earlier === value) return assignment
    if (isListField(name) && value !== '') return { ...assignment, operator: '+=' }
    throw invalidInput(`${name} is given twice, as ${quoted(earlier)} and ${quoted(value)}`)
  })
}

export function isListField(name: string): boolean {
  return LIST_KEYS.has(name) || name === 'artifacts'
}

/** A field that the card has under this very name is the user's own, however near it is to one of ours. */
export function checkName(name: string, frontmatter: Frontmatter): void {
  if (KNOWN_FIELDS.includes(name) || frontmatter.field(name)) return
  if (name === 'child_tasks') throw invalidInput('child_tasks is retired; set parent_task on each child')
  const folded = fold(name)
  const known = KNOWN_FIELDS.find((field) => isTypoOf(folded, fold(field)) || OTHER_NAMES[field]?.includes(folded))
  if (known) throw invalidInput(`unknown field ${quoted(name)}; did you mean ${known}?`)
}

/** Stricter than "did you mean", as it refuses a write: `time` is not `title`, nor `link` `kind`. */
export function isTypoOf(word: string, known: string): boolean {
  const letters = (text: string): string => [...text].sort().join('')
  const edits = distance(word, known)
  return edits <= 1 || (edits === 2 && letters(word) === letters(known))
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '')
}
