import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { cli } from '../support/cli.js'
import { filesIn, isWindows, PROJECT, tempFolder, writeFiles } from '../support/files.js'
import { broken, healthy, legacy, many, pathOf } from './cards.js'
import { REPOSITORY, startGithub } from './github.js'
import { htmlOf, outsideCode } from './html.js'
import { Origin } from './origin.js'
import { runAction, SERVER } from './runner.js'
import { checkedSarif, uriOf } from './sarif.js'

let github: Awaited<ReturnType<typeof startGithub>>
beforeEach(async () => {
  github = await startGithub()
})

const pullRequest = (files, base = {}) => new Origin({ ...healthy('fine'), ...base }).pullRequest(files)

describe('annotations', () => {
  test('find their file and line when the board is in a subfolder', async () => {
    const root = 'agents/a, b.ouro/tasks'
    const run = await runAction(github, pullRequest(broken('new', root)), { root })
    expect(run.errors).toMatchObject([
      { file: pathOf('new', root), line: '4', col: '9', title: 'schema-invalid (live)' },
    ])
    expect(run.errors[0].message).toContain(`${pathOf('new', root)}:4:9`)
  })

  test("put blocking ones first, and leave room for the action's own warning", async () => {
    github.refuseWrites = [403, 'Resource not accessible by integration']
    const job = pullRequest({ ...many(12, broken, 'new'), ...many(12, legacy, 'added') }, many(12, legacy, 'old'))
    const run = await runAction(github, job)
    const each = (count, name, text) => Array(count).fill({ name, message: expect.stringContaining(text) })
    expect(run.commands).toMatchObject([
      ...each(10, 'error', '-new-'),
      ...each(9, 'warning', '-added-'),
      ...each(10, 'notice', '-old-'),
      ...each(1, 'warning', 'The comment'),
    ])
    expect(run.log).toContain('not annotated: 7 more issues')
  })
})

describe('inputs', () => {
  test.each([
    ['live', legacy, 0],
    ['any', legacy, 1],
    ['any', healthy, 0],
    ['never', broken, 0],
  ])('fail-on %s (case %#)', async (level, card, status) => {
    const run = await runAction(github, pullRequest(card('new'), legacy('old')), { 'fail-on': level })
    expect(run.status).toBe(status)
    expect(run.summary.includes('❌')).toBe(status === 1)
    const flag = level === 'live' ? '' : ` --fail-on=${level}`
    expect(run.summary).toContain(`--since=origin/main${flag}\` gives this verdict`)
  })

  test("preset overrides the board's configuration only when given", async () => {
    const sparse = { 'tasks/one-shots/sparse.md': '---\nkind: task\ntype: one-shot\nstatus: drafting\n---\n' }
    const job = pullRequest({ ...sparse, 'tasks/.ouro-task-lint.yaml': 'preset: strict\n' })
    const count = async (preset) => Number((await runAction(github, job, { preset })).outputs.migration)
    const strict = await count('strict')
    expect(await count('')).toBe(strict)
    expect(await count('recommended')).toBeLessThan(strict)
  })

  test.each([
    [{ 'fail-on': 'all' }, 'the input fail-on is "all"; it must be one of live, any, never'],
    [{ comment: 'yes' }, 'the input comment is "yes"'],
    [{ preset: 'lax' }, 'the input preset is "lax"'],
    [{ root: 'elsewhere' }, 'no board in'],
  ])('%j is one line and exit 2', async (inputs, message) => {
    const run = await runAction(github, pullRequest({}), inputs)
    expect(run).toMatchObject({ status: 2, errors: [{ message: expect.stringContaining(message) }] })
    expect(run.log.trim().split('\n')).toHaveLength(1)
    expect(run.summary).toContain('not checked')
  })

  test('root may name several boards, each with its own comment, configuration and SARIF run', async () => {
    const config = { 'sam/tasks/.ouro-task-lint.yaml': 'rules:\n  link-cycel: off\n' }
    const job = pullRequest({ ...broken('new', 'kim/tasks'), ...legacy('legacy', 'sam/tasks'), ...config })
    const run = await runAction(github, job, { root: 'kim\n  sam/tasks\nkim/tasks\n', 'sarif-file': 'all.sarif' })
    expect(run).toMatchObject({ status: 1, errors: [{ file: pathOf('new', 'kim/tasks') }] })
    expect(run.outputs).toEqual({ live: '1', migration: '1', blocking: '1', health: '1 live, 1 migration' })
    expect(run.warnings.at(-1).message).toMatch(/^sam.tasks.*unknown rule code.*did you mean link-cycle/)
    expect(github.comments.map(({ body }) => body)).toEqual([
      expect.stringContaining('1 blocking issue'),
      expect.stringContaining('unknown rule code'),
    ])
    expect(run.summary).toMatch(/`kim.tasks`[\s\S]*`sam.tasks`/)
    checkedSarif(readFileSync(join(job.workspace, 'all.sarif'), 'utf8'), 2)
  })

  test('sarif-file gets valid SARIF that tells new from old', async () => {
    const job = pullRequest(broken('new'), legacy('old'))
    await runAction(github, job, { 'sarif-file': 'reports/board.sarif' })
    const { results } = checkedSarif(readFileSync(join(job.workspace, 'reports/board.sarif'), 'utf8'))
    expect(results.map((result) => [uriOf(result), result.level, result.baselineState])).toEqual([
      [pathOf('new'), 'error', 'new'],
      [pathOf('old'), 'warning', 'unchanged'],
    ])
  })
})

describe("a pull request's files", () => {
  const TEXT = 'x" @octocat (#1) :tada: <img src=x> [a](http://a.invalid) `|` x##[error] %0A::'

  test.skipIf(isWindows)('stay text in the comment, the summary and the log', async () => {
    const names = ['@octocat', 'a`b``c', '](x) <b>', '\n::error::x\n', '##[error]x', '--><!-- ouro-task-lint: b -->']
    const body = `\n\`\`\`\n</details>\n@octocat\n::error::x\n`
    const cards = names.flatMap((name) => Object.entries(broken(name, undefined, TEXT)))
    const fixable = { [pathOf('fixable')]: `---\ntype: one-shot\n \`\`\`\nstatus: drafting\n---${body}` }
    const run = await runAction(github, pullRequest({ ...Object.fromEntries(cards), ...fixable }))

    expect(Number(run.outputs.blocking)).toBeGreaterThanOrEqual(names.length)
    for (const command of run.commands) expect(command.title).toMatch(/^[a-z-]+ \((?:live|migration)\)$/)
    for (const markdown of [github.comments[0].body.replace(/^.*\n/, ''), run.summary]) {
      const html = htmlOf(markdown)
      const ours = new RegExp(
        `<a href="${SERVER}/${REPOSITORY}/blob/[^"]*">|</?(?:a|h3|h4|p|ul|li|br|strong|pre|details|summary)>`,
        'g',
      )
      for (const piece of ['@octocat', ':tada', '&lt;img', '%0A']) expect(html).toContain(piece)
      expect(outsideCode(html).replace(ours, '')).not.toMatch(/[<@#`]|tada|http/)
    }
  })

  test('stay text in the error that a bad configuration causes', async () => {
    const run = await runAction(
      github,
      pullRequest({ 'tasks/.ouro-task-lint.yaml': '"@octocat\\n::warning::##[error]": 1\n' }),
    )
    expect(run).toMatchObject({
      status: 2,
      commands: [{ name: 'error', message: expect.stringContaining('unknown key') }],
    })
    expect(outsideCode(htmlOf(run.summary))).not.toContain('@')
  })

  test("are not taken for git's own, even when laid out like a repository", async () => {
    const lookalike = {
      'tasks/HEAD': 'ref: refs/heads/main\n',
      'tasks/config': '[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n',
      'tasks/objects/keep': '',
      'tasks/refs/keep': '',
    }
    const run = await runAction(github, pullRequest({ ...lookalike, ...broken('new') }, broken('old')))
    expect(run.errors).toMatchObject([{ file: pathOf('new') }])
  })

  test.skipIf(isWindows)('cannot lead a read or a write out of the workspace', async () => {
    const outside = tempFolder()
    writeFiles(outside, { ...broken('private'), 'board.sarif': 'kept' })
    const before = filesIn(outside)
    const job = pullRequest({})
    symlinkSync(outside, join(job.workspace, 'linked'))
    symlinkSync(join(outside, 'board.sarif'), join(job.workspace, 'board.sarif'))

    expect((await runAction(github, job, { root: 'linked' })).errors[0].message).toContain('outside the workspace')
    await runAction(github, job, { 'sarif-file': 'board.sarif' })
    const run = await runAction(github, job, { 'sarif-file': 'linked/board.sarif' })
    expect(run).toMatchObject({ status: 0, warnings: [{ message: expect.stringContaining('cannot write') }] })
    expect(filesIn(outside)).toEqual(before)
  })
})

test("the comment names a deleted card, and its command restores a lost one in the author's clone", async () => {
  const origin = new Origin({ ...healthy('lost'), ...healthy('dropped') })
  const run = await runAction(github, origin.pullRequest({ [pathOf('lost')]: '', [pathOf('dropped')]: null }))
  expect(run).toMatchObject({ status: 1, errors: [{ file: pathOf('lost'), title: 'card-lost (live)' }] })
  const [{ body }] = github.comments
  expect(body).toMatch(/Deleted cards \(1\)\s+- `one-shots.*dropped.md`/)
  const clone = origin.checkout(origin.git('rev-parse', 'feature'), 0)
  const [, command] = /`ouro-task-lint (.*)` restores the lost cards/.exec(body)
  expect(cli(clone, command.split(' ')).status).toBe(0)
  expect(filesIn(clone)).toMatchObject(healthy('lost'))
})

describe('the comment on the example bundle', () => {
  const CARD = 'one-shots/2026-03-30-0900-rotate-keys.md'

  async function exampleComment() {
    const example = filesIn(join(PROJECT, 'example'), 'utf8')
    const typo = example[`tasks/${CARD}`]
    const base = { ...example, [`tasks/${CARD}`]: typo.replace('in progress', 'drafting'), ...broken('renew-domain') }
    const job = new Origin(base).pullRequest({ ...example, ...healthy('renew-domain'), ...legacy('audit-logs') })
    await runAction(github, job)
    return { job, body: github.comments[0].body }
  }

  test('starts as in the manual', async () => {
    const { body } = await exampleComment()
    const unlinked = body.replace(/^.*\n/, '').replace(/\[(`[^`]+`)\]\([^)]+\)/g, '$1')
    await expect(unlinked).toMatchFileSnapshot('fixtures/comment.md')
    const quoted = unlinked.split('<details>')[0].trimEnd().replace(/^/gm, '> ').replace(/ +$/gm, '')
    const manual = readFileSync(join(PROJECT, 'docs/action.md'), 'utf8')
    const file = join(PROJECT, 'docs/action.md')
    // `vitest --update` rewrites it.
    await expect(manual.replace(/^> ###.*(?:\n>.*)*/m, () => quoted)).toMatchFileSnapshot(file)
    expect(manual).toContain('> ###')
  })

  test('suggests commands that work', async () => {
    const { job, body } = await exampleComment()
    const [since, fix, plan] = body.match(/(?<=^- `)ouro-task-lint[^`]*/gm)
    const run = (command) => cli(job.workspace, command.split(' ').slice(1))
    expect(since).toBe('ouro-task-lint --since=origin/main')
    expect(run(fix).stdout).toContain(`fixed ${/Safe fixes for (\d+ issues)/.exec(body)[1]}`)
    expect(run(plan).stdout).toContain(`schema-invalid:${CARD}`)
  })
})
