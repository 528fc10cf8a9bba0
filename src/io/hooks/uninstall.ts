import { lstatSync, readlinkSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { isFolder, realPath } from '../paths.js'
import { remove, type SetupChange } from '../setup-change.js'
import { ATTRIBUTES, removeAttributes } from './attributes.js'
import type { CheckedBoard } from './block.js'
import { dropCopy } from './copy.js'
import { removeDriver } from './driver.js'
import { hooksOf } from './hook.js'
import { boardsAt, type HookPlan } from './hook-plan.js'
import { type HooksDir, KEEP_LF, type Layout, layoutOf, namesIn } from './hooks-dir.js'
import { stopHusky } from './husky.js'
import { dropLocalConfigs } from './lefthook.js'
import { optOut } from './unguarded.js'

/** Stops checking and merging the board that `named` gives, which need not exist any more, or else all of them. */
export async function planUninstall(named: string | undefined): Promise<HookPlan> {
  const from = realPath(named ?? '.')
  const layout = await layoutOf(from)
  const rootStays = (root: string): boolean => named !== undefined && ![from, join(from, 'tasks')].includes(root)
  const rootOf = (board: CheckedBoard): string => join(layout.top, board.root)
  const stays = (board: CheckedBoard): boolean => rootStays(rootOf(board))

  // core.hooksPath may have changed since the install.
  const candidates = [layout.standard, layout.husky, layout.active]
  const dirs = [...new Map(candidates.map((dir) => [dir.folder, dir])).values()].filter(
    (dir) => isFolder(dir.folder) && !dir.isShared,
  )
  const changes = dirs.flatMap((dir) => {
    const before = boardsAt([dir])
    const after = before.filter(stays)
    if (after.length === 0) return clear(layout, dir)
    return after.length === before.length ? [] : hooksOf(dir).flatMap((hook) => hook.install(after, 'file'))
  })
  const boards = boardsAt(dirs).filter(stays)
  if (boards.length === 0) changes.push(...(await dropLocalConfigs(layout)))
  const driver = removeDriver(layout, boardsAt(dirs).map(rootOf), rootStays)
  changes.push(...driver.changes, ...(driver.isStillUsed ? [] : [...dropCopy(layout.gitFolder), ...optOut(layout)]))
  return {
    dir: layout.active,
    boards,
    changes,
    toCommit: [],
    stranded: dirs.flatMap(hooksOf).flatMap((hook) => (hook.isDisplaced ? hook.backupFile : [])),
  }
}

/** Takes our blocks out of a folder's hooks, and then the folders that were only there for them. */
export function clear(layout: Layout, dir: HooksDir): SetupChange[] {
  const hooks = hooksOf(dir)
  const changes = hooks.flatMap((hook) => hook.uninstall())

  const restored = changes.map((change) => change.from)
  const taken = changes.map((change) => change.from ?? change.path)
  const isUnneeded = (name: string): boolean => taken.includes(join(dir.backupDir, name)) || isOurLink(dir, name)
  if (isFolder(dir.backupDir) && namesIn(dir.backupDir).every(isUnneeded)) changes.push(remove(dir.backupDir))

  const attributes = removeAttributes(dir.folder, KEEP_LF)
  changes.push(...attributes)

  const generated = [
    ...(dir.manager === 'husky' ? ['_'] : []),
    ...(attributes[0]?.action === 'remove' ? [ATTRIBUTES] : []),
  ]
  const gone = [...generated, ...hooks.flatMap((hook) => (hook.hasOwnLines ? [] : basename(hook.file)))]
  const isOurFolder = hooks.some((hook) => hook.block?.settings.made === 'folder') && !restored.some(Boolean)
  if (isOurFolder && namesIn(dir.folder).every((name) => gone.includes(name))) {
    if (dir.manager === 'husky' && dir === layout.active) changes.push(stopHusky(layout))
    changes.push(remove(dir.folder))
  }
  return changes
}

/** Whether it is one of the links that give a moved hook its neighbors. */
function isOurLink({ folder, backupDir }: HooksDir, name: string): boolean {
  const link = join(backupDir, name)
  return lstatSync(link).isSymbolicLink() && resolve(backupDir, readlinkSync(link)) === join(folder, name)
}
