// What an undo or a rollback did, in the words that the writer's errors and the reports share.

import { groupBy } from '../text/collect.js'
import { shortened } from '../text/words.js'
import { changeSummary } from './diff.js'
import type { Step } from './edits.js'

const MAX_LABEL = 200
const MAX_PATHS = 20

/** A run that was undone or rolled back. */
export interface UndoneRun {
  readonly run: number
  readonly label: string
  /** What the undo changed. */
  readonly steps: readonly Step[]
  /** The paths that were left as they are. */
  readonly kept: readonly string[]
  /** Why each of those was left. A reason is the rest of a sentence that starts with the path. */
  readonly conflicts: readonly { readonly path: string; readonly reason: string; readonly restored?: true }[]
  /** The folder with the earlier versions that could not be put back. */
  readonly savedIn: string | undefined
  /** Of symbolic links that it broke, and of what git ignores. */
  readonly warnings: readonly string[]
}

export function runTitle(run: number, label: string): string {
  return `run ${run}, "${shortened(label, MAX_LABEL)}"`
}

/** The warnings of a write that first rolled back an interrupted run. */
export function recoveryWarnings(recovered: UndoneRun | undefined): string[] {
  if (!recovered) return []
  const { run, label, steps } = recovered
  return [`rolled back the interrupted ${runTitle(run, label)} (${changeSummary(steps)})`, ...leftoverLines(recovered)]
}

/** How the board differs from what it was before the run; empty if it does not. */
export function leftoverLines(
  { conflicts, savedIn, warnings }: UndoneRun,
  show: (path: string) => string = (path) => path,
): string[] {
  const left = groupBy(
    conflicts.filter(({ restored }) => !restored),
    ({ path }) => path,
  )
  const lines = [
    ...conflicts.flatMap(({ path, restored }) => (restored ? `restored from the journal: ${show(path)}` : [])),
    ...Array.from(left, ([path, [{ reason }]]) => `left as it is: ${show(path)} (${reason})`),
  ]
  return [
    ...lines.slice(0, MAX_PATHS),
    ...(lines.length > MAX_PATHS ? [`and ${lines.length - MAX_PATHS} more`] : []),
    ...(savedIn ? [`the earlier versions are saved in ${show(savedIn)}`] : []),
    ...warnings,
  ]
}
