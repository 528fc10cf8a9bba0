// Cards that leave the board, in real repositories. The rule's examples have each kind of damage.

import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { lintUncommitted } from '../../src/app/lint-change.js'
import { openWorkspace } from '../../src/app/workspace.js'
import { lintChange } from '../../src/library/lint.js'
import { isWindows } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  healthyRepository,
  hookedRepository,
  KEYS,
  LOGIN,
  NOTES,
  runNext,
} from './scene.js'

const fromRoot = (path) => path.replace('tasks/', '')
const statuses = ({ issues }) => issues.map((issue) => [issue.code, issue.new, issue.blocking])

test.skipIf(isWindows)('the command after a blocked commit restores the card, and can be undone', () => {
  const repo = hookedRepository()
  const original = repo.read(LOGIN)
  const result = repo.stage({ [LOGIN]: 'New words.\n' }).commit()
  expectBlocked(result, 'card-lost')
  expect(runNext(repo, result.output).stdout).toContain('health: clean')
  expect(repo.read(LOGIN)).toBe(`${original}\nNew words.\n`)
  repo.cli('undo')
  expect(repo.read(LOGIN)).toBe('New words.\n')
  // With no --since the base is HEAD.
  repo.cli('fix', `card-lost:${fromRoot(LOGIN)}`, '--option=1')
  expectPassed(repo.commit('-a'))
})

test.skipIf(isWindows)('so do the review command of --since and its preview, once the loss is committed', () => {
  const repo = healthyRepository()
  const original = repo.read(KEYS)
  repo.git('mv', KEYS, KEYS.replace('.md', '.txt'))
  const { status, stdout } = repo.seed({}).cli('--since=HEAD~')
  expect(status).toBe(1)
  const preview = repo.run('sh', '-c', /review: (.*)/.exec(stdout)[1])
  expect(repo.run('sh', '-c', /^apply: (.*)/m.exec(preview.stdout)[1]).status).toBe(0)
  expect(repo.read(KEYS)).toBe(original)
})

test.skipIf(isWindows)('a card that only the other parent of a merge has is restored from there', () => {
  const repo = hookedRepository()
  repo.git('switch', '--create', 'side')
  repo.seed({ [NOTES]: card() }).git('switch', 'main')
  repo.git('merge', '--no-ff', '--no-commit', 'side')
  runNext(repo, repo.stage({ [NOTES]: '' }).commit().output)
  expect(repo.read(NOTES)).toBe(card())
})

test.skipIf(isWindows).each(['one-shot', 'todo'])(
  'the printed commands work when the only collection is renamed to %s',
  (name) => {
    const repo = hookedRepository()
    const original = repo.read(LOGIN)
    repo.git('mv', 'tasks/one-shots', `tasks/${name}`)
    const { status, output } = repo.commit()
    expect([status, runNext(repo, output).status]).toEqual([1, 0])
    if (name === 'one-shot') repo.cli('fix', '--rule=org-misspelled-collection', '--option=1')
    expect(repo.read(LOGIN)).toBe(original)
  },
)

test('a deletion passes, and is named', () => {
  const repo = hookedRepository()
  repo.git('rm', KEYS)
  expect(repo.commit()).toMatchObject({ status: 0, output: `deleted: ${KEYS}\nhealth: clean\n` })
})

test('a named file that is not a card gets the reason', () => {
  const repo = healthyRepository().write({ [NOTES]: '---\nkind: planning\n---\n' })
  expect(repo.cli(NOTES, LOGIN)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\S+notes.md is not a card: it .+\nhealth: clean\n$/),
  })
  expect(repo.json(NOTES).notCards).toEqual([{ path: fromRoot(NOTES), reason: expect.stringContaining('kind') }])
})

test('the working tree is compared with HEAD, and with nothing before the first commit', async () => {
  const repo = makeRepository()
    .write({ [LOGIN]: card(), [NOTES]: BROKEN })
    .inProcess()
  const added = async () => {
    const { head, baseline } = lintUncommitted(openWorkspace({ root: repo.top }))
    return head.issues.filter((issue) => baseline.get(issue)?.new).map((issue) => issue.code)
  }
  expect(await added()).toEqual(['schema-invalid'])
  repo.seed({}).write({ [LOGIN]: '' })
  expect(await added()).toEqual(['card-lost'])
})

test("the library's lintChange takes the index, or the working tree and a revision", async () => {
  const repo = healthyRepository()
    .stage({ [NOTES]: BROKEN })
    .inProcess()
  const root = repo.top
  rmSync(repo.path(KEYS))
  repo.write({ [NOTES]: card(), [LOGIN]: '---\ntitle: Gone\n---\n' })
  const staged = await lintChange({ root, staged: true })
  expect([statuses(staged), staged.deleted]).toEqual([[['schema-invalid', true, true]], undefined])
  const since = await lintChange({ root, since: 'main' })
  expect(statuses(since)).toEqual([['card-lost', true, true]])
  await expect(lintChange({ root })).rejects.toMatchObject({ code: 'invalid-input' })
  await expect(lintChange({ root, staged: true, preset: 'lax' })).rejects.toMatchObject({ code: 'invalid-input' })
  await expect(lintChange({ root: repo.path('nowhere'), staged: true })).rejects.toMatchObject({ code: 'no-board' })
})
