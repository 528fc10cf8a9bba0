import { finishedSince } from '../../log/finished.js'
import { reportJson, reportText } from '../../report/tasks/report.js'
import { standingOf } from '../../tasks/read/standing.js'
import { parseSince } from '../../tasks/since.js'
import { readLog, revisionsElsewhere } from '../log.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { onDisk, readBoard } from '../workspace.js'
import { log } from './log.js'

export const report = defineOperation({
  name: 'report',
  summary: 'print markdown to paste: what was finished and by whom, what is open, and what is due',
  tool: "The week's work, as markdown.",
  parameters: {
    since: { type: 'string', value: 'when', description: `${log.parameters.since.description} (default: 7d)` },
    here: SHARED.here,
  },
  effect: 'reads',
  ignoresPreset: true,
  omitsNews: true,
  perform: ({ since: when = '7d', here }, context) =>
    context.read((workspace) => {
      const view = taskViewOf(context, readBoard(workspace), { here })
      const since = parseSince(when, view.now)
      const query = { stem: undefined, since, limit: Infinity, elsewhere: revisionsElsewhere(view, undefined) }
      const { revisions } = readLog(onDisk(workspace).root, view.own.snapshot, query)
      const ended = finishedSince(view.board, revisions, since)
      const cards = ended.map(({ card }) => card)
      return {
        view,
        since,
        finished: ended.filter(({ card, runs }) => card.status !== 'cancelled' || runs.length > 0),
        cancelled: cards.filter(({ status }) => status === 'cancelled'),
        ...standingOf(view, cards),
      }
    }),
  text: reportText,
  json: reportJson,
})
