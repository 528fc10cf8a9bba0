import type { HookPlan } from '../io/hooks/hook-plan.js'
import { type InstallOptions, planInstall } from '../io/hooks/install.js'
import { RunningHook } from '../io/hooks/running.js'
import { planUninstall } from '../io/hooks/uninstall.js'
import { realPath } from '../io/paths.js'
import { requireRoot, rootAt } from '../io/root.js'
import { performAll } from '../io/setup-change.js'

/** A dry run may name a task root that is yet to be created. */
export async function installHooks(
  root: string | undefined,
  options: InstallOptions,
  dryRun: boolean,
): Promise<HookPlan> {
  const isPlanned = dryRun && root !== undefined && !rootAt(root)
  const plan = await planInstall(isPlanned ? realPath(root) : requireRoot(root), options)
  if (!dryRun) await performAll(plan.changes)
  return plan
}

/** For the board at `root`, which need not exist any more, or else for all of them. */
export async function uninstallHooks(root: string | undefined, dryRun: boolean): Promise<HookPlan> {
  const plan = await planUninstall(root)
  if (!dryRun) await performAll(plan.changes)
  return plan
}

/** For a process that a git hook has started, with the roots that the hook has named. */
export function runningHook(roots: readonly string[]): RunningHook {
  return new RunningHook(roots)
}
