import { isFinished, type MergeOutcome, mergeJson, mergeText } from '../../report/merge.js'
import { mergeRootOf, planMerge } from '../finish-merge.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { onDisk } from '../workspace.js'
import { mapWrite, type Write } from '../write.js'

export const merge = defineOperation({
  name: 'merge',
  summary: "finish and stage the board's part of a merge, rebase or cherry-pick in progress",
  parameters: { dryRun: SHARED.dryRun },
  effect: 'changes',
  perform(_args, context): Write<MergeOutcome> {
    const workspace = onDisk(context.workspace({ root: mergeRootOf(context.named), mayBeEmpty: true }))
    const { dryRun } = context
    return mapWrite(
      context.write(() => planMerge(workspace)),
      ({ plan, run }) => {
        if (!dryRun) plan.updateIndex()
        return { ...plan, run, dryRun }
      },
    )
  },
  text: mergeText,
  json: mergeJson,
  fails: (outcome) => !isFinished(outcome),
  issues: ({ issues }) => issues,
})
