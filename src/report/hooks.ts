// What `install` and `uninstall` did, or would do.

import { patchOf } from '../fix/diff.lazy.js'
import type { SetupChange } from '../io/hooks/change.js'
import type { HookManager } from '../io/hooks/managers.js'
import type { HookPlan } from '../io/hooks/plan.js'
import { printable, printableLines } from '../text/printable.js'
import { printableText } from './output.js'

/** An absolute path, as the reader would open it. */
type ShowPath = (path: string) => string

export function hooksJson(plan: HookPlan, dryRun: boolean, shown: ShowPath): object {
  return {
    dryRun,
    manager: plan.dir.manager,
    folder: shown(plan.dir.folder),
    boards: plan.boards,
    changes: plan.changes.map(({ action, path, from }) => ({ action, path: shown(path), from: from && shown(from) })),
    stranded: plan.stranded.map(shown),
    otherManager: plan.otherManager && { ...plan.otherManager, config: shown(plan.otherManager.config) },
    diff: dryRun ? diffOf(plan, shown) : undefined,
  }
}

export function hooksText(plan: HookPlan, dryRun: boolean, shown: ShowPath): string {
  const { boards, changes, stranded, otherManager } = plan
  const is = dryRun ? 'would be' : 'is'
  return (
    (dryRun ? printableLines(diffOf(plan, shown)) : '') +
    printableText([
      ...changes.map((change) => `${dryRun ? 'would ' : ''}${changeText(change, shown)}`),
      changes.length === 0 && 'nothing to change',
      ...stranded.map((path) => `left ${shown(path)}: another hook has taken its place`),
      ...boards.map(
        ({ root, warn }) =>
          `${root}: a commit that breaks this board ${is} ${warn ? 'reported, not blocked' : 'blocked'}`,
      ),
      boards.length === 0 && !otherManager?.runsLinter && `no board ${is} checked at commit time`,
      ...(otherManager ? adviceOn(otherManager, shown) : []),
    ])
  )
}

function adviceOn({ name, config, isInstalled, runsLinter, lines }: HookManager, shown: ShowPath): string[] {
  if (runsLinter) {
    const turnOn = isInstalled ? '' : `; run "${name} install" to turn it on`
    return [`${shown(config)} runs the linter, so no hook of ours is needed${turnOn}`]
  }
  const why =
    name === 'lefthook'
      ? 'lefthook turns other hooks off at its next install or change of configuration. To keep the check'
      : 'pre-commit runs our hook in this clone only. To check in every clone'
  return [
    `${why}, put ouro-task-lint on PATH, add these lines to ${shown(config)}, and run "ouro-task-lint uninstall" and "${name} install":`,
    ...lines.map((line) => `  ${line}`),
  ]
}

function changeText({ action, path, from }: SetupChange, shown: ShowPath): string {
  if (action === 'start-husky') return `run husky, which sets core.hooksPath to ${shown(path)}`
  if (action === 'stop-husky') return 'unset core.hooksPath'
  return `${action} ${from ? `${shown(from)} -> ` : ''}${shown(path)}`
}

function diffOf({ changes }: HookPlan, shown: ShowPath): string {
  const patches = changes.map(({ path, content }) => {
    if (!content) return ''
    const { before, after } = content
    const name = printable(shown(path))
    return patchOf(before ? `a/${name}` : '/dev/null', `b/${name}`, before?.toString() ?? '', after.toString(), 2)
  })
  return patches.join('')
}
