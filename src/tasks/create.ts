import type { Board } from '../board/board.js'
import { NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS } from '../card/known-fields.js'
import type { Linter } from '../engine/check-board.js'
import { invalidInput } from '../errors.js'
import { Draft } from '../snapshot/draft.js'
import { join } from '../text/paths.js'
import { isListField, parseAssignments } from './assignments.js'
import { checkedPlan, folderFor, type TaskPlan } from './checked-plan.js'
import type { NewCard } from './contract.js'
import { withAppended, withAssignments } from './edit-text.js'
import type { Moment } from './moment.js'
import { newStem } from './new-stem.js'

export function planCreate(
  lint: Linter,
  board: Board,
  { title, fields = [], body = '', workDir }: NewCard,
  now: Moment,
): TaskPlan {
  if (title.trim() === '') throw invalidInput('the title is empty')
  const assignments = parseAssignments([`title=${title}`, ...fields])
  const folder = folderFor(assignments, 'one-shots', false)
  const text = withAssignments(blankCard(folder.endsWith('one-shots'), now), assignments, { board, now })
  const stem = newStem(board, title, now.stamp)
  const path = join(folder, `${stem}.md`)
  const draft = new Draft(board.snapshot).apply([{ kind: 'write', path, text: withAppended(text, body) }])
  if (workDir) draft.take({ kind: 'make-folder', path: join(folder, stem) })
  return checkedPlan(lint, { before: board, draft, now, paths: [path], assignments })
}

function blankCard(isOneShot: boolean, { day }: Moment): string {
  const values: Readonly<Record<string, string>> = {
    kind: 'task',
    type: isOneShot ? 'one-shot' : 'ongoing',
    category: 'general',
    status: 'drafting',
    created: day,
    updated: day,
  }
  const keys = [...NEW_CARD_KEYS, ...(isOneShot ? NEW_ONE_SHOT_KEYS : [])]
  return `---\n${keys.map((key) => `${key}: ${values[key] ?? (isListField(key) ? '[]' : 'null')}\n`).join('')}---\n`
}
