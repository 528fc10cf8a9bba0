// An import is a plan like any other write: made in memory, checked by the rules, and only then written.

import type { Board } from '../board/board.js'
import type { Linter } from '../engine/check-board.js'
import { type NextCall, TaskLintError } from '../errors.js'
import { Draft } from '../snapshot/draft.js'
import type { Moment } from '../tasks/moment.js'
import { checkedPlan, type TaskPlan } from '../tasks/write/checked-plan.js'
import { valueContext } from '../tasks/write/values.js'
import { plural } from '../text/words.js'
import type { Format } from './formats.js'
import { type Exposure, exposureWarnings } from './private.js'
import type { Naming } from './same-source.js'
import type { Damage } from './source.js'
import { type Conversion, type Readings, toCards } from './to-cards.js'

const MAX_NAMED = 10

export interface ImportPlan extends TaskPlan, Omit<Conversion, 'cards'> {
  readonly formats: readonly Format[]
}

export interface Import {
  readonly readings: Readings
  /** The files that no reader got to see. */
  readonly unread: readonly Damage[]
  /** The call that goes on without what is damaged. None if this is that call. */
  readonly goOn: NextCall | undefined
  readonly naming: Naming
  /** Set where git does not have the source, and will see the cards. */
  readonly exposure: Exposure | undefined
}

export function planImport(
  lint: Linter,
  board: Board,
  { readings, unread, goOn, naming, exposure }: Import,
  now: Moment,
): ImportPlan {
  const { cards, skipped, warnings, ...conversion } = toCards(board, readings, naming, now)
  const damaged = [...unread, ...conversion.damaged]
  const hasOthers = cards.length + skipped.length > 0
  if (damaged.length > 0 && (goOn || !hasOthers)) throw refusalFor(damaged, hasOthers ? goOn : undefined)
  const exposed = exposure && cards.length > 0 ? exposureWarnings(exposure, cards) : []
  const draft = new Draft(board.snapshot).apply(cards.map((card) => ({ kind: 'write', ...card })))
  const plan = checkedPlan(
    lint,
    valueContext({ board, now }, () => 'import'),
    { draft, paths: cards.map(({ path }) => path), assignments: [] },
  )
  return {
    ...plan,
    formats: readings.map(({ format }) => format),
    skipped,
    damaged,
    warnings: [...exposed, ...warnings],
  }
}

function refusalFor(damaged: readonly Damage[], next: NextCall | undefined): TaskLintError {
  const named = damaged.slice(0, MAX_NAMED).map(({ where, cause }) => `${where}: ${cause}`)
  const more = damaged.length > MAX_NAMED ? `; and ${plural(damaged.length - MAX_NAMED, 'other')}` : ''
  return new TaskLintError('invalid-input', `nothing was imported; cannot read ${named.join('; ')}${more}`, { next })
}
