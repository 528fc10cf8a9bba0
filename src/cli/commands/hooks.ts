import { dirname } from 'node:path'
import { installHooks, uninstallHooks } from '../../app/hooks.js'
import { openWorkspace } from '../../app/workspace.js'
import type { HookPlan } from '../../io/hooks/hook-plan.js'
import type { InstallOptions } from '../../io/hooks/install.js'
import { relativePath } from '../../io/paths.js'
import { hooksJson, hooksText } from '../../report/setup/hooks.js'
import { type ExitCode, type Flags, onlyRoot } from '../command.js'
import { ownScript } from '../invocation.js'
import { printJson } from '../stdio.js'

export interface HookFlags extends Flags {
  readonly husky?: true
  readonly warn?: true
}

export function installOptionsOf(flags: HookFlags): InstallOptions {
  const program = { folder: dirname(ownScript()), node: process.execPath }
  return { husky: flags.husky === true, warn: flags.warn === true, program }
}

export async function installHooksCommand(flags: HookFlags): Promise<ExitCode> {
  const { root } = openWorkspace({ root: onlyRoot(flags) })
  return print(await installHooks(root, installOptionsOf(flags), flags.dryRun === true), flags)
}

export async function uninstallHooksCommand(flags: Flags): Promise<ExitCode> {
  return print(await uninstallHooks(onlyRoot(flags), flags.dryRun === true), flags)
}

export function fromCurrentFolder(path: string): string {
  return relativePath(process.cwd(), path) || '.'
}

function print(plan: HookPlan, flags: Flags): ExitCode {
  const dryRun = flags.dryRun === true
  if (flags.format === 'json') printJson(hooksJson(plan, dryRun, fromCurrentFolder))
  else process.stdout.write(hooksText(plan, dryRun, fromCurrentFolder))
  return 0
}
