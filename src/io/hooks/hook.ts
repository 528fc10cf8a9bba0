import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Block, type GuardedBoard, readBlock, type Settings, writeBlock } from './block.js'
import { type Change, move, remove, write } from './change.js'
import { scriptOf } from './script.js'
import { HOOK_NAMES, type HookName, type Site } from './site.js'

const NOTHING = Buffer.alloc(0)
const SHEBANG = Buffer.from('#!/bin/sh\n')

export function hooksOf(site: Site): Hook[] {
  return HOOK_NAMES.map((name) => new Hook(site, name))
}

/** One hook's file as it is now, and the changes that put our block into it or take it out. */
export class Hook {
  readonly file: string
  readonly keptFile: string
  readonly block: Block | undefined
  readonly #exists: boolean
  readonly #hasKept: boolean
  /** None for a symbolic link, which is never written through. */
  readonly #content: Buffer | undefined
  readonly #mode: number

  constructor(
    readonly site: Site,
    readonly name: HookName,
  ) {
    this.file = join(site.folder, name)
    this.keptFile = join(site.keptFolder, name)
    const stats = lstatSync(this.file, { throwIfNoEntry: false })
    this.#exists = stats !== undefined
    this.#hasKept = lstatSync(this.keptFile, { throwIfNoEntry: false }) !== undefined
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
    return this.#hasKept && this.#exists && !this.block
  }

  /** `made` is what to record if the file is new. */
  install(boards: readonly GuardedBoard[], made: Settings['made']): Change[] {
    const content = this.#content
    const render = (block: Block, hasKept = this.#hasKept): Buffer =>
      writeBlock(block, scriptOf(this.site, this.name, boards, hasKept))

    if (content && this.block) {
      const after = render({ ...this.block, settings: { ...this.block.settings, boards } })
      const mode = this.site.manager === 'plain' ? this.#mode | 0o100 : this.#mode
      const isCurrent = after.equals(content) && (mode === this.#mode || process.platform === 'win32')
      return isCurrent ? [] : [write(this.file, content, after, mode)]
    }
    if (this.isDisplaced) throw this.#bothInUse('install')
    if (content && this.site.manager === 'husky') {
      const at = content.toString('latin1', 0, 2) === '#!' ? content.indexOf('\n') + 1 : 0
      const [above, below] = [content.subarray(0, at), content.subarray(at)]
      return [write(this.file, content, render({ settings: { boards, made: 'block' }, above, below }), this.#mode)]
    }
    const after = render({ settings: { boards, made }, above: SHEBANG, below: NOTHING }, this.#hasKept || this.#exists)
    return [...(this.#exists ? [move(this.file, this.keptFile)] : []), write(this.file, undefined, after, 0o755)]
  }

  uninstall(): Change[] {
    const restore = this.#hasKept ? [move(this.keptFile, this.file)] : []
    if (!this.block) return this.#exists ? [] : restore
    if (!this.hasOwnLines) return [remove(this.file), ...restore]
    if (this.#hasKept) throw this.#bothInUse('uninstall')
    return [write(this.file, this.#content, Buffer.concat([this.block.above, this.block.below]), this.#mode)]
  }

  #isBare({ above, below }: Block): boolean {
    return Buffer.concat([above, below]).toString().trim() === SHEBANG.toString().trim()
  }

  #bothInUse(command: string): Error {
    return new Error(
      `both ${this.file} and ${this.keptFile} hold code of yours; merge the second into the first, delete it, and ${command} again`,
    )
  }
}
