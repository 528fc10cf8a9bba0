// The journal's files. docs/journal.md has the format, which every later release must be able to open.

import { readdirSync, readFileSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { Document } from '../../card/document.js'
import { TaskLintError } from '../../errors.js'
import type { Step } from '../../snapshot/edits.js'
import type { StateDir } from './state-dir.js'

const VERSION = 1
export const MAX_RUNS = 50

const CONTENT_KEYS = ['before', 'after', 'holds']
const STEP_KINDS = ['write', 'move', 'make-folder', 'remove-folder']

export interface RunRecord {
  readonly label: string
  readonly steps: readonly Step[]
}

/** One fix run. While it is being applied or undone, the length of its progress file counts the steps in effect. */
export class Run {
  readonly #record: string
  readonly #progress: string

  /** Oldest first. */
  static all(state: StateDir): Run[] {
    const numbers = (state.exists ? readdirSync(state.runs) : []).flatMap((name) => /^\d+(?=\.json$)/.exec(name) ?? [])
    return numbers.sort().map((number) => new Run(state, Number(number)))
  }

  /** Records a run, none of whose steps is in effect yet. */
  static begin(state: StateDir, record: RunRecord): Run {
    const run = new Run(state, (Run.all(state).at(-1)?.number ?? 0) + 1)
    run.open(0)
    const json = JSON.stringify({ version: VERSION, ...record }, (_, value) =>
      value instanceof Document ? encode(value) : value,
    )
    renameSync(state.stage(json, { mode: 0o600, flush: true }), run.#record)
    return run
  }

  private constructor(
    private readonly state: StateDir,
    readonly number: number,
  ) {
    const base = join(state.runs, String(number).padStart(8, '0'))
    this.#record = `${base}.json`
    this.#progress = `${base}.progress`
  }

  /** For a run that was interrupted: how many steps are surely in effect. The next one may be too. */
  get progress(): number | undefined {
    return statSync(this.#progress, { throwIfNoEntry: false })?.size
  }

  open(stepsInEffect: number): void {
    const file = this.state.stage('')
    truncateSync(file, stepsInEffect)
    renameSync(file, this.#progress)
  }

  /** Needs no room on the disk. */
  mark(stepsInEffect: number): void {
    truncateSync(this.#progress, stepsInEffect)
  }

  finish(): void {
    rmSync(this.#progress)
  }

  forget(): void {
    rmSync(this.#record)
    rmSync(this.#progress, { force: true })
  }

  read(): RunRecord {
    const text = readFileSync(this.#record, 'utf8')
    let record: { version?: number } & RunRecord
    try {
      record = JSON.parse(text, (key, value) => (CONTENT_KEYS.includes(key) ? decode(value) : value))
      if (record.version === VERSION && !record.steps.every((step) => STEP_KINDS.includes(step.kind))) throw new Error()
    } catch {
      throw new TaskLintError(
        'journal',
        `the journal's ${this.#record} is damaged; delete it to go on without undoing that run`,
      )
    }
    if (record.version === VERSION) return record
    throw new TaskLintError(
      'journal',
      `the journal's ${this.#record} has format ${record.version}, which needs a newer ouro-task-lint`,
    )
  }
}

type Content = string | { base64: string }

function encode(document: Document): Content {
  return document.foreignBytes ? { base64: document.foreignBytes.toString('base64') } : document.text
}

function decode(content: Content): Document {
  return typeof content === 'string'
    ? Document.fromText(content)
    : Document.fromBytes(Buffer.from(content.base64, 'base64'))
}
