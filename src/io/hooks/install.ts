import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { unique } from '../../text/collect.js'
import { isFolder, pathInside } from '../paths.js'
import type { SetupChange } from '../setup-change.js'
import { addAttributes } from './attributes.js'
import type { CheckedBoard } from './block.js'
import { keepCopy, type Program } from './copy.js'
import { addDriver } from './driver.js'
import { hooksOf } from './hook.js'
import { boardsAt, filesToCommit, type HookPlan } from './hook-plan.js'
import { type HooksDir, KEEP_LF, type Layout, layoutOf, programsIn } from './hooks-dir.js'
import { startHusky } from './husky.js'
import { dropLocalConfigs, hooksForLefthook, keepLocalConfig } from './lefthook.js'
import { findManager } from './managers.js'
import { optIn } from './unguarded.js'
import { clear } from './uninstall.js'

export interface InstallOptions {
  readonly husky: boolean
  readonly warn: boolean
  readonly program: Program
}

/** Adds the board at `root`, which need not exist yet, to those that the hooks check and the merge driver merges. */
export async function planInstall(root: string, options: InstallOptions): Promise<HookPlan> {
  const layout = await layoutOf(root)
  const dir = chooseDir(layout, options.husky)
  if (dir.isShared) {
    throw new TaskLintError(
      'refused',
      `the hooks in ${dir.folder} may be shared with other repositories, so they are left alone; ` +
        'call "ouro-task-lint --staged" from them, or give this repository a core.hooksPath of its own; ' +
        '"ouro-task-lint init" sets up the merge driver all the same',
    )
  }
  const hooks = await planHooks(layout, dir, root, options.warn)
  // An earlier release may have installed the hooks for other boards too.
  const hooked = hooks.boards.map((board) => join(layout.top, board.root)).filter(isFolder)
  const changes = [
    ...(dir.manager === 'husky' ? await startHusky(layout) : []),
    ...keepCopy(layout.gitFolder, options.program),
    ...hooks.changes,
    ...addDriver(layout, unique([root, ...hooked])),
    ...optIn(layout),
  ]
  return { ...hooks, changes, toCommit: filesToCommit(layout, changes), stranded: [] }
}

/** For a repository whose hooks cannot be installed. */
export async function planDriverAlone(root: string, { program }: InstallOptions): Promise<SetupChange[]> {
  const layout = await layoutOf(root)
  return [...keepCopy(layout.gitFolder, program), ...addDriver(layout, [root])]
}

async function planHooks(
  layout: Layout,
  dir: HooksDir,
  root: string,
  warn: boolean,
): Promise<Omit<HookPlan, 'toCommit' | 'stranded'>> {
  const otherManager = dir.manager === 'plain' ? findManager(layout.top, dir, warn) : undefined
  const hooks = hooksOf(dir)
  const viaLefthook = otherManager?.name === 'lefthook' ? hooksForLefthook(layout.top, hooks) : []
  const canRun = hooks.every((hook) => hook.canInstall || (hook.isRenamed && viaLefthook.includes(hook)))
  if (otherManager && (otherManager.runsLinter || !canRun)) {
    const changes = [...clear(layout, dir), ...(await dropLocalConfigs(layout))]
    return { dir, boards: [], changes, otherManager }
  }
  // Once husky runs, git no longer looks where the hooks were.
  const abandoned = dir === layout.active || layout.active.isShared ? [] : [layout.active]
  const board: CheckedBoard = { root: pathInside(layout.top, root) || '.', warn }
  const boards = boardsAt([dir, ...abandoned], [board])
  const made = isFolder(dir.folder) ? 'file' : 'folder'
  const changes = [
    ...hooks.flatMap((hook) => hook.install(boards, made)),
    ...(dir.isInTree ? addAttributes(dir.folder, KEEP_LF) : []),
    ...keepLocalConfig(layout, viaLefthook),
    ...abandoned.flatMap((old) => clear(layout, old)),
  ]
  return { dir, boards, changes, otherManager, survivesLefthook: viaLefthook.length === hooks.length }
}

function chooseDir(layout: Layout, wantsHusky: boolean): HooksDir {
  const { active, husky } = layout
  if (active === husky || !(wantsHusky || isFolder(husky.folder))) return active
  const loss = layout.hasHooksPath ? `the hooks in ${active.folder}` : ownHooksAt(active)[0]
  if (loss && wantsHusky)
    throw new TaskLintError('refused', `husky would turn off ${loss}; install without --husky to keep both`)
  return loss ? active : husky
}

function ownHooksAt(dir: HooksDir): string[] {
  const ours = hooksOf(dir).flatMap((hook) => (hook.hasOwnLines ? [] : hook.file))
  return [...programsIn(dir.backupDir), ...programsIn(dir.folder)].filter((file) => !ours.includes(file))
}
