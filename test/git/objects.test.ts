// What is read from git's objects, and with how many processes.

import { rmSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { readFiles } from '../../src/io/git/objects.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  healthyRepository,
  KEYS,
  LOGIN,
  LOGIN_STEM,
  NOTES,
} from '../hook/scene.js'
import { isWindows } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { withCalls } from './scene.js'

const cards = (count, body, folder = 'one-shots', status = 'drafting') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `tasks/${folder}/2026-04-01-0100-${status}-${n}.md`,
      card({ title: `Task ${n}`, status, body }),
    ]),
  )

test('each name gets its own answer, beside a huge file too', () => {
  const repo = makeRepository()
    .seed({ 'a b.md': 'a', 'é/b.md': 'b', 'huge.md': 'start'.padEnd(3_000_000) })
    .inProcess()
  const read = (...paths) =>
    readFiles(
      repo.top,
      paths.map((path) => `HEAD:${path}`),
    ).map((one) => one?.text.trim())
  const paths = ['none.md', 'a b.md', 'é', 'two\nlines', 'é/b.md']
  const texts = [undefined, 'a', undefined, undefined, 'b']
  expect(read(...paths)).toEqual(texts)
  expect(read('huge.md', ...paths)).toEqual(['start', ...texts])
})

describe.skipIf(isWindows)('the number of processes', () => {
  test('is four for the usual commit, and one more for the archived cards that are linked', () => {
    const repo = healthyRepository().seed({ ...cards(30), ...cards(30, 'Old', 'archive/one-shots', 'done') })
    expect(withCalls(repo.stage(cards(20, 'Edited')), '--staged').calls).toHaveLength(4)
    repo.stage({ [NOTES]: card({ dependsOn: '2026-04-01-0100-done-1' }) })
    const result = withCalls(repo, '--staged')
    expectPassed(result)
    expect(result.calls).toHaveLength(5)
  })

  test('does not grow with the blobs that a partial clone lacks', () => {
    const origin = makeRepository().seed(cards(30, 'First')).seed(cards(30, 'Second'))
    origin.git('config', 'uploadpack.allowFilter', 'true')
    origin.git('clone', '--quiet', '--filter=blob:none', pathToFileURL(origin.top).href, '../clone')
    const clone = origin.at('../clone', { GIT_TRACE: origin.path('../trace') }).write({ [NOTES]: BROKEN })
    expect(clone.cli('--since=HEAD~').status).toBe(1)
    expect(origin.read('../trace').match(/built-in: git .*\bfetch /g)).toHaveLength(1)
  })
})

describe.skipIf(isWindows)('cards behind a filter', () => {
  function encrypted() {
    const repo = makeRepository()
    for (const way of ['clean', 'smudge']) repo.git('config', `filter.secret.${way}`, 'tr a-z n-za-m')
    return repo.seed({
      '.gitattributes': 'tasks/** filter=secret\n',
      'tasks/.ouro-task-lint.yaml': 'preset: recommended\n',
      [LOGIN]: card(),
      [KEYS]: card({ dependsOn: LOGIN_STEM }),
      ...cards(1, 'An old issue', 'one-shots', 'wip'),
    })
  }

  test('are checked as they are staged, not as they are on disk', () => {
    const repo = encrypted()
    expect(repo.git('show', `HEAD:${LOGIN}`)).not.toContain('kind')
    expectBlocked(
      repo
        .stage({ [NOTES]: BROKEN })
        .write({ [NOTES]: card() })
        .cli('--staged'),
    )
    expectPassed(
      repo
        .stage({})
        .write({ [NOTES]: BROKEN })
        .cli('--staged'),
      '1 live',
    )
  })

  test('keep their old issues as old, and are missed when they go', () => {
    const repo = encrypted()
    expectPassed(repo.cli('--since=HEAD'), '1 live')
    rmSync(repo.path(LOGIN))
    expectBlocked(repo.stage({}).cli('--staged'), 'link-broken-dependency')
  })
})
