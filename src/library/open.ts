import { ruleBehind } from '../app/remark-plugins.js'
import { openWorkspace, type Workspace } from '../app/workspace.js'
import { TaskLintError } from '../errors.js'
import type { BoardOptions } from './types.js'

/** Unlike a command, a program is never given the board that happens to be nearest. */
export function open({ root, files, preset, rules = [] }: BoardOptions): Workspace {
  if (root === undefined && !files) throw new TaskLintError('invalid-input', 'give a root, files, or both')
  return openWorkspace({ root, files, preset, rules: rules.map(ruleBehind) })
}

/** Paths in a result are from the task root. */
export const fromRoot = (path: string): string => path
