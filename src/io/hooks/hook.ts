import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { type CheckedBoard, type HookBlock, readBlock, type Settings, writeBlock } from './block.js'
import { move, remove, type SetupChange, write } from './change.js'
import { HOOK_NAMES, type HookName, type HooksDir } from './hooks-dir.js'
import { scriptOf } from './script.js'

const NOTHING = Buffer.alloc(0)
const SHEBANG = Buffer.from('#!/bin/sh\n')

export function hooksOf(dir: HooksDir): Hook[] {
  return HOOK_NAMES.map((name) => new Hook(dir, name))
}

/** One hook's file as it is now, and the changes that put our block into it or take it out. */
export class Hook {
  readonly file: string
  readonly backupFile: string
  readonly block: HookBlock | undefined
  readonly #exists: boolean
  readonly #hasBackup: boolean
  /** None for a symbolic link, which is never written through. */
  readonly #content: Buffer | undefined
  readonly #mode: number

  constructor(
    readonly dir: HooksDir,
    readonly name: HookName,
  ) {
    this.file = join(dir.folder, name)
    this.backupFile = join(dir.backupDir, name)
    const stats = lstatSync(this.file, { throwIfNoEntry: false })
    this.#exists = stats !== undefined
    this.#hasBackup = lstatSync(this.backupFile, { throwIfNoEntry: false }) !== undefined
    this.#content = stats?.isFile() ? readFileSync(this.file) : undefined
    this.#mode = (stats?.mode ?? 0) & 0o7777
    this.block = this.#content && readBlock(this.#content, this.file)
  }

  /** Whether the file holds anything of the user's. */
  get hasOwnLines(): boolean {
    return this.block ? this.block.settings.made === 'block' || !this.#isBare(this.block) : this.#exists
  }

  /** Whether something else has taken our place, while the hook that we had moved aside still waits. */
  get isDisplaced(): boolean {
    return this.#hasBackup && this.#exists && !this.block
  }

  /** `made` is what to record if the file is new. */
  install(boards: readonly CheckedBoard[], made: Settings['made']): SetupChange[] {
    const content = this.#content
    const render = (block: HookBlock, hasBackup = this.#hasBackup): Buffer =>
      writeBlock(block, scriptOf(this.dir, this.name, boards, hasBackup))

    if (content && this.block) {
      const after = render({ ...this.block, settings: { ...this.block.settings, boards } })
      const mode = this.dir.manager === 'plain' ? this.#mode | 0o100 : this.#mode
      const isCurrent = after.equals(content) && (mode === this.#mode || process.platform === 'win32')
      return isCurrent ? [] : [write(this.file, content, after, mode)]
    }
    if (this.isDisplaced) throw this.#bothInUse('install')
    if (content && this.dir.manager === 'husky') {
      const at = content.toString('latin1', 0, 2) === '#!' ? content.indexOf('\n') + 1 : 0
      const [above, below] = [content.subarray(0, at), content.subarray(at)]
      return [write(this.file, content, render({ settings: { boards, made: 'block' }, above, below }), this.#mode)]
    }
    const after = render(
      { settings: { boards, made }, above: SHEBANG, below: NOTHING },
      this.#hasBackup || this.#exists,
    )
    return [...(this.#exists ? [move(this.file, this.backupFile)] : []), write(this.file, undefined, after, 0o755)]
  }

  uninstall(): SetupChange[] {
    const restore = this.#hasBackup ? [move(this.backupFile, this.file)] : []
    if (!this.block) return this.#exists ? [] : restore
    if (!this.hasOwnLines) return [remove(this.file), ...restore]
    if (this.#hasBackup) throw this.#bothInUse('uninstall')
    return [write(this.file, this.#content, Buffer.concat([this.block.above, this.block.below]), this.#mode)]
  }

  #isBare({ above, below }: HookBlock): boolean {
    return Buffer.concat([above, below]).toString().trim() === SHEBANG.toString().trim()
  }

  #bothInUse(command: string): Error {
    return new TaskLintError(
      'refused',
      `both ${this.file} and ${this.backupFile} hold code of yours; merge the second into the first, delete it, and ${command} again`,
    )
  }
}
