import { TaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { invert, pathsOf, Refusal, type Step } from '../../snapshot/edits.js'
import { diskSnapshot } from '../disk.js'
import { Run } from './journal.js'
import { isLocked, type Write, withLock, withoutLock } from './lock.js'
import { perform, takeBackHalfMove } from './perform.js'
import { StateDir } from './state-dir.js'

export type OnProgress = (done: number, total: number) => void

export interface UndoOptions {
  /** Refuse unless this run is the last. */
  readonly run?: number | undefined
  readonly dryRun?: boolean | undefined
  /** Leave the files that changed since the run as they are, instead of refusing. */
  readonly keepChanged?: boolean | undefined
  readonly onProgress?: OnProgress | undefined
}

export interface Undone {
  readonly run: number
  readonly label: string
  readonly steps: readonly Step[]
  /** The paths that `keepChanged` left. */
  readonly kept: readonly string[]
}

/** Takes back the last fix run, or what it got done. It changes nothing unless it can do all of that. */
export function undoLastRun(root: string, options: UndoOptions = {}): Write<Undone> {
  const state = new StateDir(root)
  const undo = (): Undone => {
    const run = Run.all(state).at(-1)
    if (!run) throw new TaskLintError('not-found', 'there is no run to undo')
    if (options.run !== undefined && options.run !== run.number)
      throw new TaskLintError('condition-failed', `run ${options.run} is not the last one; run ${run.number} is`)
    return undoRun(state, run, options)
  }
  return options.dryRun || !state.exists ? withoutLock(undo) : withLock(state, undo)
}

/** The run that was interrupted, or is being written right now. It only reads. */
export function unfinishedRun(root: string): number | undefined {
  const last = Run.all(new StateDir(root)).at(-1)
  return last?.progress === undefined ? undefined : last.number
}

/** What a reader of the board should be told about its journal. It only reads. */
export function journalWarnings(root: string): string[] {
  const run = unfinishedRun(root)
  if (run === undefined || isLocked(new StateDir(root))) return []
  return [`run ${run} was interrupted and may be partly applied; run "undo" to roll it back, as the next write will`]
}

export function undoRun(state: StateDir, run: Run, { dryRun, keepChanged, onProgress }: UndoOptions): Undone {
  const { label, steps } = run.read()
  const uncertain = run.progress
  if (!dryRun && uncertain !== undefined) takeBackHalfMove(state, steps[uncertain])

  const draft = new Draft(diskSnapshot(state.root))
  const rehearsed: { index: number; step: Step }[] = []
  const kept: string[] = []
  for (const [index, taken] of [...steps.slice(0, (uncertain ?? Infinity) + 1).entries()].reverse()) {
    const step = invert(taken)
    try {
      draft.take(step)
      rehearsed.push({ index, step })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      if (index === uncertain || isNeedless(draft, step)) continue
      if (!keepChanged) throw new TaskLintError('changed-since-run', `cannot undo "${label}": ${error.message}`)
      kept.push(...pathsOf(step).slice(0, 1))
    }
  }

  if (!dryRun) {
    if (uncertain === undefined) run.open(steps.length)
    for (const [done, { index, step }] of rehearsed.entries()) {
      run.mark(index)
      perform(state, step)
      onProgress?.(done + 1, rehearsed.length)
    }
    run.forget()
  }
  return { run: run.number, label, steps: draft.steps, kept }
}

/** A folder that has gained files stays, and a file that someone has put back already needs nothing. */
function isNeedless(draft: Draft, step: Step): boolean {
  if (step.kind === 'move') return false
  if (step.kind !== 'write') return true
  return step.after ? step.after.equals(draft.read(step.path)) : draft.read(step.path) === undefined
}
