// Processes in several worktrees run `claim --next` until no card is left, and some of them are killed.

import { spawn, spawnSync } from 'node:child_process'
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { expect } from 'vitest'
import { lint } from '../../src/library/index.js'
import { CLI } from '../support/cli.js'
import { makeClone, pathOf, stemOf } from './scene.js'

/** As Codex's sandbox does it: a mount that only this process sees. */
const WITH_READ_ONLY = [
  '--map-root-user',
  '--mount',
  'sh',
  '-c',
  'mount --bind -o ro "$0" "$0" && ! touch "$0/x" 2>/dev/null && exec "$@"',
]

export const canMountReadOnly = (folder) => spawnSync('unshare', [...WITH_READ_ONLY, folder, 'true']).status === 0

function claimNext(tree, name, killAfter, readOnly) {
  const args = [CLI, 'claim', '--next', `--as=${name}`, '--format=json']
  const child = spawn(
    ...(readOnly ? ['unshare', [...WITH_READ_ONLY, readOnly, process.execPath, ...args]] : [process.execPath, args]),
    { cwd: tree.top, env: tree.env },
  )
  const timer = killAfter === undefined ? undefined : setTimeout(() => child.kill('SIGKILL'), killAfter)
  let stdout = ''
  child.stdout.on('data', (chunk) => {
    stdout += chunk
  })
  return new Promise((resolve) =>
    child.on('close', (status) => {
      clearTimeout(timer)
      resolve({ status, stdout })
    }),
  )
}

export async function race({ cards, worktrees, processes, kills, seed, isGitReadOnly = false }) {
  const random = xoroshiro128plus(seed)
  const slugs = Array.from({ length: cards }, (_, n) => `card-${n}`)
  const main = makeClone(slugs)
  const trees = [main, ...Array.from({ length: worktrees - 1 }, (_, n) => main.add(`tree-${n}`))]
  const told = []
  let killsLeft = kills
  let lastDuration = 200

  async function work(tree, name) {
    for (;;) {
      const isDoomed = uniformInt(random, 0, 2) === 0 && killsLeft-- > 0
      const started = performance.now()
      // Late in its life a process is most likely to hold the lock.
      const killAfter = isDoomed ? (lastDuration * uniformInt(random, 50, 100)) / 100 : undefined
      const { status, stdout } = await claimNext(tree, name, killAfter, isGitReadOnly && main.path('.git'))
      if (status === null) continue
      lastDuration = performance.now() - started
      if (status === 1) return
      expect({ status, stdout }).toMatchObject({ status: 0 })
      told.push(`${JSON.parse(stdout).card.stem} ${name}`)
      // A claim must stay in sight while it goes from the files into a commit.
      if (uniformInt(random, 0, 3) === 0) tree.run('git', 'commit', '--quiet', '--all', '--message=claim')
    }
  }

  await Promise.all(Array.from({ length: processes }, (_, n) => work(trees[n % worktrees], `agent-${n}`)))
  // A run that was killed is rolled back by the next one in its worktree, and its card is then free again.
  for (const tree of trees) await work(tree, 'last')

  const holdersOf = (slug) => trees.flatMap((tree) => /^assignee: (.*)/m.exec(tree.read(pathOf(slug)))?.[1] ?? [])
  expect(slugs.map((slug) => [slug, holdersOf(slug).length])).toEqual(slugs.map((slug) => [slug, 1]))
  expect(new Set(told).size).toBe(told.length)
  expect(slugs.map((slug) => `${stemOf(slug)} ${holdersOf(slug)[0]}`)).toEqual(expect.arrayContaining(told))
  expect(told.length).toBeGreaterThanOrEqual(cards - kills)
  for (const { root } of trees) expect(lint({ root }).issues.filter(({ category }) => category === 'live')).toEqual([])
}
