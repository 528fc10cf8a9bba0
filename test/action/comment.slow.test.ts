// The comment from end to end. thread.test.ts has its paging, refusals and retries in process.

import { beforeEach, describe, expect, test } from 'vitest'
import { broken, healthy, legacy, many, pathOf } from './cards.js'
import { startGithub, TOKEN } from './github.js'
import { htmlOf } from './html.js'
import { Origin } from './origin.js'
import { runAction, SERVER } from './runner.js'

let github: Awaited<ReturnType<typeof startGithub>>
let origin: Origin
beforeEach(async () => {
  github = await startGithub()
  origin = new Origin(healthy('fine'))
})

const push = (files, inputs = {}) => runAction(github, origin.pullRequest(files), inputs)
const bodies = () => github.comments.map((comment) => comment.body)
const notesOf = (run) => run.warnings.filter((warning) => !warning.file).map((warning) => warning.message)

describe('one comment', () => {
  test('is not posted for a clean board, which still gets a summary', async () => {
    const run = await push(healthy('new'))
    expect(github.writes()).toEqual([])
    expect(run).toMatchObject({ status: 0, outputs: { health: 'clean' }, summary: expect.stringContaining('clean') })
  })

  test('links to the line, and is updated in place until the board is clean', async () => {
    const job = origin.pullRequest(broken('new'))
    await runAction(github, job)
    expect(bodies()).toEqual([
      expect.stringContaining(`(${SERVER}/acme/agent/blob/${job.sha}/${pathOf('new')}?plain=1#L4)`),
    ])
    await push(healthy('new'))
    expect(bodies()).toEqual([expect.stringContaining('✅ Task board: clean')])
    expect(github.writes()).toEqual(['POST', 'PATCH'])
  })

  test('is left alone by a push that changes no issue', async () => {
    await push(legacy('new'))
    await push({ 'README.md': 'Hello\n' })
    expect(github.writes()).toEqual(['POST'])
  })

  test('is kept for each of two boards', async () => {
    const job = origin.pullRequest({ ...legacy('one'), ...broken('two', 'tasks-b/tasks') })
    for (const root of ['.', 'tasks-b', 'tasks', 'tasks-b/tasks/']) await runAction(github, job, { root })
    expect(bodies()).toEqual([expect.stringContaining('0800-one.md'), expect.stringContaining('0800-two.md')])
    expect(github.writes()).toEqual(['POST', 'POST'])
  })

  test('is what remains when two jobs post at once', async () => {
    const waiting = []
    github.beforeCreate = () =>
      new Promise((resume) => {
        if (waiting.push(resume) === 2) for (const go of waiting) go()
      })
    const job = origin.pullRequest(legacy('new'))
    const duplicate = { ...job, workspace: origin.checkout(job.sha) }
    const runs = await Promise.all([runAction(github, job), runAction(github, duplicate)])
    expect(github.comments).toMatchObject([{ id: 1 }])
    expect(runs.flatMap(notesOf)).toEqual([])
  })

  test('is not asked for with comment: false', async () => {
    const run = await push(broken('new'), { comment: 'false' })
    expect(github.requests).toEqual([])
    expect(run.summary).toContain('1 blocking issue')
  })

  test('is not asked for without a pull request', async () => {
    origin.commit('queue', broken('new'))
    const run = await runAction(github, origin.job('merge_group', 'queue', { merge_group: { base_sha: origin.first } }))
    expect([run.status, github.requests]).toEqual([1, []])
  })

  test('is cut at whole rows, with counts, when the report is long', async () => {
    origin.commit('main', many(400, legacy, 'old'))
    const run = await push({ ...many(300, broken, 'bad'), ...many(400, legacy, 'new') })
    const [body] = bodies()
    const countIn = (section) => {
      const rows = section.split('\n').filter((line) => line.startsWith('- '))
      for (const row of rows.slice(0, -1)) expect(row).toMatch(/^- \[.*(?:processing|task`|\.)$/)
      return rows.length - 1 + Number(/^- … and (\d+) more$/.exec(rows.at(-1))[1])
    }
    const sections = body.split(/^#### |^<details>/m).slice(1, 4)
    expect(sections.map(countIn)).toEqual([300, 400, 400])
    expect(htmlOf(body)).toMatch(/… and \d+ more files<\/p>\s*<\/details>\s*<h4>Run it locally/)
    expect(run.summary).not.toContain('… and')
  })
})

test("a fork's refusal is one warning, and changes no verdict", async () => {
  github.refuseWrites = [403, 'Resource not accessible by integration']
  const run = await push(legacy('new'))
  expect(run).toMatchObject({ status: 0, errors: [], summary: expect.stringContaining('1 new migration issue') })
  expect(notesOf(run)).toEqual([expect.stringContaining('pull-requests: write')])
  expect((await push(broken('bad'))).status).toBe(1)
})

test('a refused token is not printed', async () => {
  const run = await push(legacy('new'), { 'github-token': `${TOKEN}\nsecond line` })
  expect([run.status, notesOf(run)]).toEqual([0, [expect.stringContaining('The comment')]])
  expect(run.log + run.summary).not.toContain(TOKEN)
})
