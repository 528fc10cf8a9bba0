import { Refusal, type Step } from '../../snapshot/edits.js'
import { leftoverLines, recoveryWarnings } from '../../snapshot/undone.js'
import { reasonOf, withNote } from '../system-errors.js'
import { withGitFiles } from './git-files.js'
import { NOT_APPLIED, progressAfter, Run, UNCERTAIN } from './journal.js'
import type { Neighbours, Write } from './lock.js'
import { prune } from './prune.js'
import { type RunRecord, recordOf } from './record.js'
import { StateDir } from './state-dir.js'
import { watchSymlinks } from './symlinks.js'
import { isTemporary, type OnProgress, UndoAttempt, type Undone } from './undo.js'
import { type Writer, withWriter } from './writer.js'

export interface Written<Plan> {
  readonly plan: Plan
  /** Its number in the journal; none if the plan changes nothing. */
  readonly run: number | undefined
  /** An interrupted run that was rolled back first. */
  readonly recovered: Undone | undefined
  /** All that the user should be told about this write. */
  readonly warnings: string[]
}

export interface ApplyOptions<Plan> {
  /** For the record's `fixed`. */
  readonly fixedBy?: (plan: Plan) => readonly string[] | undefined
  readonly by?: string | undefined
  readonly neighbours?: Neighbours | undefined
  readonly onProgress?: OnProgress | undefined
}

/**
 * Makes a plan and applies it, all or nothing, while no other run can write. An interrupted run is rolled back first,
 * so that the plan does not build on half a move.
 */
export function applyPlan<Plan extends Pick<RunRecord, 'steps' | 'copies'>>(
  root: string,
  label: string,
  makePlan: () => Plan,
  { by, fixedBy, neighbours, onProgress }: ApplyOptions<Plan> = {},
): Write<Written<Plan>> {
  return withWriter(
    new StateDir(root),
    (writer) => {
      const { recovered, warnings } = recover(writer)
      try {
        const made = makePlan()
        const { plan, warnings: planWarnings } = withGitFiles(root, made)
        if (plan.steps.length === 0) return { plan, run: undefined, recovered, warnings }
        const brokenLinks = watchSymlinks(root, plan.steps)
        const run = apply(
          writer,
          {
            label,
            by,
            at: new Date().toISOString(),
            fixed: fixedBy?.(made),
            copies: copiesIn(made, plan),
            steps: plan.steps,
          },
          onProgress,
        )
        return {
          plan,
          run: run.number,
          recovered,
          warnings: [...warnings, ...planWarnings, ...brokenLinks(plan.steps), ...tryPrune(writer, run)],
        }
      } catch (error) {
        throw warnings.length > 0 ? withNote(error, `before that: ${warnings.join('; ')}`) : error
      }
    },
    neighbours,
  )
}

/** Steps for `.gitignore` files may have come between them. */
function copiesIn(
  { steps, copies = 0 }: Pick<RunRecord, 'steps' | 'copies'>,
  plan: Pick<RunRecord, 'steps'>,
): number | undefined {
  return plan.steps.indexOf(steps[copies - 1] as Step) + 1 || undefined
}

/** It gives up on a file that it cannot restore, as no run may block the board. */
function recover(writer: Writer): { recovered?: Undone; warnings: string[] } {
  const run = Run.last(writer.state)
  if (!run?.isUnfinished) return { warnings: [] }
  const record = run.tryRead()
  if (!record) {
    run.saveRecord()
    return {
      warnings: [
        `the interrupted run ${run.number} may be partly applied; its record is damaged, and was moved to ${run.savedIn}`,
      ],
    }
  }
  const recovered = new UndoAttempt(writer.state, run, record, run.readProgress(record.steps.length)).perform(
    writer,
    isTemporary,
  )
  return { recovered, warnings: recoveryWarnings(recovered) }
}

function apply(writer: Writer, planned: RunRecord, onProgress?: OnProgress): Run {
  const { steps } = planned
  let record: RunRecord
  let run: Run
  try {
    record = recordOf(writer.state.root, planned)
    writer.prepare(steps)
    run = Run.begin(writer, record)
  } catch (error) {
    throw withNote(error, 'nothing was changed')
  }
  let applied = 0
  try {
    for (const step of steps) {
      writer.take(step)
      run.advance(++applied)
      onProgress?.(applied, steps.length)
    }
    run.finish()
    return run
  } catch (error) {
    const progress = progressAfter(steps.length, applied, error instanceof Refusal ? NOT_APPLIED : UNCERTAIN)
    throw withNote(error, rollBack(writer, new UndoAttempt(writer.state, run, record, progress)))
  }
}

/** Returns what is on disk afterwards. */
function rollBack(writer: Writer, attempt: UndoAttempt): string {
  try {
    writer.clear()
    const undone = attempt.perform(writer, (conflict) => conflict.failure !== undefined)
    const leftovers = leftoverLines(undone)
    return leftovers.length > 0
      ? `run ${undone.run} was rolled back, but: ${leftovers.join('; ')}`
      : 'nothing was changed'
  } catch (error) {
    return `the rollback failed: ${reasonOf(error)}`
  }
}

/** The run has succeeded by now, whatever happens here. */
function tryPrune({ state }: Writer, run: Run): string[] {
  try {
    prune(state, run)
    return []
  } catch (error) {
    return [`cannot remove old runs from ${state.runs}: ${reasonOf(error)}`]
  }
}
