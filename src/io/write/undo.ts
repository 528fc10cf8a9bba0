import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { invert, pathsOf } from '../../snapshot/edits.js'
import { kindOf, type Snapshot } from '../../snapshot/snapshot.js'
import { runTitle, type UndoneRun } from '../../snapshot/undone.js'
import { unique } from '../../text/collect.js'
import { nameOf } from '../../text/paths.js'
import { diskSnapshot } from '../disk.js'
import { codeOf, withNote } from '../system-errors.js'
import { bestEffort, entryAt } from './entries.js'
import { gitignoresAfter } from './gitignores.js'
import { gitkeepsAfter } from './gitkeeps.js'
import { workDirOf } from './groups.js'
import { NOT_APPLIED, Run, UNCERTAIN } from './journal.js'
import { isLockedByOther, type Neighbours, type Write, withoutLock } from './lock.js'
import type { RunRecord } from './record.js'
import { ALREADY_BACK, type Conflict, Reversal, type Target } from './reversal.js'
import { readSettled } from './settled.js'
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
  readonly neighbours?: Neighbours | undefined
  /** Without `run`, refuse a run that somebody else has made. */
  readonly isOwn?: (run: number, by: string) => boolean
  /** The run as it is to be taken back. Its first `copies` steps stay. `isSeen` if another checkout may have its writes. */
  readonly revise?: (record: RunRecord) => RunRecord & { readonly isSeen?: boolean }
  /** What would be wrong with the board after the undo, that is not now and was not before the run. */
  readonly check?: (after: Snapshot, record: RunRecord) => readonly Breakage[]
}

export interface Breakage {
  readonly code: string
  readonly cause: string
  /** Of the cards that it is about. */
  readonly stems: readonly string[]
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
    const stored = run.read()
    const progress = run.readProgress(stored.steps.length)
    if (
      !run.isUnfinished &&
      options.run === undefined &&
      stored.by !== undefined &&
      options.isOwn?.(run.number, stored.by) === false
    )
      throw new TaskLintError(
        'condition-failed',
        `nothing was changed: ${runTitle(run.number, stored.label)} was made by ${stored.by}`,
        {
          next: { purpose: 'to take it back all the same', call: { command: 'undo', run: run.number } },
        },
      )
    const record = (!run.isUnfinished && options.revise?.(stored)) || { ...stored, copies: 0 }
    const attempt = new UndoAttempt(state, run, record, progress.fill(NOT_APPLIED, 0, record.copies ?? 0))
    const rehearsed = attempt.rehearse(options)
    const guard = gitignoresAfter(root, rehearsed.steps)
    const added = [...guard.steps, ...('isSeen' in record && record.isSeen ? gitkeepsAfter(root, rehearsed.steps) : [])]
    const undone = writer
      ? attempt.perform(writer, options.keepChanged ? isTemporary : () => true, options.onProgress)
      : rehearsed
    try {
      for (const step of added) writer?.take(step)
    } catch (error) {
      throw withNote(error, `run ${run.number} was undone, but git may now see files that it ignored`)
    }
    return { ...undone, steps: [...undone.steps, ...added], warnings: [...undone.warnings, ...guard.warnings] }
  }
  return options.dryRun || !entryAt(state.runs)
    ? withoutLock(() => readSettled(root, undo))
    : withWriter(state, undo, options.neighbours)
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
  readonly #isFinished: boolean
  readonly #kept = new Map<string, string>()

  constructor(
    private readonly state: StateDir,
    private readonly run: Run,
    private readonly record: RunRecord,
    private readonly progress: Uint8Array,
  ) {
    this.#isFinished = !run.isUnfinished
  }

  /** In memory. With `keepChanged` it also settles what has to stay, so that the board does not break. */
  rehearse({ keepChanged = false, check }: UndoOptions): Undone {
    for (;;) {
      const { reversal, draft } = this.#inMemory(keepChanged)
      // An interrupted run has to go, whatever that does to the board.
      const breakages = (this.#isFinished && reversal.taken.length > 0 && check?.(draft, this.record)) || []
      const [first] = breakages
      if (first && !keepChanged)
        throw withNote(this.#refusal(`it would break the board (${first.code}): ${first.cause}`), 'nothing was changed')
      if (!first || !this.#keep(breakages)) return this.#result(reversal, undefined, [])
    }
  }

  /** Keeps the cards that the breakages are about, or failing that everything. False if nothing more can be kept. */
  #keep(breakages: readonly Breakage[]): boolean {
    const { steps } = this.record
    const known = this.#kept.size
    const files = steps.flatMap((step) => (step.kind === 'write' || step.kind === 'move' ? pathsOf(step) : []))
    const stems = new Map(breakages.flatMap(({ code, stems }) => stems.map((stem) => [stem, code])))
    const keep = (path: string, code: string | undefined): void => {
      if (code) this.#kept.set(path, `cannot be taken back without a new ${code}`)
    }
    for (const path of files) keep(path, stems.get(nameOf(workDirOf(path))))
    if (this.#kept.size === known) for (const path of files) keep(path, breakages[0]?.code)
    // A renamed card is kept under both of its names.
    for (const step of steps) {
      const reason = step.kind === 'move' && this.#kept.get(step.from)
      if (reason) this.#kept.set(step.to, reason)
    }
    return this.#kept.size > known
  }

  #inMemory(keepChanged: boolean): { reversal: Reversal; draft: Draft } {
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
    return { reversal, draft }
  }

  perform(writer: Writer, stopsAt: (conflict: Conflict) => boolean, onProgress?: OnProgress): Undone {
    const { run, state } = this
    const { steps } = this.record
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
      const isIntact = this.#isFinished && reversal.taken.length === 0 && !reversal.progress.includes(UNCERTAIN)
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
    return new Reversal({ ...target, stat }, this.record.steps, this.progress.slice(), {
      isFinished: this.#isFinished,
      kept: this.#kept,
    })
  }

  #stoppedAt({ path, reason, failure }: Conflict): Error {
    return failure ? this.#refusal(failure.message, failure) : this.#refusal(`${path} ${reason}`)
  }

  #refusal(cause: string, failure?: Error): Error {
    const message = `cannot undo ${runTitle(this.run.number, this.record.label)}: ${cause}`
    if (failure) return new TaskLintError('io', message, { cause: failure })
    const call = { command: 'undo', run: this.run.number, keepChanged: true } as const
    return new TaskLintError('changed-since-run', message, {
      next: { purpose: 'to leave that and undo the rest', call },
    })
  }

  #result({ taken, conflicts }: Reversal, savedIn: string | undefined, warnings: string[]): Undone {
    const kept = unique(
      conflicts.flatMap(({ path, reason, restored }) => (restored || reason === ALREADY_BACK ? [] : path)),
    )
    return { run: this.run.number, label: this.record.label, steps: taken, kept, conflicts, savedIn, warnings }
  }
}
