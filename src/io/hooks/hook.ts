import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { move, remove, type SetupChange, write } from '../setup-change.js'
import { type CheckedBoard, CLOSING, type HookBlock, readBlock, type Settings, writeBlock } from './block.js'
import { HOOK_NAMES, type HookName, type HooksDir } from './hooks-dir.js'
import { type ManagerName, managerOfHook } from './managers.js'
import { scriptOf } from './script.js'

const NOTHING = Buffer.alloc(0)
const SHEBANG = Buffer.from('#!/bin/sh\n')

/** pre-commit moves a hook that it finds to this name, and runs it. lefthook moves it to the other, and does not. */
const LEGACY = '.legacy'
export const OLD = '.old'

export function hooksOf(dir: HooksDir): Hook[] {
  return HOOK_NAMES.map((name) => new Hook(dir, name))
}

/** One hook's file as it is now, and the changes that put our block into it or take it out. */
export class Hook {
  /** Where our block is or would go: the file that git runs, unless a hook manager has written that. */
  readonly file: string
  readonly backupFile: string
  readonly block: HookBlock | undefined
  readonly #gitFile: string
  readonly #manager: ManagerName | undefined
  readonly #exists: boolean
  readonly #hasBackup: boolean
  /** Removes the backup of a manager's hook, once the manager has written that anew. */
  readonly #cleanUp: SetupChange[]
  /** None for a symbolic link, which is never written through. */
  readonly #content: Buffer | undefined
  readonly #mode: number

  constructor(
    readonly dir: HooksDir,
    readonly name: HookName,
  ) {
    this.#gitFile = join(dir.folder, name)
    this.backupFile = join(dir.backupDir, name)
    const hasBlock = (file: string): boolean => blockIn(contentOf(file), file) !== undefined
    this.#manager = dir.manager === 'plain' && !hasBlock(this.#gitFile) ? managerOfHook(this.#gitFile) : undefined
    const isOld = this.#manager === 'lefthook' && hasBlock(this.#gitFile + OLD)
    this.file = this.#gitFile + (this.#manager === 'pre-commit' ? LEGACY : isOld ? OLD : '')

    const isStale = this.#manager !== undefined && managerOfHook(this.backupFile) === this.#manager
    this.#cleanUp = isStale ? [remove(this.backupFile)] : []
    this.#hasBackup = !isStale && exists(this.backupFile)
    const stats = lstatSync(this.file, { throwIfNoEntry: false })
    this.#exists = stats !== undefined
    this.#content = contentOf(this.file)
    this.#mode = (stats?.mode ?? 0) & 0o7777
    this.block = blockIn(this.#content, this.file)
  }

  /** Whether the file holds anything of the user's. */
  get hasOwnLines(): boolean {
    return this.block ? this.block.settings.made === 'block' || !this.#isBare(this.block) : this.#exists
  }

  /** Whether git runs, itself or through ours, a hook that is neither ours nor lefthook's. */
  get hasUserHook(): boolean {
    const file = this.#hasBackup ? this.backupFile : this.hasOwnLines && this.file
    return file !== false && managerOfHook(file) !== 'lefthook'
  }

  /** Whether something else has replaced our hook, while the one that we had moved aside is still there. */
  get isDisplaced(): boolean {
    return this.#hasBackup && this.#exists && !this.block
  }

  /** Whether lefthook has moved our hook aside, so that git no longer runs it. */
  get isRenamed(): boolean {
    return this.file === this.#gitFile + OLD
  }

  /** False where lefthook could not move our hook aside again, as one of the user's needs that name. */
  get canInstall(): boolean {
    if (this.isRenamed) return !this.#hasBackup && !this.hasOwnLines
    return this.#manager !== 'lefthook' || !exists(this.#gitFile + OLD)
  }

  /** `made` is what to record if the file is new. */
  install(boards: readonly CheckedBoard[], made: Settings['made']): SetupChange[] {
    return [...this.#cleanUp, ...this.#install(boards, made)]
  }

  uninstall(): SetupChange[] {
    return [...this.#cleanUp, ...this.#uninstall()]
  }

  #install(boards: readonly CheckedBoard[], made: Settings['made']): SetupChange[] {
    const content = this.#content
    const render = (block: HookBlock, hasBackup = this.#hasBackup): Buffer =>
      writeBlock(block, scriptOf(this.dir, this.name, boards, hasBackup))
    const create = (file: string, hasBackup: boolean): SetupChange =>
      write(file, undefined, render({ settings: { boards, made }, above: SHEBANG, below: NOTHING }, hasBackup), 0o755)

    if (this.isRenamed && this.canInstall)
      return [remove(this.file), move(this.#gitFile, this.backupFile), create(this.#gitFile, true)]
    if (content && this.block) {
      // git may have checked the file out with CRLF, which no shell reads.
      const isConverted = content.includes(`${CLOSING}\r\n`)
      const [above, below] = isConverted
        ? [withLf(this.block.above), withLf(this.block.below)]
        : [this.block.above, this.block.below]
      const block = { above, below, settings: { ...this.block.settings, boards } }
      const mode = this.dir.manager === 'plain' ? this.#mode | 0o100 : this.#mode
      // The next `pre-commit install` would have its hook and ours call each other.
      if (this.#runsPreCommit())
        return [write(this.file + LEGACY, undefined, render(block, false), mode), move(this.backupFile, this.file)]
      const after = render(block)
      const isCurrent = after.equals(content) && (mode === this.#mode || process.platform === 'win32')
      return isCurrent ? [] : [write(this.file, content, after, mode)]
    }
    if (this.isDisplaced) throw this.#bothInUse('install')
    if (content && this.dir.manager === 'husky') {
      const at = content.toString('latin1', 0, 2) === '#!' ? content.indexOf('\n') + 1 : 0
      const [above, below] = [content.subarray(0, at), content.subarray(at)]
      return [write(this.file, content, render({ settings: { boards, made: 'block' }, above, below }), this.#mode)]
    }
    const backUp = this.#exists ? [move(this.file, this.backupFile)] : []
    return [...backUp, create(this.file, this.#hasBackup || this.#exists)]
  }

  #uninstall(): SetupChange[] {
    const restore = this.#hasBackup ? [move(this.backupFile, this.file)] : []
    if (!this.block) return this.#exists ? [] : restore
    if (!this.hasOwnLines) return [remove(this.file), ...restore]
    if (this.#hasBackup) throw this.#bothInUse('uninstall')
    return [write(this.file, this.#content, Buffer.concat([this.block.above, this.block.below]), this.#mode)]
  }

  #runsPreCommit(): boolean {
    const isFree = this.dir.manager === 'plain' && this.file === this.#gitFile && !exists(this.file + LEGACY)
    return isFree && managerOfHook(this.backupFile) === 'pre-commit'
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

function withLf(lines: Buffer): Buffer {
  return Buffer.from(lines.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
}

function exists(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined
}

function contentOf(file: string): Buffer | undefined {
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined
}

function blockIn(content: Buffer | undefined, file: string): HookBlock | undefined {
  return content && readBlock(content, file)
}
