import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { COLLECTION_OF } from '../card/format.js'
import type { Linter } from '../engine/check-board.js'
import { invalidInput, TaskLintError } from '../errors.js'
import { type EditedCard, editAndMove } from '../fixers/relocation.js'
import { unique } from '../text/collect.js'
import { quoted } from '../text/words.js'
import { type Assignment, checkName, parseAssignment, parseAssignments } from './assignments.js'
import { checkedPlan, folderFor, type TaskPlan } from './checked-plan.js'
import type { CardUpdate } from './contract.js'
import { withAppended, withAssignments } from './edit-text.js'
import { findCard, shortNameOf } from './find-card.js'
import type { Moment } from './moment.js'
import { holds, type ValueContext } from './values.js'

const TOUCH: Assignment = { name: 'updated', operator: '=', value: 'now' }

/** All of the cards change, or none. */
export function planUpdate(lint: Linter, board: Board, update: CardUpdate, now: Moment): TaskPlan {
  const { fields = [], note = '' } = update
  if (update.cards.length === 0) throw invalidInput('no card is named')
  const cards = unique(update.cards.map((name) => findCard(board, name)))
  if (fields.length === 0 && note.trim() === '') throw invalidInput('nothing to set; expected field=value or a note')
  const assignments = parseAssignments(fields)
  const context = { board, now }
  for (const card of cards) {
    requireEditable(lint, board, card)
    for (const condition of update.if ?? []) requireCondition(card, parseAssignment(condition), context)
  }

  const touch = assignments.some(({ name }) => name === 'updated') ? [] : [TOUCH]
  const edited = cards.map((card): EditedCard => {
    const text = withAppended(withAssignments(card.document.text, assignments, context), note)
    return {
      card,
      text: text === card.document.text ? text : withAssignments(text, touch, context),
      folder: folderAfter(card, assignments),
    }
  })
  return checkedPlan(lint, { before: board, ...editAndMove(board, edited), now, assignments })
}

function folderAfter({ place, type = 'one-shot' }: Card, assignments: readonly Assignment[]): string {
  const decidesPlace = assignments.some(({ name }) => name === 'status' || name === 'type')
  return decidesPlace ? folderFor(assignments, place.collection ?? COLLECTION_OF[type], place.archived) : place.folder
}

/** Where the fields are not plain lines of the file, editing one would be a guess. */
function requireEditable(lint: Linter, board: Board, card: Card): void {
  if (card.document.editable && card.frontmatter === card.document.frontmatter && card.state !== 'conflicted') return
  const { issues } = lint(board.snapshot, board.config, ({ path }) => path === card.path)
  const issue = issues.find(({ target }) => target === card.path)
  const cause = issue?.description ?? 'It is damaged, too large or not UTF-8.'
  throw new TaskLintError('refused', `${card.path} cannot be edited as it is: ${cause}`, { issue: issue?.id })
}

function requireCondition(card: Card, condition: Assignment, context: ValueContext): void {
  const { name, operator, value } = condition
  if (operator !== '=') throw invalidInput(`a condition is field=value, not ${name}${operator}value`)
  checkName(name, card.frontmatter)
  if (holds(condition, card.frontmatter, context)) return
  const found = card.frontmatter.field(name)?.texts.map(quoted).join(', ') || 'empty'
  throw new TaskLintError(
    'condition-failed',
    `nothing was written: ${name} of ${shortNameOf(context.board, card)} is ${found}, not ${value ? quoted(value) : 'empty'}`,
  )
}
