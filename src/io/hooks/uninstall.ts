import { lstatSync, readlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isFolder, realPath } from '../paths.js'
import { type Change, remove } from './change.js'
import { dropCopy } from './copy.js'
import { hooksOf } from './hook.js'
import { stopHusky } from './husky.js'
import { boardsAt, type HookPlan } from './plan.js'
import { type Layout, layoutOf, namesIn, type Site } from './site.js'

/** Stops guarding the board that `named` gives, which need not exist any more, or else all of them. */
export async function planUninstall(named: string | undefined): Promise<HookPlan> {
  const from = realPath(named ?? '.')
  const layout = await layoutOf(from)
  const stays = ({ root }: { root: string }): boolean =>
    named !== undefined && ![from, join(from, 'tasks')].includes(join(layout.top, root))

  // core.hooksPath may have changed since the install.
  const candidates = [layout.standard, layout.husky, layout.active]
  const sites = [...new Map(candidates.map((site) => [site.folder, site])).values()].filter(
    (site) => isFolder(site.folder) && !site.isShared,
  )
  const changes = sites.flatMap((site) => {
    const before = boardsAt([site])
    const after = before.filter(stays)
    if (after.length === 0) return clear(layout, site)
    return after.length === before.length ? [] : hooksOf(site).flatMap((hook) => hook.install(after, 'file'))
  })
  const boards = boardsAt(sites).filter(stays)
  return {
    site: layout.active,
    boards,
    changes: boards.length > 0 ? changes : [...changes, ...dropCopy(layout.gitFolder)],
    stranded: sites.flatMap(hooksOf).flatMap((hook) => (hook.isDisplaced ? hook.keptFile : [])),
  }
}

/** Takes our blocks out of a site, and then the folders that were only there for them. */
export function clear(layout: Layout, site: Site): Change[] {
  const hooks = hooksOf(site)
  const changes = hooks.flatMap((hook) => hook.uninstall())

  const restored = changes.map((change) => change.from)
  const isSpent = (name: string): boolean => restored.includes(join(site.keptFolder, name)) || isOurLink(site, name)
  if (isFolder(site.keptFolder) && namesIn(site.keptFolder).every(isSpent)) changes.push(remove(site.keptFolder))

  const generated = site.manager === 'husky' ? ['_'] : []
  const gone = [...generated, ...hooks.flatMap((hook) => (hook.hasOwnLines ? [] : hook.name))]
  const isOurFolder = hooks.some((hook) => hook.block?.settings.made === 'folder') && !restored.some(Boolean)
  if (isOurFolder && namesIn(site.folder).every((name) => gone.includes(name))) {
    if (site.manager === 'husky' && site === layout.active) changes.push(stopHusky(layout))
    changes.push(remove(site.folder))
  }
  return changes
}

/** Whether it is one of the links that give a kept hook its neighbours. */
function isOurLink({ folder, keptFolder }: Site, name: string): boolean {
  const link = join(keptFolder, name)
  return lstatSync(link).isSymbolicLink() && resolve(keptFolder, readlinkSync(link)) === join(folder, name)
}
