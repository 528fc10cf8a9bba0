import { closeSync, constants, ftruncateSync, lstatSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { failure } from '../system-errors.js'
import { adopt, entryAt } from './entries.js'

export const STATE_FOLDER = '.ouro-task-lint'

/** The folder in a task root that holds the journal and the lock files. docs/contributing/formats.md has its format. */
export class StateDir {
  readonly folder: string
  readonly runs: string
  readonly locks: string
  readonly staging: string
  /** Of the highest run number used. */
  readonly counter: string

  constructor(readonly root: string) {
    this.folder = join(root, STATE_FOLDER)
    this.runs = join(this.folder, 'runs')
    this.locks = join(this.folder, 'locks')
    this.staging = join(this.folder, 'staging')
    this.counter = join(this.folder, 'last-run')
  }

  create(): void {
    for (const folder of [this.folder, this.runs, this.locks, this.staging]) this.makeFolder(folder)
    // Before any other file, as a daemon may run `git add -A` at any moment. A full disk leaves an empty one.
    const gitignore = join(this.folder, '.gitignore')
    const stats = entryAt(gitignore)
    if (!stats || (stats.isFile() && stats.size === 0n)) writeFileSync(gitignore, '*\n')
    adopt(gitignore)
  }

  makeFolder(folder: string): void {
    const stats = entryAt(folder)
    if (stats?.isDirectory() === false)
      throw new TaskLintError('refused', `${folder} is a symbolic link or a file, not a folder`)
    if (!stats) mkdirSync(folder, { recursive: true })
    adopt(folder)
  }
}

/** Changes one of the journal's files in place. */
export function update(file: string, change: (descriptor: number) => void): void {
  try {
    const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0))
    try {
      adopt(file)
      change(descriptor)
    } finally {
      closeSync(descriptor)
    }
  } catch (error) {
    throw failure(`write ${file}`, error)
  }
}

/** A counter is kept as a file's length, which changes atomically and needs no free space. */
export function readCounter(file: string): number | undefined {
  return lstatSync(file, { throwIfNoEntry: false })?.size
}

export function writeCounter(file: string, value: number): void {
  update(file, (descriptor) => ftruncateSync(descriptor, value))
}
