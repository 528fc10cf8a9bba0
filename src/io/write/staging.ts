import { unlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { failure } from '../system-errors.js'
import { adopt, bestEffort, flush, namesIn } from './entries.js'
import type { Lock } from './lock.js'
import type { StateDir } from './state-dir.js'

/** From this many files on, starting a process that flushes them all costs less than a call for each. */
const MANY_FILES = 100

export interface Content {
  readonly bytes: string | Buffer
  readonly mode?: number | undefined
}

/** Temporary files on the board's own file system, hidden from git, to be renamed into place when they are whole. */
export class Staging {
  /** A file that an earlier writer left must never pass for one of these. */
  readonly #prefix = Math.random().toString(36).slice(2)
  #count = 0

  constructor(
    private readonly state: StateDir,
    private readonly lock: Lock,
  ) {}

  /** A path that is not in use. */
  nextPath(): string {
    return join(this.state.staging, `${this.#prefix}.${++this.#count}`)
  }

  add(content: Content): string {
    return this.addAll([content])[0] as string
  }

  /** The files are flushed, so a power cut cannot leave one empty under its final name. */
  addAll(contents: readonly Content[]): string[] {
    try {
      const isMany = contents.length >= MANY_FILES
      const files = contents.map(({ bytes, mode }) => {
        const file = this.nextPath()
        this.lock.renew()
        writeFileSync(file, bytes, { mode, flag: 'wx', flush: !isMany })
        adopt(file)
        return file
      })
      if (isMany && !flushFileSystem(this.state.staging)) {
        for (const file of files) {
          this.lock.renew()
          flush(file, 'file')
        }
      }
      return files
    } catch (error) {
      throw 'syscall' in (error as Error) ? failure(`write in ${this.state.staging}`, error) : error
    }
  }

  /** Also removes what a killed writer left. */
  clear(): void {
    bestEffort(() => {
      this.lock.renew()
      for (const name of namesIn(this.state.staging)) bestEffort(() => unlinkSync(join(this.state.staging, name)))
    })
  }
}

/** Node has no binding for syncfs(2). */
function flushFileSystem(folder: string): boolean {
  if (process.platform !== 'linux') return false
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  return spawnSync('/bin/sync', ['-f', folder], { stdio: 'ignore' }).status === 0
}
