import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { reviewBoards } from '../../src/app/review-boards.js'
import { groupByVerdict } from '../../src/report/github/findings.js'
import { reviewMarkdown } from '../../src/report/github/review.js'
import { tempFolder } from '../support/files.js'
import { useEnvironment } from '../support/git.js'
import { broken, healthy, legacy, many, pathOf } from './cards.js'
import { cleanEnvironment, git, NO_COMMIT, Origin } from './origin.js'

let origin: Origin
beforeEach(() => {
  useEnvironment({ ...cleanEnvironment(), GIT_CONFIG_COUNT: '0' })
  origin = new Origin({ ...healthy('fine'), ...broken('old') })
})

async function review({ workspace, event, ...job }, options = {}) {
  const defaults = { folder: workspace, roots: ['.'], preset: undefined, failOn: 'live', base: undefined }
  const [first] = await reviewBoards({ ...defaults, ...options }, { name: event, ...job })
  return first
}

async function expectBlocked(job, slugs, options = {}) {
  const run = await review(job, options)
  const blocking = groupByVerdict(run).blocking.map((issue) => `${run.root}/${issue.target}`)
  expect(blocking).toEqual(slugs.map((slug) => pathOf(slug, options.root)))
  return run
}

const notesOf = (run) => (run.caveat ? [run.caveat] : [])
const loseOrigin = (job) => git(job.workspace, 'remote', 'set-url', 'origin', join(tempFolder(), 'gone'))

describe('a pull request', () => {
  test('is blocked only by the live issue that it adds, in a depth-1 clone', async () => {
    const job = origin.pullRequest({ ...broken('new'), ...legacy('legacy') })
    expect(() => git(job.workspace, 'rev-parse', 'HEAD^1')).toThrow()
    const run = await expectBlocked(job, ['new'])
    expect(run.base).toEqual({ health: { live: 1, migration: 0 }, fixed: [] })
    expect(notesOf(run)).toEqual([])
  })

  test('is blocked by an archived card that it edits back to an active status, and by no other', async () => {
    const archived = (slug, status) => broken(slug, 'tasks/archive', status)
    origin.commit('main', { ...archived('edited', 'done'), ...archived('parked', 'paused') })
    await expectBlocked(origin.pullRequest(archived('edited', 'processing')), ['edited'], { root: 'tasks/archive' })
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
    expect(reviewMarkdown(run, 9999)).toMatch(/base is not available/)
    expect(reviewMarkdown(run, 9999)).not.toMatch(/\bnew\b|older/i)
  })

  test('is not passed unseen under pull_request_target', async () => {
    const { payload } = origin.pullRequest(broken('new'))
    await expect(review(origin.job('pull_request_target', 'main', payload))).rejects.toThrow('use pull_request')
  })

  test('that moves the board keeps its old issues as old', async () => {
    const root = 'agents/kim/tasks'
    const gone = { [pathOf('fine')]: null, [pathOf('old')]: null }
    const job = origin.pullRequest({
      ...gone,
      ...healthy('fine', root),
      ...broken('old', root),
      ...broken('new', root),
    })
    await expectBlocked(job, ['new'], { root, roots: [root] })
  })

  test('in a container, whose workspace belongs to another user, trusts that folder only', async () => {
    const job = origin.pullRequest(broken('new'), { depth: 2 })
    vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1')
    await expectBlocked(job, ['new'])
    expect(process.env).toMatchObject({
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'safe.directory',
      GIT_CONFIG_VALUE_0: job.workspace.replaceAll('\\', '/'),
    })
  })

  test('whose test merge puts an edit on the wrong card is blocked, in a depth-1 clone', async () => {
    const [text] = Object.values(healthy('fine'))
    origin.commit('feature', { [pathOf('fine')]: `${text}\nA note.\n` })
    const archived = `${text.replace('drafting', 'done')}\n${'Much was done. '.repeat(40)}\n`
    origin.commit('main', { [pathOf('fine')]: null, [pathOf('fine', 'tasks/archive')]: archived, ...healthy('next') })
    await expectBlocked(origin.pullRequest({}), ['next'])
  })

  test('whose own branch has such a merge is blocked too', async () => {
    const [text] = Object.values(healthy('fine'))
    origin.commit('feature', { [pathOf('fine')]: `${text}\nA note.\n` })
    const archived = `${text.replace('drafting', 'done')}\n${'Much was done. '.repeat(40)}\n`
    origin.commit('main', { [pathOf('fine')]: null, [pathOf('fine', 'tasks/archive')]: archived, ...healthy('next') })
    origin.git('switch', 'feature')
    origin.git('merge', '--no-edit', 'main')
    await expectBlocked(origin.pullRequest({ 'code.txt': 'More work' }), ['next'])
  })

  test('of several commits and no merge leaves the clone shallow', async () => {
    origin.commit('main', healthy('earlier'))
    origin.commit('feature', healthy('first'))
    const job = origin.pullRequest(broken('new'))
    await expectBlocked(job, ['new'])
    expect(git(job.workspace, 'rev-parse', '--is-shallow-repository')).toBe('true')
  })

  test('has not deleted the cards that a sparse checkout leaves out', async () => {
    const job = origin.pullRequest(broken('new'))
    git(job.workspace, 'sparse-checkout', 'set', '--no-cone', pathOf('new'))
    expect((await expectBlocked(job, ['new'])).deleted).toEqual([])
  })

  test('in a clone without blobs fetches those of the base at once', async () => {
    origin.commit('main', many(12, legacy, 'card'))
    const job = origin.pullRequest({ ...many(12, healthy, 'card'), ...broken('new') }, { filter: 'blob:none' })
    const packs = () => readdirSync(join(job.workspace, '.git/objects/pack')).filter((name) => name.endsWith('.pack'))
    const before = packs().length
    expect((await expectBlocked(job, ['new'])).base.fixed).toHaveLength(12)
    // Each parent with its trees, and the blobs.
    expect(packs()).toHaveLength(before + 3)
  })

  test('may be checked out in a folder of the workspace', async () => {
    const job = { ...origin.pullRequest(broken('new')), workspace: tempFolder() }
    mkdirSync(join(job.workspace, 'clone'))
    origin.checkout(job.sha, 1, join(job.workspace, 'clone'))
    await expectBlocked(job, ['new'], { roots: ['clone'] })
  })
})

test('a merge group is compared with its base', async () => {
  origin.commit('queue', broken('new'))
  origin.commit('queue', healthy('later'))
  await expectBlocked(origin.job('merge_group', 'queue', { merge_group: { base_sha: origin.first } }), ['new'])
})

describe('a push', () => {
  const unfetchable = 'f'.repeat(40)

  test('is compared over all its commits', async () => {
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

  test("that is the repository's first is checked whole, and says so", async () => {
    const run = await expectBlocked(origin.job('push', 'main', { before: NO_COMMIT }), ['old'])
    expect(notesOf(run)).toEqual([expect.stringContaining('first push')])
  })

  test('by force falls back on the default branch, and says so', async () => {
    origin.commit('feature', broken('new'))
    const run = await expectBlocked(origin.job('push', 'feature', { before: unfetchable }), ['new'])
    expect(notesOf(run)).toEqual([expect.stringContaining('the base is "origin/main"')])
  })

  test('by force to the default branch is checked whole, and says so', async () => {
    const run = await expectBlocked(origin.job('push', 'main', { before: unfetchable }), ['old'])
    expect(notesOf(run)).toEqual([expect.stringContaining('base is not available')])
  })
})

test('an event that has no base checks the whole board', async () => {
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
    await expect(review(origin.pullRequest(healthy('new')), { base })).rejects.toThrow(`the input base is "${base}"`)
  })

  test('does not let a commit pass by comparison with itself', async () => {
    const run = await expectBlocked(origin.job('workflow_dispatch', 'main'), ['old'], { base: 'main' })
    expect(notesOf(run)).toEqual([expect.stringContaining('already holds this commit')])
  })
})
