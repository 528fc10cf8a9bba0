import { syncText } from '../../report/sync.js'
import type { SyncJson } from '../../sync/contract.js'
import { receivedBetween } from '../../sync/received.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { inExchange, tryPublishing } from '../sync.js'
import { taskViewOf } from '../task-view.js'
import { onDisk, readBoard } from '../workspace.js'

export const sync = defineOperation({
  name: 'sync',
  summary: "publish this clone's cards and fetch the other clones', where the board has a sync setting",
  parameters: { dryRun: { ...SHARED.dryRun, description: 'list the cards that it would publish, and use no network' } },
  effect: 'changes',
  ignoresPreset: true,
  perform(_, context) {
    const workspace = onDisk(context.workspace())
    const board = readBoard(workspace)
    const { dryRun } = context
    context.skipPublishing()
    return inExchange(workspace.root, (exchange, remote): SyncJson => {
      if (dryRun) return { remote, dryRun, isPublished: false, published: exchange.unpublished(), received: [] }
      const before = taskViewOf(context, board)
      exchange.fetch()
      const { published, failure } = tryPublishing(exchange)
      for (const warning of exchange.warnings) context.warn(warning)
      if (failure) context.warn(`fetched, but not published: ${failure}`)
      return {
        remote,
        dryRun,
        isPublished: !failure,
        published,
        received: receivedBetween(before, taskViewOf(context, board)),
      }
    })
  },
  text: syncText,
  json: (result) => result,
  fails: ({ dryRun, isPublished }) => !dryRun && !isPublished,
})
