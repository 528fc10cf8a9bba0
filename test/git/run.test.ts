// The ways in which a call to git could hang, or go to the wrong repository.

import { mkdirSync, readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { git } from '../../src/io/git/git.lazy.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  expectRefused,
  healthyRepository,
  KEYS,
  LOGIN,
  NOTES,
} from '../hook/scene.js'
import { isWindows, PROJECT } from '../support/files.js'
import { withGit } from './scene.js'

describe.skipIf(isWindows)('where a piped input never ends', () => {
  test.each(['temp', 'no-such-folder'])('commands finish, with TMPDIR at %s', (folder) => {
    const repo = healthyRepository()
    mkdirSync(repo.path('../temp'))
    const sandboxed = repo.with({
      NODE_OPTIONS: `--require "${PROJECT}/test/support/no-shutdown.cjs"`,
      TMPDIR: repo.path('..', folder),
      OURO_TASK_GIT_TIMEOUT: '20',
    })
    expectBlocked(sandboxed.stage({ [NOTES]: BROKEN }).cli('--staged'))
    expect(sandboxed.cli('log')).toMatchObject({ status: 0, stdout: expect.stringContaining('fix-login') })
    expect(readdirSync(repo.path('../temp'))).toEqual([])
  })
})

describe.skipIf(isWindows)('a git that does not answer', () => {
  const hanging = (repo, word) =>
    withGit(repo, `case "$*" in *${word}*) exec sleep 600; esac`).with({ OURO_TASK_GIT_TIMEOUT: '2' })

  test('is stopped, and is not taken for a "no"', () => {
    const repo = hanging(healthyRepository(), 'merge-base')
    expectRefused(repo.cli('--since=main'), /git merge-base was stopped after 2 s; .*OURO_TASK_GIT_TIMEOUT/)
  })

  test('does not leave a lint clean, also where its input is piped', () => {
    const repo = hanging(healthyRepository().write({ [KEYS]: '' }), 'cat-file').with({ TMPDIR: '/no/such/folder' })
    expectRefused(repo.cli(), /git cat-file was stopped after 2 s/)
  })

  test('is given up by simple-git, while a helper of its own holds its output open', async () => {
    const repo = healthyRepository().inProcess()
    // The helper ends when its output is closed.
    repo.git('config', 'alias.wait', '!trap "" INT; while echo; do sleep 0.1; done')
    await expect(git(repo.top, ['wait'], 0.3)).rejects.toThrow('git wait was stopped after 0.3 s')
  })

  test('a time limit that is no number is refused', () => {
    expectRefused(healthyRepository().with({ OURO_TASK_GIT_TIMEOUT: '5m' }).cli('--staged'), /"5m"; expected a number/)
  })
})

describe("a hook's variables", () => {
  test('name the repository and the index that --staged reads, from any folder', () => {
    const repo = healthyRepository()
    const other = { GIT_INDEX_FILE: repo.path('../index') }
    repo.with(other).stage({ [NOTES]: BROKEN })
    repo.stage({ [NOTES]: card() })
    expectPassed(repo.cli('--staged'))
    expectBlocked(repo.with(other).cli('--staged'))
    repo.run('mv', '.git', '../elsewhere')
    expectBlocked(repo.at('tasks', { ...other, GIT_DIR: '../../elsewhere', GIT_WORK_TREE: '..' }).cli('--staged'))
  })

  test('are ignored by every other call', () => {
    const foreign = healthyRepository().seed({ [LOGIN]: BROKEN })
    const repo = healthyRepository().write({ [LOGIN]: BROKEN, [KEYS]: '' })
    const inHook = repo.with({
      GIT_DIR: foreign.path('.git'),
      GIT_WORK_TREE: foreign.top,
      GIT_INDEX_FILE: foreign.path('.git/index'),
    })
    const verdict = inHook.json('--since=HEAD').issues.filter(({ blocking }) => blocking)
    expect(verdict.map(({ code }) => code).sort()).toEqual(['card-lost', 'schema-invalid'])
    expect(inHook.cli('log').stdout).toBe(repo.cli('log').stdout)
  })
})
