// Steps on the real disk. Other programs write at any time and take no lock, so each step checks as it acts.

import { chmodSync, linkSync, mkdirSync, realpathSync, renameSync, rmdirSync, unlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Document } from '../../card/document.js'
import { isTaskLintError } from '../../errors.js'
import { pathsOf, Refusal, type Step, type WriteStep } from '../../snapshot/edits.js'
import type { EntryKind } from '../../snapshot/snapshot.js'
import { readDocument } from '../disk.js'
import { codeOf, failure } from '../system-errors.js'
import { adopt, bestEffort, entryAt, namesIn } from './entries.js'
import type { Neighbours } from './lock.js'
import { type Lock, type Write, withLock } from './lock.js'
import { type Content, Staging } from './staging.js'
import type { StateDir } from './state-dir.js'

/** What `link` answers on a disk without hard links. On Windows, exFAT's is EISDIR (nodejs/node#65817). */
const NO_HARD_LINKS = ['EPERM', 'EISDIR', 'ENOTSUP', 'ENOSYS', 'EINVAL', 'EMLINK']

/** The board as steps see it: the disk, or a draft of it. */
export interface Files {
  kindOf(path: string): EntryKind | undefined
  namesIn(folder: string): string[]
  read(path: string): Document | undefined
  /** A Refusal has changed nothing. After another error, a moved file may have both names. */
  take(step: Step): void
}

export function withWriter<Result>(
  state: StateDir,
  work: (writer: Writer) => Result,
  neighbours?: Neighbours,
): Write<Result> {
  return withLock(
    state,
    (lock) => {
      const writer = new Writer(state, lock)
      writer.clear()
      try {
        return work(writer)
      } finally {
        writer.clear()
      }
    },
    neighbours,
  )
}

/** The holder of a board's lock. */
export class Writer implements Files {
  readonly staging: Staging
  readonly #prepared = new Map<Document | undefined, string | undefined>()

  constructor(
    readonly state: StateDir,
    readonly lock: Lock,
  ) {
    this.staging = new Staging(state, lock)
  }

  kindOf(path: string): EntryKind | undefined {
    const entry = entryAt(join(this.state.root, path))
    return entry && (entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other')
  }

  namesIn(folder: string): string[] {
    return namesIn(join(this.state.root, folder))
  }

  read(path: string): Document | undefined {
    return this.kindOf(path) && readDocument(join(this.state.root, path))
  }

  /** Stages what these steps will write: it is flushed in one batch, and a full disk shows before any change. */
  prepare(steps: readonly Step[]): void {
    const writes = steps.filter((step) => step.kind === 'write').filter((step) => step.after)
    const files = this.staging.addAll(writes.map(contentOf))
    for (const [index, { after }] of writes.entries()) this.#prepared.set(after, files[index])
  }

  clear(): void {
    this.#prepared.clear()
    this.staging.clear()
  }

  take(step: Step): void {
    this.lock.renew()
    try {
      if (step.kind === 'write') this.#write(step)
      else if (step.kind === 'move') {
        if (step.holds) this.#expect(step.from, step.holds)
        move(this.#locate(step.from), this.#locate(step.to))
      } else if (step.kind === 'make-folder') {
        mkdirSync(this.#locate(step.path))
        adopt(join(this.state.root, step.path))
      } else rmdirSync(this.#locate(step.path))
    } catch (error) {
      if (isTaskLintError(error)) throw error
      const [source, target = source] = pathsOf(step)
      if (['EEXIST', 'ENOTEMPTY'].includes(codeOf(error)))
        throw new Refusal(`${target} ${step.kind === 'remove-folder' ? 'is not empty' : 'already exists'}`)
      throw failure(step.kind === 'move' ? `move ${source} to ${target}` : `write ${target}`, error)
    }
  }

  #write(step: WriteStep): void {
    const { path, before, after } = step
    const file = this.#locate(path)
    const staged = after && (this.#prepared.get(after) ?? this.staging.add(contentOf(step)))
    this.#prepared.delete(after)
    if (!before) {
      if (!staged) return
      adopt(staged, dirname(file))
      if (!tryLink(staged, file)) renameToFreeName(staged, file)
      return
    }
    const original = entryAt(file)
    if (staged && original?.isFile()) {
      adopt(staged, file)
      chmodSync(staged, Number(original.mode))
    }
    // No system replaces a file only if it is unchanged. A second name shows an edit that came just after the check.
    const replaced = this.staging.nextPath()
    bestEffort(() => linkSync(file, replaced))
    this.#expect(path, before)
    if (staged) renameSync(staged, file)
    else unlinkSync(file)
    if (before.equals(bestEffort(() => readDocument(replaced)) ?? before)) return
    renameSync(replaced, file)
    throw new Refusal(`${path} has changed since it was read`)
  }

  #expect(path: string, expected: Document): void {
    const found = readDocument(join(this.state.root, path))
    if (!expected.equals(found)) throw new Refusal(`${path} ${found ? 'has changed' : 'was removed'} since it was read`)
  }

  #locate(path: string): string {
    const file = join(this.state.root, path)
    if (path.split(/[\\/]/).includes('..') || realpathSync.native(dirname(file)) !== dirname(file))
      throw new Refusal(`${path} is behind a symbolic link, or outside the task root`)
    return file
  }
}

/** A replacement is private until it gets the mode of the file that it replaces. */
function contentOf({ before, after }: WriteStep): Content {
  return { bytes: after?.foreignBytes ?? after?.text ?? '', mode: before && 0o600 }
}

/** `rename` would silently replace a file; `link` fails instead. */
function move(from: string, to: string): void {
  if (!entryAt(from)?.isFile() || !tryLink(from, to)) {
    renameToFreeName(from, to)
    return
  }
  try {
    unlinkSync(from)
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
  }
}

function renameToFreeName(from: string, to: string): void {
  if (entryAt(to)) throw Object.assign(new Error('file already exists'), { code: 'EEXIST' })
  renameSync(from, to)
}

function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to)
    return true
  } catch (error) {
    if (NO_HARD_LINKS.includes(codeOf(error))) return false
    throw error
  }
}
