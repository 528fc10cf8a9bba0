// When a folder's last card moves, git takes the folder for renamed. In a merge it then moves the cards that the other
// side has put there, and can drop one with no conflict. A file that stays prevents that.

import { existsSync } from 'node:fs'
import { join as joinNative } from 'node:path'
import { isCardPath } from '../../board/places.js'
import { Document } from '../../card/document.js'
import { ARCHIVE } from '../../card/format.js'
import { Draft } from '../../snapshot/draft.js'
import { pathsOf, type Step } from '../../snapshot/edits.js'
import { groupBy } from '../../text/collect.js'
import { folderOf, isWithin, join } from '../../text/paths.js'
import { diskSnapshot } from '../disk.js'
import { checkoutOf } from '../paths.js'
import { type SetupChange, write } from '../setup-change.js'

export const GITKEEP = '.gitkeep'

/** For set-up. The folders are from the task root. */
export function addGitkeeps(root: string, folders: readonly string[]): SetupChange[] {
  return folders
    .filter((folder) => ![GITKEEP, 'README.md'].some((name) => existsSync(joinNative(root, folder, name))))
    .map((folder) => write(joinNative(root, folder, GITKEEP), undefined, Buffer.alloc(0), 0o644))
}

/** The steps, after one for each folder that they leave without a card and that has no such file. */
export function withGitkeeps(root: string, steps: readonly Step[]): readonly Step[] {
  const leaving = steps.flatMap((step) =>
    step.kind === 'move' ? step.from : step.kind === 'write' && !step.after ? step.path : [],
  )
  const isKept = (folder: string): boolean => existsSync(joinNative(root, folder, GITKEEP))
  const left = [...groupBy(leaving.filter(isCardPath), folderOf)].filter(([folder]) => !isKept(folder))
  if (left.length === 0 || !checkoutOf(root)) return steps
  const disk = diskSnapshot(root)
  const arriving = steps.flatMap((step) =>
    step.kind === 'move' ? step.to : step.kind === 'write' && !step.before ? step.path : [],
  )
  const gitkeeps = left.flatMap(([folder, paths]): Step | [] => {
    const gone = new Set(paths)
    const present = Array.from(disk.list(folder).keys(), (name) => join(folder, name))
    const stays = (path: string): boolean => folderOf(path) === folder && isCardPath(path) && !gone.has(path)
    const path = join(folder, GITKEEP)
    const isEmptied = present.length > 0 && ![...present, ...arriving].some(stays) && !arriving.includes(path)
    // The other side can move a card into a collection only from its archive.
    const hasSource = isWithin(folder, ARCHIVE) || disk.list(join(ARCHIVE, folder)).size > 0
    return isEmptied && hasSource ? { kind: 'write', path, after: Document.fromText('') } : []
  })
  return gitkeeps.length > 0 ? [...gitkeeps, ...steps] : steps
}

/** The steps to add after an undo, which also removes the folders that its run made. Call it before the undo. */
export function gitkeepsAfter(root: string, steps: readonly Step[]): readonly Step[] {
  const paths = withGitkeeps(root, steps).flatMap((step) => (steps.includes(step) ? [] : pathsOf(step)))
  if (paths.length === 0) return []
  const undone = new Draft(diskSnapshot(root))
  for (const step of steps) undone.take(step)
  return new Draft(undone).apply(paths.map((path) => ({ kind: 'write', path, text: '' }))).steps
}
