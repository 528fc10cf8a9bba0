import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { diskSnapshot } from '../../src/io/disk.js'
import { applyPlan } from '../../src/io/write/apply.js'
import { undoLastRun } from '../../src/io/write/undo.js'
import { Draft } from '../../src/snapshot/draft.js'

/** Writes a plan through the journal, and gives it back. */
export const applyOnDisk = (root, makePlan) => applyPlan(root, 'test', makePlan).sync().plan

export const undoOnDisk = (root) => undoLastRun(root).sync()

export const write = (path, text) => ({ kind: 'write', path, text })
export const move = (from, to) => ({ kind: 'move', from, to })

export const planOf = (root, edits) => ({ steps: new Draft(diskSnapshot(root)).apply(edits).steps })

export const applyEdits = (root, edits, onProgress?) =>
  applyPlan(root, 'test', () => planOf(root, edits), { onProgress }).sync()

export const systemError = (code) =>
  Object.assign(new Error(`${code}: injected fault, call`), { code, syscall: 'call' })

/** Runs `work` with `intercept(name, args, real)` in place of these synchronous functions of node:fs. */
export function withFs(names, intercept, work) {
  const originals = names.map((name) => [name, fs[`${name}Sync`]])
  // Node builds some of them from others, and `intercept` may use them too.
  let isInside = false
  for (const [name, real] of originals) {
    fs[`${name}Sync`] = (...args) => {
      if (isInside) return real(...args)
      isInside = true
      try {
        return intercept(name, args, real)
      } finally {
        isInside = false
      }
    }
  }
  syncBuiltinESMExports()
  try {
    return work()
  } finally {
    for (const [name, real] of originals) fs[`${name}Sync`] = real
    syncBuiltinESMExports()
  }
}
