import { isCanonicalStem } from '../../board/names.js'
import { isTaskLintError } from '../../errors.js'
import { now } from '../../io/clock.js'
import type { LogJson } from '../../log/contract.js'
import { onlyStemNamed } from '../../log/places.js'
import { logText } from '../../report/log.js'
import { findCard } from '../../tasks/read/find-card.js'
import { parseSince } from '../../tasks/since.js'
import { oneBoard } from '../../view/one-board.js'
import { readLog, revisionsElsewhere } from '../log.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { parallelOf } from '../task-view.js'
import { onDisk, readBoard } from '../workspace.js'

const DEFAULT_LIMIT = 20

export const log = defineOperation({
  name: 'log',
  summary: 'show what was created, changed, noted and finished, newest first',
  tool: 'Who changed what, newest first.',
  parameters: {
    card: {
      type: 'string',
      positional: 'rest',
      description: "only this card's events; a deleted card goes by its stem",
    },
    since: {
      type: 'string',
      value: 'when',
      description: 'from yesterday, monday, 3h, 2d or a date on',
      hint: 'yesterday, 3h or a date',
    },
    limit: { type: 'integer', value: 'n', description: `how many to show (default: ${DEFAULT_LIMIT})` },
    here: SHARED.here,
  },
  effect: 'reads',
  ignoresPreset: true,
  perform({ card, since, here, limit = DEFAULT_LIMIT }, context): LogJson {
    const from = since === undefined ? undefined : parseSince(since, now())
    const { caveat, events, more } = context.read((workspace) => {
      const snapshot = workspace.snapshot()
      const parallel = parallelOf(context, { here })
      // With no other source, the board need not be read.
      const view = parallel?.sources.length ? oneBoard(readBoard(workspace), parallel) : undefined
      const logOf = (stem: string | undefined): ReturnType<typeof readLog> =>
        readLog(onDisk(workspace).root, snapshot, {
          stem,
          since: from,
          limit,
          elsewhere: view ? revisionsElsewhere(view, stem) : [],
        })
      try {
        return logOf(
          card
            ? (onlyStemNamed(view?.board.snapshot ?? snapshot, card) ??
                findCard(view?.board ?? readBoard(workspace), card, 'read').stem)
            : undefined,
        )
      } catch (error) {
        const deleted = isTaskLintError(error, 'not-found') && isCanonicalStem(card ?? '') && logOf(card)
        if (deleted && deleted.events.length > 0) return deleted
        throw error
      }
    })
    if (caveat) context.warn(caveat)
    return { events, more }
  },
  text: (found, _, { card }) => logText(found, Boolean(card)),
  json: (found) => found,
})
