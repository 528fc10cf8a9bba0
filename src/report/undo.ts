import type { UndoJson } from '../contract.js'
import { changeSummary, changesOf, diffOf } from '../snapshot/diff.js'
import { leftoverLines, runTitle, type UndoneRun } from '../snapshot/undone.js'
import { diffText } from './fixes.js'
import { warningsJson } from './json.js'
import { type OutputContext, printableText } from './output.js'

export function undoJson(undone: UndoneRun, dryRun: boolean, show: OutputContext['path']): UndoJson {
  const { run, label, steps, kept } = undone
  return {
    run,
    dryRun,
    undone: label,
    changes: changesOf(steps),
    kept: [...kept],
    diff: dryRun ? diffOf(steps, show) : undefined,
    ...warningsJson(leftoverLines(undone)),
  }
}

export function undoText(undone: UndoneRun, dryRun: boolean, output: OutputContext): string {
  const { run, label, steps } = undone
  return (
    (dryRun ? diffText(steps, output) : '') +
    printableText([
      `${dryRun ? 'would undo' : 'undid'} ${runTitle(run, label)} (${changeSummary(steps)})`,
      ...leftoverLines(undone, output.path),
    ])
  )
}
