import { cpSync, existsSync, readlinkSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { isWindows, PROJECT, treeOf } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  expectRefused,
  healthyRepository,
  hookedRepository,
  LOGIN,
} from './scene.js'

const HOOK = '.husky/pre-commit'

function huskyRepository(files, ...huskyArgs) {
  const repo = healthyRepository().seed(files)
  repo.run(process.execPath, join(PROJECT, 'node_modules/husky/bin.js'), ...huskyArgs)
  return repo
}

const hooksPathOf = (repo) => repo.git('config', '--default=', '--get', 'core.hooksPath')

test('--husky sets husky up without a package.json, and uninstall takes it down', () => {
  const repo = healthyRepository()
  const before = treeOf(repo.top)
  expect(repo.cli('install', '--husky', '--dry-run').stdout).toContain('would run husky')
  expect(treeOf(repo.top)).toEqual(before)
  expect(repo.at('tasks').json('install', '--husky').manager).toBe('husky')
  expect(repo.json('install').changes).toEqual([])
  expect(repo.cli('uninstall').status).toBe(0)
  expect(treeOf(repo.top)).toEqual(before)
})

test('a commit through husky', () => {
  const repo = healthyRepository().install('--husky')
  expectBlocked(repo.write({ [LOGIN]: BROKEN }).commit('-a'))
  expectPassed(repo.stage({ [LOGIN]: card() }).commit())
  for (const path of [repo.env.HOME, PROJECT]) expect(repo.read(HOOK)).not.toContain(path)
  expect(
    repo
      .install('--warn')
      .stage({ [LOGIN]: BROKEN })
      .commit().status,
  ).toBe(0)
})

test.each(['echo "theirs: $0"\nexit 0', '#!/usr/bin/env sh\nexec echo "theirs: $0"\n'])(
  'the hook %j runs once, and comes back',
  (source) => {
    const repo = huskyRepository({ [HOOK]: source })
    const result = repo
      .install()
      .stage({ [LOGIN]: BROKEN })
      .commit()
    expectBlocked(result)
    expect(result.output.match(/^theirs.*/gm)).toEqual([`theirs: ${HOOK}`])
    repo.cli('uninstall')
    expect([repo.read(HOOK), hooksPathOf(repo), existsSync(repo.path('.husky/pre-merge-commit'))]).toEqual([
      source,
      '.husky/_',
      false,
    ])
  },
)

test('a command of theirs that fails still blocks', () => {
  const repo = huskyRepository({ [HOOK]: 'false\necho not reached\n' }).install()
  expect(repo.commit('--allow-empty')).toMatchObject({
    status: 1,
    output: 'husky - pre-commit script failed (code 1)\n',
  })
})

test.skipIf(isWindows)('a hook that is a link is not written through', () => {
  const repo = huskyRepository({ 'check.sh': 'echo theirs\n' })
  symlinkSync('../check.sh', repo.path(HOOK))
  expect(repo.install().commit('--allow-empty').output).toBe('theirs\n')
  repo.cli('uninstall')
  expect([readlinkSync(repo.path(HOOK)), repo.read('check.sh')]).toEqual(['../check.sh', 'echo theirs\n'])
})

test('husky in a folder of its own choosing', () => {
  const repo = huskyRepository({}, 'web/hooks')
  expect(repo.json('install').folder).toBe('web/hooks')
  expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
})

test('install turns the committed hooks on in a fresh clone, and in a new worktree', () => {
  const origin = healthyRepository().install('--husky').seed({})
  origin.git('clone', '.', '../clone')
  origin.git('worktree', 'add', '../linked')
  for (const checkout of [origin.at('../clone'), origin.at('../linked')]) {
    expect(checkout.install().git('status', '--porcelain')).toBe('')
    expectBlocked(checkout.stage({ [LOGIN]: BROKEN }).commit())
  }
})

test('plain hooks of ours move to husky', () => {
  const repo = hookedRepository().install('--husky')
  expect(existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false)
  expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
})

test('husky stays on for hooks that were added since', () => {
  const repo = healthyRepository().install('--husky').write({ '.husky/commit-msg': 'echo theirs\n' })
  repo.cli('uninstall')
  expect(repo.stage({ [LOGIN]: BROKEN }).commit()).toMatchObject({ status: 0, output: 'theirs\n' })
})

test("husky is never set up over the user's hooks", () => {
  const repo = healthyRepository()
    .writeProgram('.git/hooks/pre-push', '#!/bin/sh\n')
    .write({ [HOOK]: 'npm test\n' })
  expectRefused(repo.cli('install', '--husky'), /husky would turn off .*pre-push/)
  expect([repo.json('install').manager, hooksPathOf(repo)]).toEqual(['plain', ''])
})

test("husky's refusal stops the install before it writes", () => {
  const repo = healthyRepository()
  const before = treeOf(repo.top)
  expectRefused(repo.with({ HUSKY: '0' }).cli('install', '--husky'), /HUSKY=0/)
  expect(treeOf(repo.top)).toEqual(before)
})

describe("this repository's prepare script", () => {
  function prepare(repo, env = {}) {
    for (const path of ['scripts/husky.mjs', 'node_modules/husky'])
      cpSync(join(PROJECT, path), repo.path(path), { recursive: true, dereference: true })
    const { status, stdout } = repo
      .with({ CI: '', npm_command: 'ci', ...env })
      .run(process.execPath, 'scripts/husky.mjs')
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
    return hooksPathOf(repo)
  }

  test("sets husky up in a contributor's clone", () => {
    expect(prepare(makeRepository())).toBe('.husky/_')
  })

  test('and nowhere else', () => {
    expect(prepare(makeRepository(), { npm_command: 'pack' })).toBe('')
    expect(prepare(makeRepository(), { GIT_INDEX_FILE: '.git/index' })).toBe('')
    expect(prepare(makeRepository().at('node_modules/ouro-task-lint'))).toBe('')
    expect(prepare(makeRepository().writeProgram('.git/hooks/pre-push', ''))).toBe('')
  })
})

describe.each([
  ['.husky', (repo) => repo.install('--husky')],
  ['githooks', (repo) => repo.git('config', 'core.hooksPath', 'githooks')],
])('committed hooks in %s, under core.autocrlf', (folder, turnOn) => {
  test('work in a clone, and install mends a checkout that has CRLF', () => {
    const origin = healthyRepository()
    turnOn(origin)
    origin.install().seed({}).git('clone', '--quiet', '--config=core.autocrlf=true', '.', '../clone')
    const clone = origin.at('../clone')
    const hook = `${folder}/pre-commit`
    expect(clone.read(hook)).toBe(origin.read(hook))
    turnOn(clone.write({ [hook]: clone.read(hook).replaceAll('\n', '\r\n') }))
    expect(clone.json('install').changes.filter(({ path }) => path.endsWith('.gitattributes'))).toEqual([])
    expect(clone.read(hook)).toBe(origin.read(hook))
    expectBlocked(clone.stage({ [LOGIN]: BROKEN }).commit())
  })
})
