import { changesOf, diffOf } from '../fix/diff.js'
import { undoLastRun } from '../io/write/undo.js'
import { changeSummary, diffText } from '../report/fixes.js'
import { printableText } from '../report/output.js'
import type { ExitCode, Flags } from './flags.js'
import { withProgress } from './progress.js'
import { Session } from './session.js'

export function undoCommand(flags: Flags): ExitCode {
  const session = new Session(flags)
  const dryRun = flags.dryRun === true
  const { label, steps, kept } = withProgress(({ writing }) =>
    undoLastRun(session.root, { ...flags, onProgress: writing }),
  )
  session.print({
    text: () =>
      (dryRun ? diffText(steps, session) : '') +
      printableText([
        `${dryRun ? 'would undo' : 'undid'} "${label}" (${changeSummary(steps)})`,
        ...kept.map((path) => `left as it is: ${session.path(path)}`),
      ]),
    json: () => ({
      dryRun,
      undone: label,
      changes: changesOf(steps),
      kept,
      diff: dryRun ? diffOf(steps, session.path) : undefined,
    }),
  })
  return 0
}
