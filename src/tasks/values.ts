// From what a user typed for a field to the value that the card gets. Whether that breaks the board is for the rules.

import type { Board } from '../board/board.js'
import { slugOf } from '../board/names.js'
import { isIsoDate } from '../card/dates.js'
import type { NewValue } from '../card/edit.js'
import type { Field } from '../card/field.js'
import { oneOf, STATUSES, TYPES } from '../card/format.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { LIST_KEYS } from '../card/known-fields.js'
import { readYamlValue } from '../card/yaml.lazy.js'
import { invalidInput } from '../errors.js'
import { unique } from '../text/collect.js'
import { didYouMean, quoted, truncatedList } from '../text/words.js'
import { type Assignment, isListField, isTypoOf, KNOWN_FIELDS } from './assignments.js'
import { cardsNamed, findCard } from './find-card.js'
import type { Moment } from './moment.js'
import { PRIORITY_WORDS } from './priority.js'

const CHOICES: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  ['kind', ['task']],
  ['type', TYPES],
  ['status', STATUSES],
])
const DATE_FIELDS = ['created', 'updated', 'lastRun']
/** Here `null` can only mean no value, as a card shows it. */
const NULLABLE = ['depends_on', 'parent_task', 'cadence', 'scheduledAt', ...DATE_FIELDS]

export interface ValueContext {
  readonly board: Board
  readonly now: Moment
}

export function chosenWord<Word extends string>(name: string, typed: string, words: readonly Word[]): Word {
  const word = oneOf(words, typed)
  if (word) return word
  throw invalidInput(`invalid ${name} ${quoted(typed)}; expected one of ${words.join(', ')}`)
}

/** The value of a field once this is assigned to it. */
export function valueAfter(assignment: Assignment, frontmatter: Frontmatter, context: ValueContext): NewValue {
  const { name, operator, value } = assignment
  if (operator === '=') return isListField(name) ? typedItems(name, value, context) : scalarOf(name, value, context)
  if (KNOWN_FIELDS.includes(name) && !isListField(name))
    throw invalidInput(`${name} is not a list; expected ${name}=value`)
  if (value === '') throw invalidInput(`${name}${operator} has no item; ${name}= clears the list`)
  const items = frontmatter.named(name).flatMap((field) => itemsOf(field, context.board))
  if (operator === '+=') return unique([...items, ...typedItems(name, value, context)])
  const unwanted = items.includes(value) ? [value] : typedItems(name, value, context, items)
  const absent = unwanted.find((item) => !items.includes(item))
  if (absent !== undefined)
    throw invalidInput(`${name} has no item ${quoted(absent)}; it has ${truncatedList(items.map(quoted), 8) || 'none'}`)
  return items.filter((item) => !unwanted.includes(item))
}

/** Whether a field has this value; for a list, this item. */
export function holds({ name, value }: Assignment, frontmatter: Frontmatter, context: ValueContext): boolean {
  const field = frontmatter.field(name)
  const texts = field?.texts ?? []
  if (isNone(name, value)) return texts.length === 0
  if (field && (isListField(name) || field.below === 'list')) {
    const items = itemsOf(field, context.board)
    return typedItems(name, value, context, items).every((item) => items.includes(item))
  }
  if (texts.includes(value) || field?.boardValue === value) return true
  const wanted = scalarOf(name, value, context)
  return texts.some((text) => (CHOICES.has(name) ? text.toLowerCase() : text) === wanted)
}

function isNone(name: string, value: string): boolean {
  return value === '' || (NULLABLE.includes(name) && (value === 'null' || value === '[]'))
}

function scalarOf(name: string, value: string, { board, now }: ValueContext): string | null {
  const choices = CHOICES.get(name)
  if (choices) return chosenWord(name, value, choices)
  if (isNone(name, value)) return null
  if (name === 'parent_task') return findCard(board, value).stem
  if (value === 'now' && (name === 'lastRun' || name === 'scheduledAt')) return new Date(now.time).toISOString()
  if (DATE_FIELDS.includes(name)) return dateOf(name, value.trim(), now)
  if (name === 'priority') checkPriority(value.toLowerCase())
  return name === 'cadence' || name === 'scheduledAt' ? value.trim() : value
}

function dateOf(name: string, value: string, now: Moment): string {
  if (value === 'now' || value === 'today') return now.day
  if (isIsoDate(value)) return value
  throw invalidInput(`invalid ${name} ${quoted(value)}; expected now, YYYY-MM-DD or an ISO timestamp`)
}

/** A priority of the user's own is kept; a typo of one of ours would sort as medium without a word. */
function checkPriority(word: string): void {
  if (PRIORITY_WORDS.includes(word) || !PRIORITY_WORDS.some((known) => isTypoOf(word, known))) return
  throw invalidInput(
    `invalid priority ${quoted(word)}${didYouMean(word, PRIORITY_WORDS)} The known ones are ${PRIORITY_WORDS.join(', ')} and P0 to P4`,
  )
}

/** Cards and codes may be joined by commas. Any other item is kept whole, as a URL or a note may hold one. */
function typedItems(name: string, value: string, { board }: ValueContext, present: readonly string[] = []): string[] {
  if (isNone(name, value)) return []
  if (!LIST_KEYS.has(name)) return [value]
  const isLink = name !== 'lint_ignore'
  // The list's own item comes first: it may name no card, or an archived one whose slug is in use again.
  const stemFor = (part: string): string => {
    const [listed, another] = present.filter((item) => item === part || slugOf(item) === part)
    return listed !== undefined && another === undefined ? listed : findCard(board, part).stem
  }
  const isOneCard = isLink && value.includes(',') && cardsNamed(board, value).length > 0
  const parts = isOneCard
    ? [value]
    : value
        .replace(/^\[(?!\[)(.*)\]$/, '$1')
        .split(',')
        .map((part) => part.trim())
  return unique(parts.filter(Boolean).map((part) => (isLink ? stemFor(part) : part)))
}

function itemsOf(field: Field, board: Board): string[] {
  const { name, boardValue, inline, below } = field
  if (field.isEmpty) return []
  const listed = [boardValue].flat().filter((item) => typeof item === 'string')
  // A stem may hold a comma.
  if (LIST_KEYS.has(name)) return below === 'list' && listed.every((item) => board.has(item)) ? listed : field.texts
  if (below !== 'unread' && !inline.startsWith('[')) return listed
  const value = readYamlValue(field.written)?.value
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value
  throw invalidInput(
    `${name} is not a plain list in this card, so editing it could lose something; ${name}=value replaces it`,
  )
}
