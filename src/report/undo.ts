import type { UndoJson } from '../contract.js'
import { changesOf, diffOf } from '../fix/diff.js'
import type { Step } from '../snapshot/edits.js'
import { shortened } from '../text/words.js'
import { changeSummary, diffText } from './fixes.js'
import { type OutputContext, printableText } from './output.js'

const MAX_LABEL = 200

/** A run that was taken back. */
export interface UndoneRun {
  readonly run: number
  readonly label: string
  readonly steps: readonly Step[]
  readonly kept: readonly string[]
}

export function undoJson(
  { run, label, steps, kept }: UndoneRun,
  dryRun: boolean,
  show: OutputContext['path'],
): UndoJson {
  return {
    run,
    dryRun,
    undone: label,
    changes: changesOf(steps),
    kept: [...kept],
    diff: dryRun ? diffOf(steps, show) : undefined,
  }
}

export function undoText({ run, label, steps, kept }: UndoneRun, dryRun: boolean, output: OutputContext): string {
  return (
    (dryRun ? diffText(steps, output) : '') +
    printableText([
      `${dryRun ? 'would undo' : 'undid'} run ${run}, "${shortened(label, MAX_LABEL)}" (${changeSummary(steps)})`,
      ...kept.map((path) => `left as it is: ${output.path(path)}`),
    ])
  )
}

/** The warning of a write that first rolled an interrupted run back. */
export function recoveryWarnings(recovered: UndoneRun | undefined): string[] {
  if (!recovered) return []
  const { run, label, steps, kept } = recovered
  return [
    `rolled back the interrupted run ${run}, "${shortened(label, MAX_LABEL)}" (${changeSummary(steps)})`,
    ...kept.map((path) => `left as it is, since it changed after run ${run}: ${path}`),
  ]
}
