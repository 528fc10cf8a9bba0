import type { Card } from '../../board/card.js'
import { branchWork } from '../../io/git/branch-work.js'
import { inboxJson, inboxText } from '../../report/tasks/inbox.js'
import type { BranchWork } from '../../tasks/contract.js'
import { inboxOf } from '../../tasks/read/inbox.js'
import { cached } from '../../text/collect.js'
import { elsewhereOf } from '../../view/one-board.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'

export const inbox = defineOperation({
  name: 'inbox',
  summary: 'show what waits for a person: questions, hand-ins, branches to merge, and what is stuck or overdue',
  tool: 'What waits for a person.',
  parameters: { here: SHARED.here },
  effect: 'reads',
  ignoresPreset: true,
  perform: ({ here }, context) =>
    context.read((workspace) => {
      const { root } = workspace
      const view = taskViewOf(context, readBoard(workspace), { here })
      const sections = inboxOf(view)
      const byTip = new Map<string, BranchWork | undefined>()
      const workOn = (card: Card): BranchWork | undefined => {
        const { kind, place: { tip } = {} } = elsewhereOf(view, card) ?? {}
        return root && tip && kind !== 'new' ? cached(byTip, tip, () => branchWork(root, tip)) : undefined
      }
      const work = new Map([...sections.reviews, ...sections.unmerged].map((card) => [card, workOn(card)]))
      return { view, sections, work }
    }),
  text: inboxText,
  json: inboxJson,
})
