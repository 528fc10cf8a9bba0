import { expect, test } from 'vitest'
import { BROKEN, card, expectBlocked, expectPassed, hookedRepository, KEYS, LOGIN, NOTES } from './scene.js'

/** `main` and `side`, each with one commit of its own that no hook has seen. */
function diverged(ours, theirs) {
  const repo = hookedRepository()
  repo.git('switch', '--create', 'side')
  repo.seed(theirs).git('switch', 'main')
  return repo.seed(ours)
}

const merge = (repo, ...branches) => repo.run('git', 'merge', '--no-edit', 'side', ...branches)

test("a clean merge is not blamed for the other branch's issues", () => {
  expectPassed(merge(diverged({ [LOGIN]: card() }, { [NOTES]: BROKEN })), '1 live')
})

test('nor is a squash, which still answers for what it adds itself', () => {
  const repo = diverged({ [LOGIN]: card() }, { [NOTES]: BROKEN })
  repo.git('merge', '--squash', 'side')
  const keys = repo.read(KEYS)
  expectBlocked(repo.stage({ [KEYS]: BROKEN }).commit())
  expectPassed(repo.stage({ [KEYS]: keys }).commit(), '1 live')
})

test('nor is a merge of several branches', () => {
  const repo = diverged({ [LOGIN]: card() }, { [NOTES]: BROKEN })
  repo.git('switch', '--create', 'third', 'main~')
  repo.seed({ [KEYS]: BROKEN }).git('switch', 'main')
  expectPassed(merge(repo, 'third'), '2 live')
})

test('a clean merge that breaks a link that was whole on both sides', () => {
  const repo = diverged({}, { [NOTES]: card({ dependsOn: '2026-03-30-0900-rotate-keys' }) })
  repo.git('rm', KEYS)
  const head = repo.seed({}).git('rev-parse', 'HEAD')
  expectBlocked(merge(repo), 'link-broken-dependency')
  expect(repo.git('rev-parse', 'HEAD')).toBe(head)
  expectPassed(repo.stage({ [NOTES]: card() }).commit())
})

test('a conflicted merge is blocked with its markers, and passes once resolved', () => {
  const repo = diverged(
    { [LOGIN]: card({ status: 'paused' }) },
    { [LOGIN]: card({ status: 'blocked' }), [NOTES]: BROKEN },
  )
  expect(merge(repo).output).toContain('CONFLICT')
  expect(repo.cli('--staged')).toMatchObject({ status: 2, stderr: expect.stringContaining('is unmerged') })
  expectBlocked(repo.stage({}).commit(), 'merge-conflict')
  expectPassed(repo.stage({ [LOGIN]: card({ status: 'blocked' }) }).commit(), '1 live')
})

test("a merge that drops the other side's only card, and so leaves the board as it was", () => {
  const repo = diverged({ 'code.js': 'ours' }, { 'code.js': 'theirs', [NOTES]: card() })
  merge(repo)
  repo.git('rm', '--force', NOTES)
  expectBlocked(repo.stage({ 'code.js': 'both' }).commit(), 'card-lost')
})
