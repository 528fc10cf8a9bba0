// Whether a checkout lacks the hook and the driver that its board expects. It starts no process: every write asks.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { checkoutAt } from '../git/checkout.js'
import { askGit } from '../git/run.js'
import { remove, type SetupChange, write } from '../setup-change.js'
import { ATTRIBUTES } from './attributes.js'
import { OPENING } from './block.js'
import { DRIVER_NAME } from './driver.js'
import type { Layout } from './hooks-dir.js'
import { textOf } from './managers.js'

/** In the git directory of a clone that has opted out, while the board's committed attributes still name the driver. */
const OPT_OUT = 'ouro-task-lint-uninstalled'
const NAMES_DRIVER = `merge=${DRIVER_NAME}`
const HUSKY_PATH = /^\s*hookspath\s*=\s*"?(.*?)\/_"?\s*$/im

/** A board that `install` has never been run for expects nothing, and a hook that was deleted by hand stays unnoticed. */
export function unguardedWarnings(root: string | undefined): string[] {
  const checkout = root && textOf(join(root, ATTRIBUTES))?.includes(NAMES_DRIVER) ? checkoutAt(root) : undefined
  if (!checkout || existsSync(join(checkout.commonDir, OPT_OUT))) return []
  const { top, commonDir } = checkout
  const config = textOf(join(commonDir, 'config')) ?? ''
  if (!config.includes(`[merge "${DRIVER_NAME}"]`))
    return ['this clone is unguarded, with no commit hook or merge driver; run "ouro-task-lint install"']
  // husky generates a part of its hooks in each working tree.
  const husky = HUSKY_PATH.exec(config)?.[1]
  const isOff = husky && textOf(join(top, husky, 'pre-commit'))?.includes(OPENING) && !existsSync(join(top, husky, '_'))
  return isOff ? ['this worktree is unguarded, as husky\'s hooks are off here; run "ouro-task-lint install"'] : []
}

/** Other branches and worktrees keep the attributes that `uninstall` removes here. */
export function optOut({ top, gitFolder }: Layout): SetupChange[] {
  const path = join(gitFolder, OPT_OUT)
  const search = ['grep', '--quiet', '--fixed-strings', NAMES_DRIVER, 'HEAD', '--', `:(glob)**/${ATTRIBUTES}`]
  return existsSync(path) || askGit(top, search) === undefined ? [] : [write(path, undefined, Buffer.alloc(0), 0o644)]
}

export function optIn({ gitFolder }: Layout): SetupChange[] {
  const path = join(gitFolder, OPT_OUT)
  return existsSync(path) ? [remove(path)] : []
}
