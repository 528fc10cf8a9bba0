// What git said last time. It is kept in a worktree's git directory, so it is in no checkout and goes with the worktree.

import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { adopt, bestEffort } from '../write/entries.js'
import { StateDir } from '../write/state-dir.js'

/** Raise it when an entry's shape or meaning changes. */
const FORMAT = 1

/** One JSON value. A file that is missing, damaged or cannot be written costs time, and nothing else. */
export class CacheFile<Value> {
  readonly #state: StateDir
  readonly #file: string

  /** `folder` tells the boards of one repository apart. */
  constructor(gitDir: string, name: string, folder: string) {
    this.#state = new StateDir(gitDir)
    this.#file = join(this.#state.folder, `${name}-${encodeURIComponent(folder)}.json`)
  }

  read(key: string): Value | undefined {
    const entry = bestEffort(() => JSON.parse(readFileSync(this.#file, 'utf8')))
    return entry?.format === FORMAT && entry.key === key ? entry.value : undefined
  }

  write(key: string, value: Value): Value {
    const temporary = `${this.#file}.${Math.random().toString(36).slice(2)}`
    try {
      this.#state.makeFolder(this.#state.folder)
      writeFileSync(temporary, JSON.stringify({ format: FORMAT, key, value }), { flag: 'wx' })
      adopt(temporary)
      renameSync(temporary, this.#file)
    } catch {
      bestEffort(() => rmSync(temporary, { force: true }))
    }
    return value
  }
}
