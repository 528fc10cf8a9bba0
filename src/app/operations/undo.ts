import { undoJson, undoText } from '../../report/undo.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { forOneBoard } from '../undo-shared.js'
import { undo as undoLastRun, undoRootOf } from '../write.js'

export const undo = defineOperation({
  name: 'undo',
  summary: 'take back your last write; again for the one before',
  tool: 'Take back your last write.',
  parameters: {
    run: {
      type: 'integer',
      value: 'n',
      description: "refuse unless this run is the last one; it may be anyone's",
    },
    keepChanged: {
      type: 'boolean',
      description: 'leave the files that changed since or that the board now needs, and undo the rest',
    },
    as: SHARED.as,
    dryRun: SHARED.dryRun,
  },
  effect: 'changes',
  ignoresPreset: true,
  perform(args, context) {
    const workspace = context.workspace({ root: undoRootOf(context.named), mayBeEmpty: true })
    return undoLastRun(workspace, {
      ...args,
      onProgress: context.progress?.writing,
      isOwn: (run, by) => context.hasMade(run, by),
      revise: (record) => forOneBoard(record, context, args.keepChanged),
    })
  },
  text: (undone, output, { dryRun = false }) => undoText(undone, dryRun, output),
  json: (undone, { path }, { dryRun = false }) => undoJson(undone, dryRun, path),
})
