// An import is a plan like any other write: made in memory, checked by the rules, and only then written.

import { stemAt } from '../board/places.js'
import type { Linter } from '../engine/check-board.js'
import { type NextCall, TaskLintError } from '../errors.js'
import { withWrite } from '../record/append.js'
import { Draft } from '../snapshot/draft.js'
import { checkedPlan, type TaskPlan } from '../tasks/write/checked-plan.js'
import { authorOf, linksAway } from '../tasks/write/store.js'
import type { Remark, ValueContext } from '../tasks/write/values.js'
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
  view: ValueContext & { readonly remarks: readonly Remark[] },
  { readings, unread, goOn, naming, exposure }: Import,
): ImportPlan {
  const { cards, skipped, warnings, ...conversion } = toCards(view.board, readings, naming, view.now, view.own)
  const damaged = [...unread, ...conversion.damaged]
  const hasOthers = cards.length + skipped.length > 0
  if (damaged.length > 0 && (goOn || !hasOthers)) throw refusalFor(damaged, hasOthers ? goOn : undefined)
  const exposed = exposure && cards.length > 0 ? exposureWarnings(exposure, cards) : []
  const draft = new Draft(view.own.snapshot).apply(
    cards.map(({ path, text }) => ({ kind: 'write', path, text: withLinksAway(view, path, text) })),
  )
  const plan = checkedPlan(lint, view, { draft, paths: cards.map(({ path }) => path), assignments: [] })
  return {
    ...plan,
    formats: readings.map(({ format }) => format),
    skipped,
    damaged,
    warnings: [...exposed, ...warnings],
  }
}

/** A link to a card that only another branch has is broken here, unless the card's record says that it is good. */
function withLinksAway(view: ValueContext, path: string, text: string): string {
  const away = linksAway(view, path, text)
  return away.length > 0 ? withWrite(text, { ...authorOf(view), stem: stemAt(path), away }) : text
}

function refusalFor(damaged: readonly Damage[], next: NextCall | undefined): TaskLintError {
  const named = damaged.slice(0, MAX_NAMED).map(({ where, cause }) => `${where}: ${cause}`)
  const more = damaged.length > MAX_NAMED ? `; and ${plural(damaged.length - MAX_NAMED, 'other')}` : ''
  return new TaskLintError('invalid-input', `nothing was imported; cannot read ${named.join('; ')}${more}`, { next })
}
