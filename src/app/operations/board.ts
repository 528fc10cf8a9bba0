import { boardJson, compactBoard, fullBoard } from '../../report/board.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { lintBoard } from '../workspace.js'

export const board = defineOperation({
  name: 'board',
  summary: 'show the compact board',
  parameters: {
    full: { type: 'boolean', description: 'list the cards with their links and work directories' },
    here: SHARED.here,
  },
  effect: 'reads',
  perform({ here }, context) {
    const { board, issues } = lintBoard(context.workspace())
    return { board: taskViewOf(context, board, { here }).board, issues }
  },
  text: (report, _, { full }) => (full ? fullBoard(report) : compactBoard(report)),
  json: boardJson,
})
