// `brief` and `claim --next` beside other worktrees and stale branches.

import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { claimCard } from 'ouro-task-lint'
import { makeBoard } from './boards.mjs'
import { CLI, measure, printTable } from './measure.mjs'

const CLAIMS_EACH = 4
const SETTINGS = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0', 'commit.gpgSign=false']

const git = (cwd, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], { cwd, stdio: 'ignore' })

/** Each worktree has committed half of its claims. Each branch holds one claim, and has no worktree. */
function makeClone(scratch, { worktrees = 0, branches = 0 }) {
  const folder = mkdtempSync(join(scratch, 'clone-'))
  const { bundle } = makeBoard(join(folder, 'main'), 1000)
  const commit = (top) => git(top, 'commit', '--all', '--no-verify', '--message=Claim')
  const claim = (top, as) => claimCard({ root: top, as }, { next: true })
  git(bundle, 'init', '--initial-branch=main')
  git(bundle, 'add', '--all')
  commit(bundle)
  git(bundle, 'gc')
  for (let n = 0; n < branches; n++) {
    git(bundle, 'switch', '--create', `stale-${n}`, 'main')
    claim(bundle, `stale-${n}`)
    commit(bundle)
  }
  git(bundle, 'switch', 'main')
  for (let n = 0; n < worktrees; n++) {
    const top = join(folder, `agent-${n}`)
    git(bundle, 'worktree', 'add', top)
    for (let count = 1; count <= CLAIMS_EACH; count++) {
      claim(top, `agent-${n}`)
      if (count === CLAIMS_EACH / 2) commit(top)
    }
  }
  return bundle
}

export function worktrees(scratch) {
  const clones = Object.entries({
    'no other worktree': makeClone(scratch, {}),
    '8 worktrees that hold claims': makeClone(scratch, { worktrees: 8 }),
    '25 unmerged branches that hold claims': makeClone(scratch, { branches: 25 }),
  })
  const jobs = (args, undoes) =>
    clones.map(([name, cwd]) => ({
      name,
      cwd,
      args: [CLI, ...args],
      before: undoes && (() => spawnSync(process.execPath, [CLI, 'undo'], { cwd })),
    }))
  printTable('`brief` on 1,000 cards, with', measure(jobs(['brief']), 15))
  printTable('`claim --next` on 1,000 cards, with', measure(jobs(['claim', '--next'], true), 11))
}
