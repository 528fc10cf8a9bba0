import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { invert } from '../../snapshot/edits.js'
import { kindOf } from '../../snapshot/snapshot.js'
import { runTitle, type UndoneRun } from '../../snapshot/undone.js'
import { unique } from '../../text/collect.js'
import { diskSnapshot } from '../disk.js'
import { codeOf, withNote } from '../system-errors.js'
import { bestEffort, entryAt } from './entries.js'
import { NOT_APPLIED, Run, UNCERTAIN } from './journal.js'
import { isLockedByOther, type Write, withoutLock } from './lock.js'
import type { RunRecord } from './record.js'
import { type Conflict, Reversal, type Target } from './reversal.js'
import { StateDir } from './state-dir.js'
import { watchSymlinks } from './symlinks.js'
import { type Writer, withWriter } from './writer.js'

/** Errors that say nothing about one file, so a later attempt may do better. */
const EXHAUSTED = ['ENOSPC', 'EDQUOT', 'EMFILE', 'ENFILE', 'ENOMEM']

export type OnProgress = (done: number, total: number) => void

export interface UndoOptions {
  /** Refuse unless this run is the last. */
  readonly run?: number | undefined
  readonly dryRun?: boolean | undefined
  /** Leave the files that changed since the run as they are, instead of refusing. */
  readonly keepChanged?: boolean | undefined
  readonly onProgress?: OnProgress | undefined
}

export type Undone = UndoneRun

/** Undoes the last run, or as much of it as was applied. */
export function undoLastRun(root: string, options: UndoOptions = {}): Write<Undone> {
  const state = new StateDir(root)
  const undo = (writer?: Writer): Undone => {
    const run = Run.last(state)
    if (!run) throw new TaskLintError('not-found', 'there is no run to undo')
    if (options.run !== undefined && options.run !== run.number)
      throw new TaskLintError('condition-failed', `run ${options.run} is not the last one; run ${run.number} is`)
    const record = run.read()
    const attempt = new UndoAttempt(state, run, record, run.readProgress(record.steps.length))
    if (!writer) return attempt.rehearse(options.keepChanged)
    if (!options.keepChanged) attempt.rehearse()
    return attempt.perform(writer, options.keepChanged ? isTemporary : () => true, options.onProgress)
  }
  return options.dryRun || !entryAt(state.runs) ? withoutLock(undo) : withWriter(state, undo)
}

/** The run that was interrupted, or is being written right now. It only reads. */
export function unfinishedRun(root: string): number | undefined {
  const last = bestEffort(() => Run.last(new StateDir(root)))
  return last?.isUnfinished ? last.number : undefined
}

/** What a reader of the board should be told about its journal. It only reads. */
export function journalWarnings(root: string): string[] {
  const run = unfinishedRun(root)
  // The second look is for a writer that finished and released the lock in between.
  if (run === undefined || bestEffort(() => isLockedByOther(new StateDir(root))) || unfinishedRun(root) !== run)
    return []
  return [`run ${run} was interrupted and may be partly applied; run "undo" to roll it back, as the next write will`]
}

export function isTemporary({ failure }: Conflict): boolean {
  return EXHAUSTED.includes(codeOf(failure?.cause))
}

/** One attempt to undo a run from the given progress. The run leaves the journal only if the attempt gets to its end. */
export class UndoAttempt {
  constructor(
    private readonly state: StateDir,
    private readonly run: Run,
    private readonly record: RunRecord,
    private readonly progress: Uint8Array,
  ) {}

  /** In memory. */
  rehearse(keepChanged = false): Undone {
    const draft = new Draft(diskSnapshot(this.state.root))
    const reversal = this.#reversal({
      files: {
        kindOf: (path) => kindOf(draft, path),
        namesIn: (folder) => [...draft.list(folder).keys()],
        read: (path) => (kindOf(draft, path) ? draft.read(path) : undefined),
        take: (step) => draft.take(step),
      },
      mark() {},
      saveCopy() {},
    })
    const conflict = reversal.run(() => !keepChanged)
    const restorable = reversal.conflicts.find(({ restored }) => restored)
    if (conflict) throw withNote(this.#stoppedAt(restorable ?? conflict), 'nothing was changed')
    return this.#result(reversal, undefined, [])
  }

  perform(writer: Writer, stopsAt: (conflict: Conflict) => boolean, onProgress?: OnProgress): Undone {
    const { run, state } = this
    const { steps } = this.record
    const wasFinished = !run.isUnfinished
    const inverse = steps.filter((_, index) => this.progress[index] !== NOT_APPLIED).map(invert)
    const brokenLinks = watchSymlinks(state.root, inverse)
    const reversal = this.#reversal({
      files: writer,
      mark: (index, stepState) => run.mark(index, stepState),
      saveCopy: (index, path, content) => run.saveCopy(writer, index, path, content),
    })
    try {
      writer.prepare(inverse)
      writer.lock.renew()
      if (inverse.length > 0) run.beginUndo(writer, this.progress)
      const conflict = reversal.run(stopsAt, (index) => onProgress?.(steps.length - index, steps.length))
      if (conflict) throw this.#stoppedAt(conflict)
      const undone = this.#result(reversal, run.savedIn, brokenLinks(reversal.taken))
      run.forget()
      return undone
    } catch (error) {
      const isIntact = wasFinished && reversal.taken.length === 0 && !reversal.progress.includes(UNCERTAIN)
      // Left unfinished, the run would be rolled back by the next write.
      if (isIntact && codeOf(error) !== 'locked') bestEffort(() => run.finish())
      throw withNote(
        error,
        isIntact && !run.isUnfinished
          ? 'nothing was changed'
          : `run ${run.number} may be partly applied, and "undo" or the next write rolls back the rest`,
      )
    }
  }

  #reversal(target: Omit<Target, 'stat'>): Reversal {
    const stat: Target['stat'] = (path) => entryAt(join(this.state.root, path))
    return new Reversal({ ...target, stat }, this.record.steps, this.progress.slice())
  }

  #stoppedAt({ path, reason, failure }: Conflict): Error {
    const title = runTitle(this.run.number, this.record.label)
    return failure
      ? new TaskLintError('io', `cannot undo ${title}: ${failure.message}`, { cause: failure })
      : new TaskLintError('changed-since-run', `cannot undo ${title}: ${path} ${reason}`)
  }

  #result({ taken, conflicts }: Reversal, savedIn: string | undefined, brokenLinks: string[]): Undone {
    const kept = unique(conflicts.flatMap(({ path, restored }) => (restored ? [] : path)))
    return { run: this.run.number, label: this.record.label, steps: taken, kept, conflicts, savedIn, brokenLinks }
  }
}
