// What `install` and `uninstall` do, as data, so that a dry run shows the very same plan. Paths are absolute.

import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { failure } from './system-errors.js'

export interface SetupChange {
  readonly action: 'create' | 'edit' | 'remove' | 'move' | 'start-husky' | 'stop-husky'
  readonly path: string
  /** Where a move starts. */
  readonly from?: string
  /** What happens in the file, where its action says too little. */
  readonly summary?: string
  /** A hook's content on both sides. */
  readonly content?: { readonly before: Buffer | undefined; readonly after: Buffer }
  perform(): void | Promise<void>
}

export function write(path: string, before: Buffer | undefined, after: Buffer, mode: number): SetupChange {
  const perform = (): void => replaceFile(path, after, mode)
  return { action: before ? 'edit' : 'create', path, content: { before, after }, perform }
}

export function move(from: string, path: string): SetupChange {
  const perform = (): void => {
    mkdirSync(dirname(path), { recursive: true })
    renameSync(from, path)
  }
  return { action: 'move', path, from, perform }
}

export function remove(path: string): SetupChange {
  return { action: 'remove', path, perform: () => rmSync(path, { recursive: true, force: true }) }
}

/** A commit may start at any moment, and must never find half a file. */
export function replaceFile(path: string, content: Buffer, mode: number): void {
  const staged = `${path}.${process.pid}.tmp`
  mkdirSync(dirname(path), { recursive: true })
  try {
    writeFileSync(staged, content)
    chmodSync(staged, mode)
    renameSync(staged, path)
  } finally {
    rmSync(staged, { force: true })
  }
}

export async function performAll(changes: readonly SetupChange[]): Promise<void> {
  for (const change of changes) {
    try {
      await change.perform()
    } catch (error) {
      throw failure(`write ${change.path}`, error)
    }
  }
}
