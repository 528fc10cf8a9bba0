// The notice that tells an agent of a commit whose output its daemon has dropped.

import { existsSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { isWindows } from '../support/files.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  healthyRepository,
  hookedRepository,
  LOGIN,
  LOGIN_STEM,
  NOTES,
  runNext,
} from './scene.js'

const NOTICE = 'state/pending-sync.json'
const BUNDLE = { 'agent.json': '{}', '.gitignore': 'state/\n' }

const hasNotice = (repo) => existsSync(repo.path(NOTICE))

function errorIn(repo) {
  const { error, ...rest } = JSON.parse(repo.read(NOTICE))
  expect(rest).toEqual({
    failedAt: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
    classification: 'unknown',
    conflictFiles: [],
  })
  return error
}

test.skipIf(isWindows)('has the issue and the command that fixes it, until a commit passes', () => {
  const repo = hookedRepository().seed(BUNDLE)
  expectBlocked(
    repo.stage({ [NOTES]: card().replace('---\n\n', `depends_on: [${LOGIN_STEM}]\n---\n\n`) }).commit(),
    'frontmatter-misread',
  )
  expect(errorIn(repo)).toContain(NOTES)
  runNext(repo.at('..'), errorIn(repo))
  expectPassed(repo.commit('-a'))
  expect(hasNotice(repo)).toBe(false)
})

test('says that the linter could not run, and goes with a commit that needs none', () => {
  const repo = hookedRepository().seed(BUNDLE)
  repo.stage({ 'tasks/.ouro-task-lint.yaml': 'rule:' }).commit()
  expect(errorIn(repo)).toContain('did you mean rules?')
  for (const path of [NOTICE, '.git/ouro-task-lint']) rmSync(repo.path(path), { recursive: true })
  expect(repo.commit().status).toBe(1)
  expect(errorIn(repo)).toContain('the hook failed')
  repo.git('reset', '--hard')
  expect([repo.stage({ 'diary.md': 'Monday' }).commit().status, hasNotice(repo)]).toEqual([0, false])
})

test("never replaces or removes the daemon's own", () => {
  const theirs = '{"error":"push rejected"}\n'
  const repo = hookedRepository().seed({ ...BUNDLE, [NOTICE]: theirs })
  expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
  expectPassed(repo.stage({ [LOGIN]: card() }).commit())
  expect(repo.read(NOTICE)).toBe(theirs)
})

test('stays when a later board of the same commit passes, and a --warn board leaves none', () => {
  const other = `zoe/${LOGIN}`
  const repo = hookedRepository()
    .seed({ ...BUNDLE, [other]: card() })
    .install('--root=zoe', '--warn')
  expectBlocked(repo.stage({ [LOGIN]: BROKEN, [other]: BROKEN }).commit())
  expect(errorIn(repo)).toMatch(/^ouro-task-lint blocked a commit to tasks,/)
  const { status, output } = repo.stage({ [LOGIN]: card() }).commit()
  expect([status, hasNotice(repo), output.includes('commit again')]).toEqual([0, false, false])
})

test("is kept under a hook manager's plain --staged, and only in a bundle's hook", () => {
  const repo = healthyRepository().stage({ [LOGIN]: BROKEN })
  const inHook = repo.with({ GIT_INDEX_FILE: '.git/index' })
  expectBlocked(inHook.cli('--staged'))
  expectBlocked(repo.stage(BUNDLE).cli('--staged'))
  expect(hasNotice(repo)).toBe(false)
  inHook.cli('--staged')
  expect(errorIn(repo)).toContain('schema-invalid')
  expect(inHook.cli('--staged', '--fail-on=never').stdout).not.toContain('commit again')
  expect(hasNotice(repo)).toBe(false)
})
