import { invalidInput } from '../../errors.js'
import { claimJson, claimText } from '../../report/tasks/claim.js'
import type { TaskPlan } from '../../tasks/write/checked-plan.js'
import { planClaim, planNextClaim } from '../../tasks/write/claim.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { claimWhenReady, parseWait } from '../wait.js'
import { readBoard } from '../workspace.js'

export const claim = defineOperation({
  name: 'claim',
  summary: 'take a card, or the next ready one; it has one holder among all worktrees, and with sync among all clones',
  tool: 'Take a card, or the next ready one, and read it.',
  parameters: {
    card: { type: 'string', positional: 'rest', description: 'its slug, the start of its slug, its stem or its path' },
    fields: {
      type: 'strings',
      positional: 'assignments',
      value: 'field=value',
      description: 'with --next, only a card with this value',
      hint: 'filters for next',
    },
    next: { type: 'boolean', description: 'the first ready card that is not assigned to another; exits 1 with none' },
    force: { type: 'boolean', description: 'take the card over from its holder' },
    local: { type: 'boolean', description: 'with sync, claim in this clone alone', hint: 'without the remote' },
    wait: {
      ...SHARED.wait,
      description: 'with --next, wait this long for a ready card, such as 10m',
      hint: 'for a ready card',
    },
    as: SHARED.as,
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform({ card, fields = [], next = false, force = false, wait }, context) {
    if (next === (card !== undefined))
      throw invalidInput(next ? 'give a card or next, not both' : 'no card is named', {
        purpose: 'for the first ready card',
        call: { command: 'claim', next: true, fields: fields.length > 0 ? fields : undefined },
      })
    if (next && force) throw invalidInput('force takes over a card that is named, so it does not go with next')
    if (!next && fields.length > 0)
      throw invalidInput(`${fields[0]} would choose the next card, but one is named; set changes a field`)
    if (!next && wait !== undefined) throw invalidInput('wait is for the next ready card, but one is named')
    const limit = wait === undefined ? undefined : parseWait(wait)
    const workspace = context.workspace()
    const plan = (): TaskPlan => {
      const view = taskViewOf(context, readBoard(workspace), { isForClaim: true })
      const { linter } = workspace
      return card === undefined ? planNextClaim(linter, fields, view) : planClaim(linter, card, force, view)
    }
    return limit === undefined || context.dryRun ? context.write(plan, true) : claimWhenReady(context, plan, limit)
  },
  text: (written, output, { dryRun, fields = [] }) => claimText({ ...written, dryRun }, output, fields.length > 0),
  json: (written, output, { dryRun }) => claimJson({ ...written, dryRun }, output),
  fails: ({ plan }) => plan.cards.length === 0,
})
