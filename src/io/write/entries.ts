// Single entries of the file system: what is there, who owns it, and flushing it to disk.

import { type BigIntStats, closeSync, fsyncSync, lchownSync, lstatSync, openSync, readdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { isGitTimeout } from '../git/run.js'
import { codeOf } from '../system-errors.js'

const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG']

export function entryAt(path: string): BigIntStats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false, bigint: true })
  } catch (error) {
    if (NOT_THERE.includes(codeOf(error))) return undefined
    throw error
  }
}

export function namesIn(folder: string): string[] {
  return entryAt(folder)?.isDirectory() ? readdirSync(folder) : []
}

/** For work whose failure must not change the outcome of a write. */
export function bestEffort<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    // To go on would wait as long again at each call, and then give a result with a part missing.
    if (isGitTimeout(error)) throw error
    return undefined
  }
}

/** What root creates belongs to the owner of `model`, who could otherwise not write to their own board. */
export function adopt(path: string, model = dirname(path)): void {
  if (process.getuid?.() !== 0) return
  // A network share or a user namespace may refuse.
  bestEffort(() => {
    const [wanted, actual] = [statSync(model), lstatSync(path)]
    if (wanted.uid !== actual.uid || wanted.gid !== actual.gid) lchownSync(path, wanted.uid, wanted.gid)
  })
}

/** Windows flushes only what is open for writing, and no system opens a folder that way. */
export function flush(path: string, kind: 'file' | 'folder'): void {
  const descriptor = openSync(path, kind === 'file' ? 'r+' : 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}
