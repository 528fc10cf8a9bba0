import { dirname } from 'node:path'
import { patchOf } from '../fix/diff.lazy.js'
import { performAll, type SetupChange } from '../io/hooks/change.js'
import { planInstall } from '../io/hooks/install.js'
import type { HookPlan } from '../io/hooks/plan.js'
import { planUninstall } from '../io/hooks/uninstall.js'
import { relativePath } from '../io/paths.js'
import { requireRoot } from '../io/root.js'
import { printableText } from '../report/output.js'
import { printable, printableLines } from '../text/printable.js'
import type { ExitCode, Flags } from './flags.js'
import { ownScript } from './invocation.js'
import { printJson } from './session.js'

export async function installCommand(flags: Flags): Promise<ExitCode> {
  const program = { folder: dirname(ownScript()), node: process.execPath }
  const options = { husky: flags.husky === true, warn: flags.warn === true, program }
  return carryOut(await planInstall(requireRoot(flags.root), options), flags)
}

export async function uninstallCommand(flags: Flags): Promise<ExitCode> {
  return carryOut(await planUninstall(flags.root), flags)
}

async function carryOut(plan: HookPlan, flags: Flags): Promise<ExitCode> {
  const dryRun = flags.dryRun === true
  if (!dryRun) await performAll(plan.changes)
  if (flags.format === 'json') printJson(planJson(plan, dryRun))
  else process.stdout.write((dryRun ? printableLines(diffOf(plan)) : '') + planText(plan, dryRun))
  return 0
}

function shown(path: string): string {
  return relativePath(process.cwd(), path) || '.'
}

function planJson(plan: HookPlan, dryRun: boolean): object {
  return {
    dryRun,
    manager: plan.dir.manager,
    folder: shown(plan.dir.folder),
    boards: plan.boards,
    changes: plan.changes.map(({ action, path, from }) => ({ action, path: shown(path), from: from && shown(from) })),
    stranded: plan.stranded.map(shown),
    diff: dryRun ? diffOf(plan) : undefined,
  }
}

function planText({ boards, changes, stranded }: HookPlan, dryRun: boolean): string {
  const is = dryRun ? 'would be' : 'is'
  return printableText([
    ...changes.map((change) => `${dryRun ? 'would ' : ''}${changeText(change)}`),
    changes.length === 0 && 'nothing to change',
    ...stranded.map((path) => `left ${shown(path)}: another hook has taken its place`),
    ...boards.map(
      ({ root, warn }) =>
        `${root}: a commit that breaks this board ${is} ${warn ? 'reported, not blocked' : 'blocked'}`,
    ),
    boards.length === 0 && `no board ${is} checked at commit time`,
  ])
}

function changeText({ action, path, from }: SetupChange): string {
  if (action === 'start-husky') return `run husky, which sets core.hooksPath to ${shown(path)}`
  if (action === 'stop-husky') return 'unset core.hooksPath'
  return `${action} ${from ? `${shown(from)} -> ` : ''}${shown(path)}`
}

function diffOf({ changes }: HookPlan): string {
  const patches = changes.map(({ path, content }) => {
    if (!content) return ''
    const { before, after } = content
    const name = printable(shown(path))
    return patchOf(before ? `a/${name}` : '/dev/null', `b/${name}`, before?.toString() ?? '', after.toString(), 2)
  })
  return patches.join('')
}
