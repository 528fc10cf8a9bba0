// The branch and the stopped operation, whatever holds the refs.

import { describe, expect, test, vi } from 'vitest'
import { branchOf, checkoutAt } from '../../src/io/git/checkout.js'
import { mayBeMerging, mergeInProgress } from '../../src/io/git/merging.js'
import { card, expectPassed, healthyRepository, LOGIN } from '../hook/scene.js'
import { isWindows } from '../support/files.js'
import { currentGit, makeRepository } from '../support/git.js'
import { withCalls } from './scene.js'

const ARCHIVED = 'tasks/archive/one-shots/2026-01-01-0000-old.md'
const finished = (body) => ({ [ARCHIVED]: card({ status: 'done', body }) })

describe.for(['files', 'reftable'])('with refs in %s', (format) => {
  /** On `main`, where any way to bring in `side` stops at a card that a lint reads only during a merge. */
  function diverged(context) {
    const env = format === 'files' ? {} : { ...currentGit(context), GIT_DEFAULT_REF_FORMAT: format }
    const repo = makeRepository().with(env).at('inner')
    repo.write({ [LOGIN]: card() }).git('init', '--quiet')
    repo.seed(finished('Base')).git('switch', '--create', 'side')
    repo.seed(finished('Side')).git('switch', 'main')
    repo.seed(finished('Main')).inProcess()
    vi.stubEnv('PATH', repo.env.PATH)
    return { repo, checkout: checkoutAt(repo.top) }
  }

  test.for([
    ['merge', 'merge side'],
    ['squash', 'merge --squash side'],
    ['cherry-pick', 'cherry-pick side'],
    ['revert', 'revert side'],
  ])('a stopped %s is seen, and no longer once it is given up', ([kind, command], context) => {
    const { repo, checkout } = diverged(context)
    expect(repo.run('git', ...command.split(' ')).output).toContain('CONFLICT')
    expect(mergeInProgress(checkout)).toEqual({ kind, commits: [repo.git('rev-parse', 'side')] })
    expect(repo.json().issues.map(({ code }) => code)).toContain('merge-conflict')
    repo.git('reset', '--hard')
    expect([mergeInProgress(checkout), mayBeMerging(checkout)]).toEqual([undefined, false])
  })

  test.for(['--merge', '--apply'])('a branch keeps its name in a rebase %s', (backend, context) => {
    const { repo, checkout } = diverged(context)
    repo.git('tag', 'main')
    expect(branchOf(checkout)).toBe('main')
    const commits = [repo.git('rev-parse', 'HEAD')]
    repo.run('git', 'rebase', backend, 'side')
    expect([branchOf(checkout), mergeInProgress(checkout)]).toEqual(['main', { kind: 'rebase', commits }])
    repo.git('rebase', '--skip')
    repo.git('switch', '--detach')
    expect([branchOf(checkout), mergeInProgress(checkout)]).toEqual([undefined, undefined])
  })

  test("a stash's conflict is seen", (context) => {
    const { repo } = diverged(context)
    const current = repo.with(currentGit(context))
    current.write(finished('Stashed')).git('stash')
    expect(current.seed(finished('Later')).run('git', 'stash', 'pop').output).toContain('CONFLICT')
    expect(current.json().issues.map(({ code }) => code)).toContain('merge-conflict')
  })
})

test.skipIf(isWindows)('a plain lint of a healthy board starts no git', () => {
  const result = withCalls(healthyRepository())
  expectPassed(result)
  expect(result.calls).toEqual([])
})
