// `--staged` and `--since` at the command line.

import { randomBytes } from 'node:crypto'
import { chmodSync, cpSync, rmSync, statSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PROJECT } from '../support/files.js'
import { makeRepository } from '../support/git.js'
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
  SILENT,
} from './scene.js'

const baseline = ({ issues }) => issues.map((issue) => [issue.code, issue.new, issue.blocking])

test('disk, index and commit give the same issues', () => {
  const repo = makeRepository().seed({})
  cpSync(`${PROJECT}/example/tasks`, repo.path('tasks'), { recursive: true })
  repo.stage({
    'tasks/one-shots/Café.md': `\uFEFF${BROKEN.replaceAll('\n', '\r\n')}`,
    'tasks/one-shots/2026-04-01-0100-utf16.md': Buffer.from(`\uFEFF${card()}`, 'utf16le'),
    'tasks/one-shots/2026-04-01-0200-huge.md': card({ body: 'line\n'.repeat(300_000) }),
    'tasks/one-shots/2026-04-01-0300-waits.md': card({ dependsOn: '2026-01-01-0000-dropped' }),
    'tasks/archive/one-shots/2026-01-01-0000-dropped.md': card({ status: 'cancelled' }),
    'tasks/one-shots/empty.md': '',
    'tasks/stray.md': card(),
  })
  const disk = repo.json()
  const baselineStatus = (isNew) =>
    disk.issues.map((issue) => ({ ...issue, new: isNew, blocking: isNew && issue.category === 'live' }))
  expect(new Set(disk.issues.map((issue) => issue.code)).size).toBeGreaterThan(6)
  expect(repo.json('--staged')).toEqual({ ...disk, issues: baselineStatus(true) })
  // An issue is old only if the commit's board has it too.
  expect(repo.seed({}).json('--since=HEAD')).toEqual({ ...disk, issues: baselineStatus(false) })
})

test('an option may name an archived card that no rule had to read', () => {
  const archived = 'tasks/archive/one-shots/2026-01-01-0000-dropped.md'
  const repo = healthyRepository().seed({ [archived]: card({ status: 'done' }) })
  const result = repo.stage({ [NOTES]: card({ dependsOn: '2026-01-01-0000-droped' }) }).cli('--staged')
  expectBlocked(result, 'link-broken-dependency')
  expect(result.stdout).toContain('options: use-dropped')
})

test('a board of more than a megabyte is read whole', () => {
  const cards = Array.from({ length: 1600 }, (_, n) => [
    `tasks/one-shots/2026-04-01-0100-task-${n}.md`,
    card({ title: `Task ${n}`, body: 'text '.repeat(200) }),
  ])
  expect(makeRepository().stage(Object.fromEntries(cards)).json('--staged').files.cards).toBe(1600)
})

test('only the start of a huge support doc is unpacked', () => {
  const doc = 'tasks/one-shots/2026-04-01-0100-planning-dump.md'
  const repo = healthyRepository().stage({ [doc]: randomBytes(12_000_000).toString('base64') })
  // With the object's second half cut off, any reader of the whole would fail.
  const object = repo.path('.git/objects', repo.git('rev-parse', `:${doc}`).replace(/^../, '$&/'))
  chmodSync(object, 0o644)
  truncateSync(object, Math.floor(statSync(object).size / 2))
  expect(repo.json('--staged').files).toEqual({ cards: 2, ignored: 1, archived: 0 })
})

test('a missing object is an error, not a clean board', () => {
  const repo = healthyRepository().stage({ [NOTES]: BROKEN })
  rmSync(repo.path('.git/objects', repo.git('rev-parse', `:${NOTES}`).replace(/^../, '$&/')), { force: true })
  expectRefused(repo.cli('--staged'), /is missing from the repository/)
})

test('--staged is quiet without a board or a change to it, and still gives JSON', () => {
  const bare = makeRepository().stage({ 'diary.md': 'Monday' })
  expect(bare.cli('--staged')).toMatchObject(SILENT)
  expect(bare.json('--staged').issues).toEqual([])
  const untouched = healthyRepository().seed({ [NOTES]: BROKEN })
  expect(untouched.cli('--staged')).toMatchObject(SILENT)
  expect(baseline(untouched.json('--staged'))).toEqual([['schema-invalid', false, false]])
})

test('--staged finds a board that is only in the index, from any folder', () => {
  const repo = healthyRepository().stage({ [NOTES]: BROKEN, 'diary/monday.md': 'Rain' })
  rmSync(repo.path('tasks'), { recursive: true })
  expectBlocked(repo.at('diary').cli('--staged'))
  expectBlocked(repo.at('..').cli('--staged', `--root=${repo.path('tasks')}`))
})

test('--since checks the working tree against the merge base', () => {
  const repo = healthyRepository().seed({ [NOTES]: BROKEN })
  repo.git('branch', 'side')
  repo.seed({ [NOTES]: card() }).git('switch', 'side')
  expectPassed(repo.at('tasks/one-shots').cli('--since=main'), '1 live')
  repo.write({ [LOGIN]: BROKEN })
  expect(baseline(repo.json('--since=main'))).toEqual([
    ['schema-invalid', true, true],
    ['schema-invalid', false, false],
  ])
  expect(repo.cli('--since=main').status).toBe(1)
  expect(repo.cli('--since=main', KEYS).status).toBe(0)
})

test('--since with --fail-on', () => {
  const repo = healthyRepository().seed({ [NOTES]: BROKEN })
  const statuses = () => ['live', 'any', 'never'].map((level) => repo.cli('--since=HEAD', `--fail-on=${level}`).status)
  expect(statuses()).toEqual([0, 0, 0])
  repo.write({ [KEYS]: card({ status: 'done' }) })
  expect(statuses()).toEqual([0, 1, 0])
  expect(repo.cli('--since=HEAD', '--fail-on=any').stdout).toMatch(
    /migration org-not-archived\n[\s\S]*not blocking: 1 live\n/,
  )
  repo.write({ [LOGIN]: BROKEN })
  expect(statuses()).toEqual([1, 1, 0])
})

test('what cannot be checked gets one line', () => {
  const repo = healthyRepository()
  for (const revision of ['nowhere', '--output=x', '']) expectRefused(repo.cli(`--since=${revision}`), /has no commit/)
  repo.git('checkout', '--orphan', 'unrelated')
  expectRefused(repo.seed({ 'diary.md': 'Monday' }).cli('--since=main'), /no merge base/)
  expectRefused(repo.with({ PATH: repo.top }).cli('--staged'), /git is not on PATH/)
  rmSync(repo.path('.git'), { recursive: true })
  expectRefused(repo.cli('--staged'), /not a git repository/)
})
