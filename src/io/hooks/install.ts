import { isFolder, pathInside } from '../paths.js'
import type { GuardedBoard } from './block.js'
import { keepCopy, type Program } from './copy.js'
import { hooksOf } from './hook.js'
import { startHusky } from './husky.js'
import { boardsAt, type HookPlan } from './plan.js'
import { type Layout, layoutOf, programsIn, type Site } from './site.js'
import { clear } from './uninstall.js'

export interface InstallOptions {
  readonly husky: boolean
  readonly warn: boolean
  readonly program: Program
}

/** Guards the board at `root`, and goes on guarding the repository's other boards as before. */
export async function planInstall(root: string, { husky, warn, program }: InstallOptions): Promise<HookPlan> {
  const layout = await layoutOf(root)
  const site = chooseSite(layout, husky)
  if (site.isShared) {
    throw new Error(
      `the hooks in ${site.folder} may be shared with other repositories, so they are left alone; ` +
        'call "ouro-task-lint --staged" from them, or give this repository a core.hooksPath of its own',
    )
  }
  // Once husky runs, git no longer looks where the hooks were.
  const abandoned = site === layout.active || layout.active.isShared ? [] : [layout.active]
  const board: GuardedBoard = { root: pathInside(layout.top, root) || '.', warn }
  const boards = boardsAt([site, ...abandoned], [board])
  const made = isFolder(site.folder) ? 'file' : 'folder'
  const changes = [
    ...(site.manager === 'husky' ? await startHusky(layout) : []),
    ...keepCopy(layout.gitFolder, program),
    ...hooksOf(site).flatMap((hook) => hook.install(boards, made)),
    ...abandoned.flatMap((old) => clear(layout, old)),
  ]
  return { site, boards, changes, stranded: [] }
}

function chooseSite(layout: Layout, wantsHusky: boolean): Site {
  const { active, husky } = layout
  if (active === husky || !(wantsHusky || isFolder(husky.folder))) return active
  const loss = layout.hasHooksPath ? `the hooks in ${active.folder}` : ownHooksAt(active)[0]
  if (loss && wantsHusky) throw new Error(`husky would turn off ${loss}; install without --husky to keep both`)
  return loss ? active : husky
}

function ownHooksAt(site: Site): string[] {
  const ours = hooksOf(site).flatMap((hook) => (hook.hasOwnLines ? [] : hook.file))
  return [...programsIn(site.keptFolder), ...programsIn(site.folder)].filter((file) => !ours.includes(file))
}
