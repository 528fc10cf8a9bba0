// What git said last time. It is kept in a git directory, so it is in no checkout and goes with its worktree.

import { lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { adopt, bestEffort } from '../write/entries.js'
import { StateDir } from '../write/state-dir.js'

/** Raise it when an entry's shape or meaning changes. */
const FORMAT = 3
/** A file that changed this recently could change again within one tick of the file system's clock. */
const SETTLED_MS = { fine: 100, coarse: 3000 }
const NO_THROW = { throwIfNoEntry: false } as const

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

/** `watched` has the files and folders below one folder of which one changes if the value does. */
export interface Watched<Value> {
  readonly value: Value
  /** None if the value must not be kept. */
  readonly watched: readonly string[] | undefined
}

/** What `read` gave, for as long as nothing that it watches has changed. */
export function whileUnchanged<Value>(
  cache: CacheFile<Watched<Value> & { readonly stamp: number }>,
  key: string,
  folder: string,
  read: () => Watched<Value>,
): Value {
  const known = cache.read(key)
  if (known?.watched && known.stamp === stampOf(folder, known.watched).stamp) return known.value
  const started = Date.now()
  const { value, watched } = read()
  if (!watched) return value
  const { stamp, latest } = stampOf(folder, watched)
  if (latest < started - SETTLED_MS[latest % 10 === 0 ? 'coarse' : 'fine']) cache.write(key, { value, watched, stamp })
  return value
}

/** No program can put a change time back. */
export function stampOf(folder: string, paths: readonly string[]): { stamp: number; latest: number } {
  let stamp = 0
  let latest = 0
  try {
    for (const path of paths) {
      const stats = lstatSync(`${folder}/${path}`, NO_THROW)
      if (!stats) continue
      // Without their high digits the times add up exactly enough to show one microsecond.
      stamp += (stats.ctimeMs % 1e6) + (stats.mtimeMs % 1e6) + stats.size + (stats.ino % 1e6)
      if (stats.ctimeMs > latest) latest = stats.ctimeMs
    }
    return { stamp, latest }
  } catch {
    return { stamp: Number.NaN, latest: Infinity }
  }
}
