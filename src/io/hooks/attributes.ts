// Our lines in the `.gitattributes` of a board or a hooks folder. These are committed, so later releases must know them.

import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { remove, type SetupChange, write } from '../setup-change.js'

export const ATTRIBUTES = '.gitattributes'

/** Rules go last, where they override the file's own. */
export function addAttributes(folder: string, rules: readonly string[]): SetupChange[] {
  const file = new AttributesFile(folder)
  if (file.isForeign) throw new TaskLintError('refused', `${file.path} is not a regular file, so git does not read it`)
  const missing = rules.filter((rule) => !file.has(rule))
  return missing.length > 0 ? [file.adding(missing)] : []
}

export function removeAttributes(folder: string, rules: readonly string[]): SetupChange[] {
  const file = new AttributesFile(folder)
  return rules.some((rule) => file.has(rule)) ? [file.removing(rules)] : []
}

/** Its other bytes stay as they are, its line endings and a missing last one too. */
class AttributesFile {
  readonly path: string
  readonly isForeign: boolean
  readonly #content: Buffer | undefined
  readonly #mode: number
  readonly #ending: string
  readonly #isUnterminated: boolean
  /** Each with its ending. */
  readonly #lines: readonly string[]

  constructor(folder: string) {
    this.path = join(folder, ATTRIBUTES)
    const stats = lstatSync(this.path, { throwIfNoEntry: false })
    this.isForeign = stats?.isFile() === false
    this.#content = stats?.isFile() ? readFileSync(this.path) : undefined
    this.#mode = (stats?.mode ?? 0o644) & 0o7777
    const text = this.#content?.toString('latin1') ?? ''
    this.#ending = text.includes('\r\n') ? '\r\n' : '\n'
    this.#isUnterminated = /[^\n]$/.test(text)
    this.#lines = (this.#isUnterminated ? text + this.#ending : text).match(/[^\n]*\n/g) ?? []
  }

  has(rule: string): boolean {
    return this.#lines.some((line) => line.trim() === rule)
  }

  adding(rules: readonly string[]): SetupChange {
    return this.#holding([...this.#lines, ...rules.map((rule) => rule + this.#ending)])
  }

  removing(rules: readonly string[]): SetupChange {
    return this.#holding(this.#lines.filter((line) => !rules.includes(line.trim())))
  }

  #holding(lines: readonly string[]): SetupChange {
    if (lines.length === 0) return remove(this.path)
    const text = this.#isUnterminated ? lines.join('').replace(/\r?\n$/, '') : lines.join('')
    return write(this.path, this.#content, Buffer.from(text, 'latin1'), this.#mode)
  }
}
