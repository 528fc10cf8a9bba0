// Merges in which both sides have changed a tenth of the cards, and one side has finished a tenth of those.

import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeBoard } from './boards.mjs'
import { CLI, measure, median, printTable } from './measure.mjs'

const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env

function diverged(scratch, size, { driver }) {
  const { bundle, stems } = makeBoard(mkdtempSync(join(scratch, 'merge-')), size)
  const config = join(mkdtempSync(join(scratch, 'home-')), 'gitconfig')
  writeFileSync(config, '[user]\nname = bench\nemail = bench@example.com\n[gc]\nauto = 0\n')
  const options = { cwd: bundle, env: { ...inherited, GIT_CONFIG_GLOBAL: config }, stdio: 'ignore' }
  const git = (...args) => execFileSync('git', args, options)
  const cli = (...args) => execFileSync(process.execPath, [CLI, ...args], options)
  const commit = () => {
    git('add', '-A')
    git('commit', '--no-verify', '-m', 'Change the board')
  }
  const changed = stems.filter((_, n) => n % 10 === 0)
  const edit = (who, field) => cli('set', ...changed, field, `--note=A note of ${who}.`, `--as=${who}`)
  git('init', '--initial-branch=main')
  if (driver) cli('install')
  commit()
  // On no branch, as if in another clone: a write on main would otherwise start from these cards.
  git('switch', '--detach')
  edit('agent-b', 'assignee=agent-b')
  commit()
  git('tag', 'side')
  git('switch', 'main')
  edit('agent-a', 'priority=P1')
  cli('done', ...changed.filter((_, n) => n % 10 === 0))
  commit()
  git('tag', 'before')
  return {
    bundle,
    reset: () => git('reset', '--hard', 'before'),
    merge: () => spawnSync('git', ['merge', 'side'], options),
  }
}

export function merge(scratch) {
  const { reset, merge } = diverged(scratch, 1000, { driver: true })
  const times = [1, 2, 3].map(() => {
    reset()
    const started = performance.now()
    if (merge().status !== 0) throw new Error('git merge stopped')
    return performance.now() - started
  })
  console.log('\n| with the driver and the hook | median |\n| --- | --: |')
  console.log(
    `| \`git merge\`, 100 of 1,000 cards changed on both sides | ${Math.round(median(times)).toLocaleString('en')} ms |`,
  )
}

/** With no driver, git stops on each of those cards. */
export function conflicts(scratch) {
  const jobs = [1000, 2000, 4000].map((size) => {
    const { bundle, reset, merge } = diverged(scratch, size, { driver: false })
    const before = () => {
      reset()
      merge()
    }
    return {
      name: `${size / 10} of ${size.toLocaleString('en')} cards in conflict`,
      cwd: bundle,
      args: [CLI, 'merge'],
      before,
    }
  })
  printTable('`merge`, with', measure(jobs, 3))
}
