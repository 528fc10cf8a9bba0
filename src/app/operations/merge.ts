import { invalidInput } from '../../errors.js'
import {
  type AbortOutcome,
  abortText,
  isFinished,
  type MergeOutcome,
  mergeJson,
  mergeText,
} from '../../report/merge.js'
import { abortMerge } from '../abort-merge.js'
import { finishMerge, mergeRootOf } from '../finish-merge.js'
import { mergeBranch } from '../merge-branch.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { onDisk } from '../workspace.js'
import type { Write } from '../write.js'

type Outcome = MergeOutcome | AbortOutcome

export const merge = defineOperation({
  name: 'merge',
  summary: "merge a branch; or finish and stage the board's part of a merge, rebase or cherry-pick in progress",
  parameters: {
    branch: {
      type: 'string',
      positional: 'word',
      description: "commit the board's changes, merge this branch, and commit that",
    },
    abort: { type: 'boolean', description: 'give up what is in progress, and keep all that was there before' },
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  perform({ branch, abort }, context): Outcome | Write<Outcome> {
    if (abort && branch !== undefined) throw invalidInput('give a branch or --abort, not both')
    const workspace = onDisk(context.workspace({ root: mergeRootOf(context.named), mayBeEmpty: true }))
    if (abort) return abortMerge(workspace, context)
    return branch === undefined ? finishMerge(workspace, context) : mergeBranch(workspace, branch, context)
  },
  text: (outcome, output) => ('aborted' in outcome ? abortText(outcome, output) : mergeText(outcome, output)),
  json: (outcome, output) => ('aborted' in outcome ? outcome : mergeJson(outcome, output)),
  fails: (outcome) => !('aborted' in outcome || isFinished(outcome)),
  issues: (outcome) => ('aborted' in outcome ? [] : outcome.issues),
})
