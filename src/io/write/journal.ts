// The runs in the journal. Finding the last one and adding one take the same time however many there are.

import { fsyncSync, ftruncateSync, readFileSync, renameSync, rmSync, unlinkSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import type { Document } from '../../card/document.js'
import { TaskLintError } from '../../errors.js'
import type { DatedRun } from '../../log/runs.js'
import { nameOf } from '../../text/paths.js'
import { bestEffort, entryAt, flush, namesIn } from './entries.js'
import { decodeRecord, encodeRecord, type RunRecord } from './record.js'
import { readCounter, STATE_FOLDER, StateDir, update, writeCounter } from './state-dir.js'
import type { Writer } from './writer.js'

/** What a step's byte in the progress file says. Lengthening a file adds zeros. */
export const APPLIED = 0
export const NOT_APPLIED = 1
export const UNCERTAIN = 2

/** One write to the board. It has a progress file while it is being applied or undone. */
export class Run {
  readonly recordFile: string
  readonly #progressFile: string

  /** Newest first, and with those that were killed before they had a record. */
  static all(state: StateDir): Run[] {
    const numbers = new Set(namesIn(state.runs).flatMap((name) => /^\d{8,}(?=\.(?:json|progress)$)/.exec(name) ?? []))
    return Array.from(numbers, (number) => new Run(state, Number(number))).sort((a, b) => b.number - a.number)
  }

  static last(state: StateDir): Run | undefined {
    const run = new Run(state, readCounter(state.counter) ?? 0)
    // The counter is too high after an undo, and missing from a journal of the first release.
    if (run.exists && !new Run(state, run.number + 1).exists) return run
    return Run.all(state).find((other) => other.exists)
  }

  /** Records a run, none of whose steps is applied yet. */
  static begin({ state, staging }: Writer, record: RunRecord): Run {
    const staged = staging.add({ bytes: encodeRecord(record), mode: 0o600 })
    const run = new Run(state, Math.max(Run.last(state)?.number ?? 0, readCounter(state.counter) ?? 0) + 1)
    writeCounter(state.counter, run.number)
    run.advance(0)
    renameSync(staged, run.recordFile)
    return run
  }

  private constructor(
    private readonly state: StateDir,
    readonly number: number,
  ) {
    const base = join(state.runs, String(number).padStart(8, '0'))
    this.recordFile = `${base}.json`
    this.#progressFile = `${base}.progress`
  }

  get exists(): boolean {
    return entryAt(this.recordFile)?.isFile() === true
  }

  get isUnfinished(): boolean {
    return entryAt(this.#progressFile) !== undefined
  }

  /** Undefined if the record is damaged. */
  tryRead(): RunRecord | undefined {
    return decodeRecord(readFileSync(this.recordFile, 'utf8'), this.recordFile)
  }

  read(): RunRecord {
    const record = this.tryRead()
    if (record) return record
    throw new TaskLintError('journal', `${this.recordFile} is damaged; delete it to undo the runs before it`)
  }

  /** One state for each step. */
  readProgress(stepCount: number): Uint8Array {
    if (!this.isUnfinished) return new Uint8Array(stepCount).fill(APPLIED)
    const known = readFileSync(this.#progressFile)
    return progressAfter(stepCount, known.length, UNCERTAIN).map((state, index) => known[index] ?? state)
  }

  advance(appliedSteps: number): void {
    writeCounter(this.#progressFile, appliedSteps)
  }

  beginUndo({ staging }: Writer, progress: Uint8Array): void {
    renameSync(staging.add({ bytes: Buffer.from(progress) }), this.#progressFile)
  }

  mark(index: number, state: number): void {
    update(this.#progressFile, (descriptor) => writeSync(descriptor, Uint8Array.of(state), 0, 1, index))
  }

  finish(): void {
    unlinkSync(this.#progressFile)
    this.#flush()
  }

  /** For a run that was undone. Its number stays used. */
  forget(): void {
    const highest = Math.max(this.number, readCounter(this.state.counter) ?? 0)
    update(this.state.counter, (descriptor) => {
      ftruncateSync(descriptor, highest)
      fsyncSync(descriptor)
    })
    this.remove()
    this.#flush()
  }

  remove(): void {
    rmSync(this.recordFile, { force: true })
    bestEffort(() => rmSync(this.#progressFile, { force: true }))
  }

  /** Keeps what a step replaced or moved, outside the journal's bounds. */
  saveCopy({ staging }: Writer, index: number, path: string, content: Document): void {
    const folder = this.#makeSavedFolder(String(index + 1))
    renameSync(staging.add({ bytes: content.bytes, mode: 0o600 }), join(folder, nameOf(path)))
  }

  /** Takes a damaged record out of the journal, and keeps it. */
  saveRecord(): void {
    renameSync(this.recordFile, join(this.#makeSavedFolder(), 'record.json'))
    this.forget()
  }

  /** From the task root; undefined if nothing of this run was saved. */
  get savedIn(): string | undefined {
    const folder = `${STATE_FOLDER}/saved/${this.number}`
    return entryAt(join(this.state.root, folder)) && folder
  }

  #makeSavedFolder(...below: string[]): string {
    let folder = this.state.folder
    for (const name of ['saved', String(this.number), ...below]) {
      folder = join(folder, name)
      this.state.makeFolder(folder)
    }
    return folder
  }

  /** A journaling file system commits the renames before it too. Windows cannot flush a folder. */
  #flush(): void {
    bestEffort(() => flush(this.state.runs, 'folder'))
  }
}

/** The finished runs, newest first. One that cannot be read is passed over. */
export function* latestRuns(root: string, most: number): Generator<DatedRun> {
  for (const run of Run.all(new StateDir(root)).slice(0, most)) {
    const record = run.isUnfinished ? undefined : bestEffort(() => run.tryRead())
    if (!record) continue
    const time = Date.parse(record.at ?? '') || Number(entryAt(run.recordFile)?.mtimeMs)
    yield { time, by: record.by, steps: record.steps }
  }
}

/** The progress of a run that has applied its first steps, and stopped with the next one in this state. */
export function progressAfter(stepCount: number, appliedSteps: number, next: number): Uint8Array {
  return new Uint8Array(stepCount)
    .fill(NOT_APPLIED)
    .fill(APPLIED, 0, appliedSteps)
    .fill(next, appliedSteps, appliedSteps + 1)
}
