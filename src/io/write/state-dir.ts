import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'

export const STATE_FOLDER = '.ouro-task-lint'

/** The places that fix runs keep in a task root. */
export class StateDir {
  readonly folder: string
  readonly runs: string
  readonly locks: string

  constructor(readonly root: string) {
    this.folder = join(root, STATE_FOLDER)
    this.runs = join(this.folder, 'runs')
    this.locks = join(this.folder, 'locks')
  }

  create(): void {
    for (const folder of [this.folder, this.runs, this.locks]) {
      if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
        throw new TaskLintError('refused', `${folder} is a symbolic link or a file, not a folder`)
      }
      mkdirSync(folder, { recursive: true })
    }
    // Before any file, as the daemon may run `git add -A` at any moment. An empty one is what a full disk left.
    const gitignore = join(this.folder, '.gitignore')
    const stats = lstatSync(gitignore, { throwIfNoEntry: false })
    if (!stats || (stats.isFile() && stats.size === 0)) writeFileSync(gitignore, '*\n')
  }

  get exists(): boolean {
    return existsSync(this.runs)
  }

  /** A new file on the board's own disk, out of git's sight, to be renamed into place. Only for the lock's holder. */
  stage(content: string | Buffer, options: { mode?: number; flush?: boolean } = {}): string {
    const file = join(this.folder, 'staged')
    rmSync(file, { force: true })
    writeFileSync(file, content, { ...options, flag: 'wx' })
    return file
  }
}
