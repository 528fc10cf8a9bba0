import { performAll } from '../io/hooks/change.js'
import { type InstallOptions, planInstall } from '../io/hooks/install.js'
import type { HookPlan } from '../io/hooks/plan.js'
import { planUninstall } from '../io/hooks/uninstall.js'
import { requireRoot } from '../io/root.js'

export async function installHooks(
  root: string | undefined,
  options: InstallOptions,
  dryRun: boolean,
): Promise<HookPlan> {
  const plan = await planInstall(requireRoot(root), options)
  if (!dryRun) await performAll(plan.changes)
  return plan
}

/** For the board at `root`, which need not exist any more, or else for all of them. */
export async function uninstallHooks(root: string | undefined, dryRun: boolean): Promise<HookPlan> {
  const plan = await planUninstall(root)
  if (!dryRun) await performAll(plan.changes)
  return plan
}
