// A commit that has only a part of a change to the board, as `git commit -a` makes it.

import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { lintChange } from '../../src/library/index.js'
import { isWindows } from '../support/files.js'
import {
  card,
  expectPassed,
  healthyRepository,
  hookedRepository,
  KEYS,
  LOGIN,
  LOGIN_STEM,
  NOTES,
  runNext,
} from './scene.js'

const NOTES_STEM = '2026-03-31-1000-release-notes'
const archived = (path) => path.replace('tasks/', 'tasks/archive/')
const workDir = (path) => path.replace('.md', '')
const inBoard = (path) => path.replace('tasks/', '')
const DRAFT = { 'tasks/one-shots/2026-03-30-0900-draft.md': card({ title: 'Unrelated' }) }
const WORK = { [`${workDir(KEYS)}/plan.md`]: 'Plan', [`${workDir(KEYS)}/data/a.csv`]: '1' }

function move(repo, from, to) {
  mkdirSync(dirname(repo.path(to)), { recursive: true })
  renameSync(repo.path(from), repo.path(to))
  return repo
}

test.skipIf(isWindows).each([
  [
    'that nothing links to',
    'rotate-keys',
    `${archived(KEYS)} is not staged, so this commit would only delete ${KEYS}\n`,
  ],
  ['that another depends on', 'fix-login', 'link-broken-dependency'],
])('commit -a after finishing a card %s is blocked with the command that mends it', (_, slug, reason) => {
  const repo = hookedRepository().seed(WORK).write(DRAFT).at('tasks/one-shots')
  repo.cli('set', slug, 'status=done')
  const { status, output } = repo.commit('-a')
  expect(output).not.toContain('health: clean')
  expect(output).toContain(reason)
  expect(output).toMatch(/^next: git add \.\.\/archive\/\S+\nRun that/m)
  expect([status, output.includes('deleted:')]).toEqual([1, false])
  runNext(repo, output)
  expectPassed(repo.commit('-a'))
  expect(repo.git('status', '--porcelain')).toBe(`?? ${Object.keys(DRAFT)}`)
})

const RENAMED = 'tasks/one-shots/2026-04-01-1100-new-keys.md'
const ONGOING = KEYS.replace('one-shots', 'ongoing')
const OLD = { [archived(NOTES)]: card({ title: 'Notes', status: 'done' }) }

/** Each has a name, a change after which `git add -u` is run, what is left to add, and how many files have moved. */
test.each([
  ['a reopened card', (repo) => move(repo, archived(NOTES), NOTES).write({ [NOTES]: card() }), [NOTES], 1],
  [
    'a change of type',
    (repo) => move(repo, KEYS, ONGOING).write({ [ONGOING]: card().replace('one-shot', 'ongoing') }),
    [ONGOING],
    1,
  ],
  [
    'a renamed and edited card with its work directory, without the files that git never had',
    (repo) =>
      move(move(repo, KEYS, RENAMED), workDir(KEYS), workDir(RENAMED)).write({
        [RENAMED]: card({ title: 'Rotate keys', body: 'Soon.' }),
        [`${workDir(RENAMED)}/scratch.txt`]: '',
      }),
    [RENAMED, `${workDir(RENAMED)}/data/a.csv`, `${workDir(RENAMED)}/plan.md`],
    3,
  ],
  [
    'a work directory whose card is staged',
    (repo) => {
      move(move(repo, KEYS, archived(KEYS)), workDir(KEYS), archived(workDir(KEYS))).git('add', archived(KEYS))
    },
    [archived(workDir(KEYS))],
    2,
  ],
  [
    'a new card that a staged one links to, and the one that it links to',
    (repo) =>
      repo.write({
        [LOGIN]: card({ dependsOn: '2026-04-01-1100-new-keys' }),
        [RENAMED]: card({ dependsOn: '2026-04-02-0000-deep' }),
        'tasks/one-shots/2026-04-02-0000-deep.md': card(),
      }),
    [RENAMED, 'tasks/one-shots/2026-04-02-0000-deep.md'],
    0,
  ],
  ['a new card that nothing links to', (repo) => repo.write({ [LOGIN]: card({ dependsOn: NOTES_STEM }) })],
  ['a deleted card, beside a new one of the same minute', (repo) => rmSync(repo.path(KEYS))],
  ['a trashed card', (repo) => move(repo, KEYS, KEYS.replace('tasks/', 'tasks/.trash/'))],
  ['a card that is only taken out of git', (repo) => repo.git('rm', '--cached', KEYS)],
  ['an archive that git ignores', (repo) => move(repo, KEYS, archived(KEYS)).write({ '.gitignore': 'archive\n' })],
])('%s', async (_, change, paths = undefined, moves = undefined) => {
  const repo = healthyRepository()
    .seed({ ...WORK, ...OLD })
    .write(DRAFT)
    .inProcess()
  change(repo)
  repo.git('add', '--update')
  const check = () => lintChange({ root: repo.top, staged: true })
  const { unstaged } = await check()
  expect([unstaged?.paths, unstaged?.moved.length]).toEqual([paths?.map(inBoard), moves])
  if (paths) repo.git('add', ...paths)
  const after = await check()
  expect([after.unstaged, after.issues.filter((issue) => issue.blocking)]).toEqual([undefined, []])
})

test('a fix that is not staged is to be staged, not made again', async () => {
  const repo = healthyRepository().inProcess()
  repo.git('mv', LOGIN, RENAMED)
  repo.write({ ...DRAFT, [KEYS]: repo.read(KEYS).replace(LOGIN_STEM, '2026-04-01-1100-new-keys') })
  expect((await lintChange({ root: repo.top, staged: true })).unstaged).toEqual({ paths: [inBoard(KEYS)], moved: [] })
})

test('a commit of named paths is told to name the new one too', () => {
  const repo = move(hookedRepository(), KEYS, archived(KEYS))
  expect(repo.commit(KEYS).output).toContain(
    `git add ${archived(KEYS)}\nRun that to stage the fix, and commit again, naming`,
  )
})
