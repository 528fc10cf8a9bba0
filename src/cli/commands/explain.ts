import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { explain as operation } from '../../app/operations/explain.js'
import { resolveTargets } from '../../app/targets.js'
import { builtInRules, openWorkspace } from '../../app/workspace.js'
import { type CommandSpec, onlyRoot } from '../command.js'
import { commandOf, printOutcome } from '../operation-command.js'

/** A file's path is from the current folder or, like an issue's target, from the task root. */
export const explain: CommandSpec = {
  ...commandOf(operation),
  perform(flags, [word]) {
    const isCode = builtInRules().some(({ code }) => code === word)
    if (word === undefined || isCode || !(existsSync(word) || /[./\\]/.test(word)))
      return printOutcome(operation, { code: word }, flags)
    const inRoot = existsSync(word) ? word : join(openWorkspace({ root: onlyRoot(flags) }).root, word)
    const { root, paths } = resolveTargets([existsSync(inRoot) ? inRoot : word], onlyRoot(flags))
    return printOutcome(operation, { file: paths[0] ?? '' }, flags, root)
  },
}
