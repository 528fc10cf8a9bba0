// What `install` and `uninstall` did, or would do.

import type { HookPlan } from '../../io/hooks/hook-plan.js'
import type { HookManager } from '../../io/hooks/managers.js'
import { printableLines } from '../../text/printable.js'
import { printableText } from '../output.js'
import { changeLines, changesDiff, changesJson, type SetupChangeJson, type ShowPath } from './changes.js'

export interface HooksJson {
  readonly dryRun: boolean
  readonly manager: HookPlan['dir']['manager']
  /** Where the hooks are. */
  readonly folder: string
  readonly boards: HookPlan['boards']
  readonly changes: SetupChangeJson[]
  /** The user's own hooks that could not be put back. */
  readonly stranded: string[]
  readonly otherManager?: HookManager | undefined
  /** On a dry run. */
  readonly diff?: string | undefined
}

export function hooksJson(plan: HookPlan, dryRun: boolean, shown: ShowPath): HooksJson {
  return {
    dryRun,
    manager: plan.dir.manager,
    folder: shown(plan.dir.folder),
    boards: plan.boards,
    changes: changesJson(plan.changes, shown),
    stranded: plan.stranded.map(shown),
    otherManager: plan.otherManager && { ...plan.otherManager, config: shown(plan.otherManager.config) },
    diff: dryRun ? changesDiff(plan.changes, shown) : undefined,
  }
}

/** `followsChanges` says that the same reply has listed other changes above. */
export function hooksText(plan: HookPlan, dryRun: boolean, shown: ShowPath, followsChanges = false): string {
  const { boards, changes, stranded, toCommit, otherManager } = plan
  const is = dryRun ? 'would be' : 'is'
  return (
    (dryRun ? printableLines(changesDiff(plan.changes, shown)) : '') +
    printableText([
      ...changeLines(changes, dryRun, shown),
      changes.length === 0 && !followsChanges && 'nothing to change',
      ...stranded.map((path) => `left ${shown(path)}: another hook has taken its place`),
      toCommit.length > 0 && !dryRun && `commit ${toCommit.map(shown).join(', ')}, and run install in each other clone`,
      ...boards.map(
        ({ root, warn }) =>
          `${root}: a commit that breaks this board ${is} ${warn ? 'reported, not blocked' : 'blocked'}`,
      ),
      boards.length === 0 && !otherManager?.runsLinter && `no board ${is} checked at commit time`,
      ...(otherManager ? adviceOn(otherManager, plan, shown) : []),
    ])
  )
}

function adviceOn(
  { name, config, isInstalled, runsLinter, lines }: HookManager,
  { survivesLefthook }: HookPlan,
  shown: ShowPath,
): string[] {
  if (runsLinter) {
    const turnOn = isInstalled ? '' : `; run "${name} install" to turn it on`
    return [`${shown(config)} runs the linter, so no hook of ours is needed${turnOn}`]
  }
  const why =
    name === 'lefthook' && !survivesLefthook
      ? 'lefthook turns other hooks off at its next install or change of configuration. To keep the check'
      : `${name} runs our hook in this clone only. To check in every clone`
  return [
    `${why}, put ouro-task-lint on PATH, add these lines to ${shown(config)}, and run "ouro-task-lint uninstall" and "${name} install":`,
    ...lines.map((line) => `  ${line}`),
  ]
}
