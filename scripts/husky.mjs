// Turns on this repository's own hooks after a contributor's `npm install`. It prints nothing on stdout.

import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import husky from 'husky'

const git = (...args) => spawnSync('git', args, { encoding: 'utf8' }).stdout?.trim() ?? ''

function isContributorsInstall({ npm_command, CI, GIT_DIR, GIT_INDEX_FILE }) {
  // Inside a hook, as when the pre-commit framework builds this package, git would configure the user's repository.
  return ['install', 'ci'].includes(npm_command) && !CI && !GIT_DIR && !GIT_INDEX_FILE && existsSync('.git')
}

/** husky would turn them off without a word. */
function hasOtherHooks() {
  const hooksPath = git('config', 'core.hooksPath')
  if (hooksPath) return hooksPath !== '.husky/_'
  const folder = git('rev-parse', '--git-path', 'hooks')
  return existsSync(folder) && readdirSync(folder).some((name) => !name.endsWith('.sample'))
}

if (isContributorsInstall(process.env)) {
  const complaint = hasOtherHooks() ? 'not set up, as this clone has other git hooks' : husky()
  if (complaint) console.error(`husky: ${complaint}`)
}
