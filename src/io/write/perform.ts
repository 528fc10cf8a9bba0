// One step on the real disk. The agent writes at any time and takes no lock, so each checks just before it acts.

import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  unlinkSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import type { Document } from '../../card/document.js'
import { pathsOf, Refusal, type Step } from '../../snapshot/edits.js'
import { readDocument } from '../disk.js'
import { codeOf, failure } from '../errors.js'
import type { StateDir } from './state-dir.js'

/** What `link` answers on a disk without hard links, such as exFAT or a sync tool's mount. */
const NO_HARD_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK']

export function perform(state: StateDir, step: Step): void {
  try {
    if (step.kind === 'write') write(state, step)
    else if (step.kind === 'move') {
      if (step.holds) expectContent(state, step.from, step.holds)
      moveWithoutOverwriting(locate(state, step.from), locate(state, step.to))
    } else if (step.kind === 'make-folder') mkdirSync(locate(state, step.path))
    else rmdirSync(locate(state, step.path))
  } catch (error) {
    if (error instanceof Refusal) throw error
    throw failure(`write ${pathsOf(step).at(-1)}`, error)
  }
}

/** A move that was cut off between its two calls has left one file under both names. */
export function takeBackHalfMove(state: StateDir, step: Step | undefined): void {
  if (step?.kind !== 'move') return
  const [from, to] = pathsOf(step).map((path) =>
    lstatSync(join(state.root, path), { throwIfNoEntry: false, bigint: true }),
  )
  if (from?.isFile() && from.nlink > 1 && from.ino === to?.ino) unlinkSync(locate(state, step.to))
}

function locate({ root }: StateDir, path: string): string {
  const file = join(root, path)
  if (path.split(/[\\/]/).includes('..') || realpathSync.native(dirname(file)) !== dirname(file)) {
    throw new Refusal(`${path} lies behind a symbolic link, or outside the task root`)
  }
  return file
}

function expectContent({ root }: StateDir, path: string, expected: Document): void {
  if (!expected.equals(readDocument(join(root, path)))) throw new Refusal(`${path} has changed since it was read`)
}

function write(state: StateDir, { path, before, after }: Extract<Step, { kind: 'write' }>): void {
  const file = locate(state, path)
  const staged = after && state.stage(after.bytes)
  const original = lstatSync(file, { throwIfNoEntry: false })
  if (staged && original) {
    if (process.getuid?.() === 0) chownSync(staged, original.uid, original.gid)
    chmodSync(staged, original.mode)
  }
  if (before) expectContent(state, path, before)
  if (!staged) unlinkSync(file)
  else if (before) renameSync(staged, file)
  else moveWithoutOverwriting(staged, file)
}

/** `rename` replaces a file without a word; `link` fails instead. */
function moveWithoutOverwriting(from: string, to: string): void {
  if (lstatSync(from).isFile() && tryLink(from, to)) unlinkSync(from)
  else if (lstatSync(to, { throwIfNoEntry: false })) throw new Error('file already exists')
  else renameSync(from, to)
}

function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to)
    return true
  } catch (error) {
    if (NO_HARD_LINKS.includes(codeOf(error))) return false
    throw error
  }
}
