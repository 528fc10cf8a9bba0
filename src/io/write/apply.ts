import { TaskLintError } from '../../errors.js'
import { recoveryWarnings } from '../../report/undo.js'
import type { Step } from '../../snapshot/edits.js'
import { reasonOf } from '../errors.js'
import { MAX_RUNS, Run } from './journal.js'
import { type Write, withLock } from './lock.js'
import { perform } from './perform.js'
import { StateDir } from './state-dir.js'
import { type OnProgress, type Undone, undoRun } from './undo.js'

export interface Written<Plan> {
  readonly plan: Plan
  /** Its number in the journal; none if the plan changes nothing. */
  readonly run: number | undefined
  /** An interrupted run that was rolled back first. */
  readonly recovered: Undone | undefined
  /** All that the user should be told about this write. A dry run may leave it out. */
  readonly warnings?: string[]
}

/**
 * Makes a plan and carries it out, all or nothing, while no other run can write. A run that was killed is taken back
 * first, so that the plan does not build on half a move.
 */
export function applyPlan<Plan extends { readonly steps: readonly Step[] }>(
  root: string,
  label: string,
  makePlan: () => Plan,
  onProgress?: OnProgress,
): Write<Written<Plan>> {
  const state = new StateDir(root)
  return withLock(state, () => {
    const last = Run.all(state).at(-1)
    const recovered = last?.progress === undefined ? undefined : undoRun(state, last, { keepChanged: true })
    const plan = makePlan()
    const run = plan.steps.length > 0 ? write(state, label, plan.steps, onProgress) : undefined
    return { plan, run, recovered, warnings: recoveryWarnings(recovered) }
  })
}

function write(state: StateDir, label: string, steps: readonly Step[], onProgress?: OnProgress): number {
  let run: Run
  try {
    run = Run.begin(state, { label, steps })
  } catch (error) {
    throw new TaskLintError(
      'io',
      `cannot write the journal in ${state.folder}: ${reasonOf(error)}; nothing was changed`,
      {
        cause: error,
      },
    )
  }
  try {
    for (const [index, step] of steps.entries()) {
      perform(state, step)
      run.mark(index + 1)
      onProgress?.(index + 1, steps.length)
    }
    run.finish()
  } catch (error) {
    throw new TaskLintError('io', `${reasonOf(error)}; ${rollBack(state, run)}`, { cause: error })
  }
  for (const old of Run.all(state).slice(0, -MAX_RUNS)) old.forget()
  return run.number
}

function rollBack(state: StateDir, run: Run): string {
  try {
    undoRun(state, run, { keepChanged: true })
    return 'nothing was changed'
  } catch {
    return 'the fix is partly applied, and "undo" takes it back once the cause is mended'
  }
}
