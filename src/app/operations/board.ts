import { boardJson, compactBoard, fullBoard } from '../../report/board.js'
import { defineOperation } from '../operation.js'
import { lintBoard } from '../workspace.js'

export const board = defineOperation({
  name: 'board',
  summary: 'show the compact board',
  parameters: { full: { type: 'boolean', description: 'list the cards with their links and work directories' } },
  effect: 'reads',
  perform: (_, context) => lintBoard(context.workspace()),
  text: (report, _, { full }) => (full ? fullBoard(report) : compactBoard(report)),
  json: boardJson,
})
