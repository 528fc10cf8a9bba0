import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { tempFolder } from '../support/files.js'
import { broken, healthy, legacy, pathOf } from './cards.js'
import { startGithub } from './github.js'
import { git, NO_COMMIT, Origin } from './origin.js'
import { runAction } from './runner.js'

let github: Awaited<ReturnType<typeof startGithub>>
let origin: Origin
beforeEach(async () => {
  github = await startGithub()
  origin = new Origin({ ...healthy('fine'), ...broken('old') })
})

async function expectBlocked(job, slugs, inputs = {}) {
  const run = await runAction(github, job, inputs)
  expect(run.errors.map((error) => error.file)).toEqual(slugs.map((slug) => pathOf(slug)))
  expect(run.status).toBe(slugs.length > 0 ? 1 : 0)
  return run
}

const notesOf = (run) => run.warnings.filter((warning) => !warning.file).map((warning) => warning.message)
const loseOrigin = (job) => git(job.workspace, 'remote', 'set-url', 'origin', join(tempFolder(), 'gone'))

describe('a pull request', () => {
  test('is blocked only by the live issue that it adds, in a depth-1 clone', async () => {
    const job = origin.pullRequest({ ...broken('new'), ...legacy('legacy') })
    expect(() => git(job.workspace, 'rev-parse', 'HEAD^1')).toThrow()
    const run = await expectBlocked(job, ['new'])
    expect(run.outputs).toEqual({ live: '2', migration: '1', blocking: '1', health: '2 live, 1 migration' })
    expect(notesOf(run)).toEqual([])
  })

  test("is not blamed for others' work when the payload's base lags", async () => {
    origin.commit('main', broken('theirs'))
    await expectBlocked(origin.pullRequest(healthy('mine')), [])
  })

  test('keeps the old issues of a card that it renames as old', async () => {
    await expectBlocked(
      origin.pullRequest({ [pathOf('old')]: null, [pathOf('moved')]: broken('old')[pathOf('old')] }),
      [],
    )
  })

  test('whose own head is checked out is compared with the merge base', async () => {
    origin.commit('feature', broken('early'))
    origin.commit('main', healthy('old'))
    await expectBlocked(origin.pullRequest(healthy('late'), { checkOutHead: true }), ['early'])
  })

  test.each([1, 0])('at fetch-depth %i leaves the files, the refs and the depth as they were', async (depth) => {
    const job = origin.pullRequest(broken('new'), { depth })
    const state = () =>
      [['status', '--porcelain', '--ignored'], ['for-each-ref'], ['rev-list', 'HEAD']].map((args) =>
        git(job.workspace, ...args),
      )
    const before = state()
    await expectBlocked(job, ['new'])
    expect(state()).toEqual(before)
  })

  test('needs no fetch at fetch-depth 2', async () => {
    const job = origin.pullRequest(broken('new'), { depth: 2 })
    loseOrigin(job)
    await expectBlocked(job, ['new'])
  })

  test('whose base cannot be fetched says so, says how to provide it, and calls nothing new', async () => {
    const job = origin.pullRequest(legacy('legacy'))
    loseOrigin(job)
    const run = await expectBlocked(job, ['old'])
    expect(notesOf(run)).toEqual([expect.stringMatching(/base is not available.*whole board.*fetch-depth: 0/)])
    expect(github.comments[0].body).toMatch(/base is not available/)
    expect(github.comments[0].body).not.toMatch(/\bnew\b|older/i)
  })

  test('is not passed unseen under pull_request_target', async () => {
    const { payload } = origin.pullRequest(broken('new'))
    const run = await runAction(github, origin.job('pull_request_target', 'main', payload))
    expect(run).toMatchObject({ status: 2, errors: [{ message: expect.stringContaining('use pull_request') }] })
  })

  test('may be checked out in a folder of the workspace', async () => {
    const job = { ...origin.pullRequest(broken('new')), workspace: tempFolder() }
    mkdirSync(join(job.workspace, 'clone'))
    origin.checkout(job.sha, 1, join(job.workspace, 'clone'))
    await expectBlocked(job, ['new'], { root: 'clone' })
  })
})

test('a merge group is compared with its base, and gets no comment', async () => {
  origin.commit('queue', broken('new'))
  origin.commit('queue', healthy('later'))
  await expectBlocked(origin.job('merge_group', 'queue', { merge_group: { base_sha: origin.first } }), ['new'])
  expect(github.requests).toEqual([])
})

describe('a push', () => {
  const unfetchable = 'f'.repeat(40)

  test('is judged over all its commits', async () => {
    origin.commit('main', broken('new'))
    origin.commit('main', healthy('later'))
    await expectBlocked(origin.job('push', 'main', { before: origin.first }), ['new'])
  })

  test('of a new branch is compared with where it left the default branch', async () => {
    origin.commit('feature', broken('new'))
    origin.commit('feature', healthy('later'))
    origin.commit('main', healthy('old'))
    await expectBlocked(origin.job('push', 'feature', { before: NO_COMMIT }), ['new'])
  })

  test("that is the repository's first is judged whole, with a word", async () => {
    const run = await expectBlocked(origin.job('push', 'main', { before: NO_COMMIT }), ['old'])
    expect(notesOf(run)).toEqual([expect.stringContaining('first push')])
  })

  test('by force falls back on the default branch, with a word', async () => {
    origin.commit('feature', broken('new'))
    const run = await expectBlocked(origin.job('push', 'feature', { before: unfetchable }), ['new'])
    expect(notesOf(run)).toEqual([expect.stringContaining('the base is "origin/main"')])
  })

  test('by force to the default branch is judged whole, with a word', async () => {
    const run = await expectBlocked(origin.job('push', 'main', { before: unfetchable }), ['old'])
    expect(notesOf(run)).toEqual([expect.stringContaining('base is not available')])
  })
})

test('an event that has no base judges the whole board', async () => {
  const run = await expectBlocked(origin.job('schedule', 'main'), ['old'])
  expect(notesOf(run)).toEqual([])
})

describe('the input base', () => {
  test.each(['main', 'origin/main', 'v1', 'an id'])('may be %s, which the clone lacks', async (base) => {
    origin.git('tag', '--annotate', '-m', 'Release', 'v1')
    origin.commit('feature', broken('new'))
    const job = origin.job('workflow_dispatch', 'feature')
    await expectBlocked(job, ['new'], { base: base === 'an id' ? origin.first : base })
  })

  test.each(['mian', '--all', 'f'.repeat(40)])('never passes when it is wrong: %s', async (base) => {
    const run = await runAction(github, origin.pullRequest(healthy('new')), { base })
    expect(run).toMatchObject({
      status: 2,
      errors: [{ message: expect.stringContaining(`the input base is "${base}"`) }],
    })
  })

  test('does not let a commit pass by comparison with itself', async () => {
    const run = await expectBlocked(origin.job('workflow_dispatch', 'main'), ['old'], { base: 'main' })
    expect(notesOf(run)).toEqual([expect.stringContaining('already holds this commit')])
  })
})
