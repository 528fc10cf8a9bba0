// The merge driver's set-up, and what git gets when the program fails. How cards are merged is tested in test/merge/.

import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { installHooks, uninstallHooks } from '../../src/app/hooks.js'
import { initBoard } from '../../src/app/init.js'
import { archived, Branches } from '../merge/branches.js'
import { CLI } from '../support/cli.js'
import { isWindows, treeOf } from '../support/files.js'
import { makeRepository, pathOf } from '../support/git.js'
import { card, healthyRepository, INSTALL, LOGIN } from './scene.js'

const ATTRIBUTES = 'tasks/.gitattributes'
const COPY = '.git/ouro-task-lint'
const PROGRAM = `${COPY}/bin/ouro-task-lint.js`

const install = (repo, root = '.', options = {}) =>
  installHooks(repo.inProcess().path(root), { ...INSTALL, ...options }, false)
const uninstall = (repo) => {
  const start = process.cwd()
  process.chdir(repo.top)
  return uninstallHooks(undefined, false).finally(() => process.chdir(start))
}
const driverOf = (repo, path) => repo.git('check-attr', 'merge', '--', path).split(': ').at(-1)
const commandOf = (repo) => repo.git('config', '--default=', '--get', 'merge.ouro-task-lint.driver')

test('only the files that may be cards get the driver, wherever the board is', async () => {
  const root = 'my [first] #board*/tasks'.replace('*', isWindows ? '' : '*')
  const repo = makeRepository().seed({ [`${root}/one-shots/a.md`]: card() })
  await install(repo, root)
  for (const path of ['one-shots/a.md', 'ongoing/a.md', 'archive/one-shots/a.md', 'archive/ongoing/a.md'])
    expect(driverOf(repo, `${root}/${path}`)).toBe('ouro-task-lint')
  for (const path of ['README.md', 'one-shots/a/plan.md', 'one-shots/a.txt', 'x/ongoing/a.md', '../ongoing/a.md'])
    expect(driverOf(repo, `${root}/${path}`)).toBe('unspecified')
  expect(repo.git('config', '--local', '--name-only', '--get-regexp', '^(merge|diff)')).toBe(
    'merge.ouro-task-lint.driver',
  )
})

test.each(['*.png binary\n', '*.md merge=union', '\xEF\xBB\xBF# caf\xE9\r\n*.md text\r\n'])(
  'the attributes %j come back byte for byte',
  async (text) => {
    const repo = healthyRepository().seed({ [ATTRIBUTES]: Buffer.from(text, 'latin1') })
    const before = treeOf(repo.top)
    await install(repo)
    expect(driverOf(repo, LOGIN)).toBe('ouro-task-lint')
    expect((await install(repo)).changes).toEqual([])
    await uninstall(repo)
    expect(treeOf(repo.top)).toEqual(before)
  },
)

test.skipIf(isWindows)('attributes that are a link are not written through', async () => {
  const repo = healthyRepository()
  symlinkSync('../elsewhere', repo.path(ATTRIBUTES))
  await expect(install(repo)).rejects.toThrow('is not a regular file')
})

test('the clone keeps the driver until its last board goes, a moved one too', async () => {
  const repo = makeRepository().seed({ [`a/${LOGIN}`]: card(), [`b/${LOGIN}`]: card() })
  for (const root of ['a', 'b']) await install(repo, root)
  await uninstallHooks(repo.path('a'), false)
  expect([driverOf(repo, `a/${LOGIN}`), driverOf(repo, `b/${LOGIN}`)]).toEqual(['unspecified', 'ouro-task-lint'])
  expect(commandOf(repo)).not.toBe('')
  repo.git('mv', 'b', 'c')
  await uninstall(repo)
  expect([driverOf(repo, `c/${LOGIN}`), commandOf(repo), existsSync(repo.path(COPY))]).toEqual([
    'unspecified',
    '',
    false,
  ])
})

test('it is set up where a hook manager runs the linter, and by init where the hooks are shared', async () => {
  const managed = healthyRepository().seed({ 'lefthook.yml': 'run: ouro-task-lint --staged\n' })
  await install(managed)
  const shared = healthyRepository().inProcess()
  shared.git('config', '--global', 'core.hooksPath', '~/hooks')
  await initBoard({ folder: shared.top, hooks: INSTALL })
  for (const repo of [managed, shared]) {
    expect([driverOf(repo, LOGIN), existsSync(repo.path(PROGRAM))]).toEqual(['ouro-task-lint', true])
    expect(commandOf(repo)).not.toBe('')
    await uninstall(repo.inProcess())
    expect([driverOf(repo, LOGIN), commandOf(repo), existsSync(repo.path(COPY))]).toEqual(['unspecified', '', false])
  }
})

test.each([
  ['plain', '.git/hooks'],
  ['husky', '.husky'],
])("release 0.2.0's %s hooks become those of a new install", async (manager, folder) => {
  const hook = readFileSync(new URL(`fixtures/0.2.0-${manager}.sh`, import.meta.url))
  const [old, fresh] = [healthyRepository(), healthyRepository()]
  for (const name of ['pre-commit', 'pre-merge-commit']) old.writeProgram(`${folder}/${name}`, hook)
  await install(old.write({ [`${COPY}/bin/main-620047e3.js`]: '' }))
  await install(fresh, '.', { husky: manager === 'husky' })
  for (const path of [folder, COPY, 'tasks']) expect(treeOf(old.path(path))).toEqual(treeOf(fresh.path(path)))
  expect(commandOf(old)).toBe(commandOf(fresh))
})

describe.skipIf(isWindows)('a merge', () => {
  const writing = (text) => `require('fs').writeFileSync(process.argv[4], ${text});`
  const ECHO = `${writing('process.argv.slice(-2).join()')} console.error('said');`

  /** Two branches that give the card different titles. */
  async function divergedRepository() {
    const repo = healthyRepository()
    await install(repo)
    repo.seed({}).git('checkout', '--quiet', '-b', 'other')
    repo.seed({ [LOGIN]: card({ title: 'Theirs' }) }).git('checkout', '--quiet', 'main')
    return repo.seed({ [LOGIN]: card({ title: 'Ours' }) })
  }
  function merge(repo, branch = 'other') {
    const { status, stderr } = repo.run('git', 'merge', '--no-commit', branch)
    const result = { status, stderr, text: repo.read(LOGIN) }
    repo.git('merge', '--abort')
    expect(repo.git('status', '--porcelain', '--', ':!node_modules')).toBe('')
    return result
  }
  const BY_LINES = {
    status: 1,
    text: card().replace('title: A task', '<<<<<<< ours\ntitle: Ours\n=======\ntitle: Theirs\n>>>>>>> theirs'),
  }

  test("takes the program's result, with nothing but git on PATH", async () => {
    const repo = (await divergedRepository()).with({ PATH: pathOf('git') })
    const answered = { text: `7,${LOGIN}`, stderr: expect.stringMatching(/^said\n/) }
    expect(merge(repo.write({ [PROGRAM]: `${ECHO} console.log('clean')` }))).toEqual({ status: 0, ...answered })
    repo.write({ [PROGRAM]: `${ECHO} console.log('conflict'); process.exitCode = 1` })
    expect(merge(repo)).toEqual({ status: 1, ...answered })
    // As a release without the driver answers.
    repo.write({ 'node_modules/ouro-task-lint/dist/bin/ouro-task-lint.js': "console.error('no'); process.exit(2)" })
    expect(merge(repo)).toEqual({ status: 1, ...answered })
  })

  test('gets ordinary markers whenever the program gives no result', async () => {
    const repo = await divergedRepository()
    const half = writing("'half'")
    for (const program of ['', `${half} throw new Error()`, `${half} process.kill(process.pid, 'SIGKILL')`])
      expect(merge(repo.write({ [PROGRAM]: program }))).toMatchObject({
        ...BY_LINES,
        stderr: expect.stringContaining('line by line'),
      })
    const script = `${COPY}/merge-driver.sh`
    repo.write({ [script]: repo.read(script).replace(/\/opt\/homebrew.*;/, ';'), [`${COPY}/node`]: '/gone\n' })
    expect(merge(repo.write({ [PROGRAM]: "console.log('clean')" }).with({ PATH: pathOf('git') }))).toMatchObject(
      BY_LINES,
    )
    for (const path of [PROGRAM, COPY]) {
      rmSync(repo.path(path), { recursive: true })
      expect(merge(repo)).toMatchObject(BY_LINES)
    }
    repo.git('checkout', '--quiet', '-b', 'body', 'main~')
    repo.seed({ [LOGIN]: card({ title: 'Fix login', body: 'New.' }) })
    expect(merge(repo, 'main')).toMatchObject({ status: 0, text: card({ title: 'Ours', body: 'New.' }) })
  })

  test('starts the program for the first card and for those in conflict, and gives the same as one start for each', async () => {
    const scene = new Branches()
    const { repo } = scene
    const slugs = ['a', 'b', 'c', 'd', 'e']
    for (const title of slugs) scene.new({ title, body: `A line about ${title}.\n`.repeat(60) })
    await install(repo)
    const each = (field) => () => slugs.map((slug) => scene.set(slug, { fields: [field], note: field }))
    const [ours, theirs] = [each('priority=high'), each('assignee=ann')]
    scene.diverge(
      () => ours() && scene.set('c', 'status=done').set('d', 'title=Ours'),
      () => theirs() && scene.set('d', 'title=Theirs'),
    )
    const merged = (prelude) => {
      repo.write({
        [PROGRAM]: `${prelude}; console.error('start', process.argv.at(-1)); require(${JSON.stringify(CLI)})`,
      })
      const { stderr } = repo.run('git', 'merge', '--no-commit', 'side')
      const { files } = scene
      repo.git('merge', '--abort')
      return { files, starts: stderr.match(/(?<=^start .*-)\w(?=\.md$)/gm).sort() }
    }
    const [oneByOne, ahead] = [merged('delete process.env.OURO_TASK_MERGE_AHEAD'), merged('')]
    expect(oneByOne.starts).toEqual(slugs)
    expect(ahead.starts).toContain('d')
    expect(ahead.starts.length).toBeLessThanOrEqual(2)
    expect(ahead.files).toEqual(oneByOne.files)
    expect(ahead.files[archived('c')]).toMatch(/status: done.*assignee: ann/s)
  })

  test('runs in each worktree of a bare clone, after an install in another', async () => {
    const origin = await divergedRepository()
    origin.git('clone', '--quiet', '--bare', '.', '../bare.git')
    const bare = origin.at('../bare.git')
    for (const branch of ['main', 'other']) bare.git('worktree', 'add', '--quiet', `../${branch}`, branch)
    await install(origin.at('../other'))
    bare.write({ 'ouro-task-lint/bin/ouro-task-lint.js': `${ECHO} console.log('clean')` })
    expect(merge(origin.at('../main'))).toMatchObject({ status: 0, text: `7,${LOGIN}` })
  })
})
