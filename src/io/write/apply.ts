import type { Step } from '../../snapshot/edits.js'
import { reasonOf } from '../errors.js'
import { MAX_RUNS, Run } from './journal.js'
import { withLock } from './lock.js'
import { perform } from './perform.js'
import { StateDir } from './state-dir.js'
import { type OnProgress, undoRun } from './undo.js'

/**
 * Makes a plan and carries it out, all or nothing, while no other run can write. A run that was killed is taken back
 * first, so that the plan does not build on half a move.
 */
export function applyPlan<Plan extends { readonly steps: readonly Step[] }>(
  root: string,
  label: string,
  makePlan: () => Plan,
  onProgress?: OnProgress,
): Plan {
  const state = new StateDir(root)
  return withLock(state, () => {
    const last = Run.all(state).at(-1)
    if (last?.progress !== undefined) undoRun(state, last, { keepChanged: true })
    const plan = makePlan()
    if (plan.steps.length > 0) write(state, label, plan.steps, onProgress)
    return plan
  })
}

function write(state: StateDir, label: string, steps: readonly Step[], onProgress?: OnProgress): void {
  let run: Run
  try {
    run = Run.begin(state, { label, steps })
  } catch (error) {
    throw new Error(`cannot write the journal in ${state.folder}: ${reasonOf(error)}; nothing was changed`, {
      cause: error,
    })
  }
  try {
    for (const [index, step] of steps.entries()) {
      perform(state, step)
      run.mark(index + 1)
      onProgress?.(index + 1, steps.length)
    }
    run.finish()
  } catch (error) {
    throw new Error(`${reasonOf(error)}; ${rollBack(state, run)}`, { cause: error })
  }
  for (const old of Run.all(state).slice(0, -MAX_RUNS)) old.forget()
}

function rollBack(state: StateDir, run: Run): string {
  try {
    undoRun(state, run, { keepChanged: true })
    return 'nothing was changed'
  } catch {
    return 'the fix is partly applied, and "undo" takes it back once the cause is mended'
  }
}
