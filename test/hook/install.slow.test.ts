import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, test } from 'vitest'
import { installHooks, uninstallHooks } from '../../src/app/hooks.js'
import { CLI } from '../support/cli.js'
import { isWindows, tempFolder, treeOf } from '../support/files.js'
import { makeRepository, pathOf } from '../support/git.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  expectRefused,
  healthyRepository,
  hookedRepository,
  INSTALL,
  LOGIN,
  NOTES,
} from './scene.js'

const HOOK = '.git/hooks/pre-commit'
const KEPT = '.git/hooks.before-ouro-task-lint/pre-commit'

test('installing twice changes nothing, and uninstall leaves no trace', () => {
  const repo = healthyRepository()
  const before = treeOf(repo.top)
  const installed = treeOf(repo.install().top)
  expect(repo.cli('install').stdout).toBe('nothing to change\ntasks: a commit that breaks this board is blocked\n')
  expect(treeOf(repo.top)).toEqual(installed)
  expect(repo.at('tasks').cli('uninstall').status).toBe(0)
  expect(treeOf(repo.top)).toEqual(before)
  expect(repo.json('uninstall').changes).toEqual([])
})

test('init on a hooked board does not say "nothing to change" below the files that it has added', () => {
  const { stdout } = hookedRepository().cli('init')
  expect(stdout).toContain('create tasks/archive/one-shots/.gitkeep')
  expect(stdout).not.toContain('nothing to change')
})

test('--dry-run shows the changes of a real run, and makes none', () => {
  const repo = healthyRepository().writeProgram(HOOK, '#!/bin/sh\n')
  for (const command of ['install', 'uninstall']) {
    const before = treeOf(repo.top)
    const { diff, ...planned } = repo.json(command, '--dry-run')
    expect(repo.cli(command, '--dry-run').stdout).toContain(`${diff}would `)
    expect(diff.includes('+++ b/.git/hooks/pre-commit\n')).toBe(command === 'install')
    expect(treeOf(repo.top)).toEqual(before)
    expect(repo.json(command)).toEqual({ ...planned, dryRun: false })
  }
})

test('the JSON document', () => {
  expect(healthyRepository().writeProgram(HOOK, '#!/bin/sh\n').json('install', '--warn')).toEqual({
    version: 1,
    dryRun: false,
    manager: 'plain',
    folder: '.git/hooks',
    boards: [{ root: 'tasks', warn: true }],
    changes: [
      { action: 'create', path: '.git/ouro-task-lint' },
      { action: 'move', path: KEPT, from: HOOK },
      { action: 'create', path: HOOK },
      { action: 'create', path: '.git/hooks/pre-merge-commit' },
      { action: 'create', path: '.git/ouro-task-lint/merge-driver.sh' },
      { action: 'edit', path: '.git/config' },
      { action: 'create', path: 'tasks/.gitattributes' },
    ],
    stranded: [],
  })
})

test('install needs a board and a repository', () => {
  expectRefused(makeRepository().cli('install'), /no board/)
  const repo = healthyRepository()
  rmSync(repo.path('.git'), { recursive: true })
  expectRefused(repo.cli('install'), /not a git repository/)
})

test('a dry run may be for a board that is yet to be created, but not for a mistyped one', async () => {
  const repo = makeRepository().inProcess()
  expect((await installHooks(repo.path('kim/tasks'), INSTALL, true)).boards).toEqual([
    { root: 'kim/tasks', warn: false },
  ])
  expectRefused(repo.cli('install', '--dry-run', '--root=kim/tasks'), /no board/)
})

test('each board of a repository has its own mode, and its own uninstall', () => {
  const [ann, bob] = [`ann/${LOGIN}`, `bob/${LOGIN}`]
  const repo = makeRepository().seed({ [ann]: card(), [bob]: card() })
  repo.install('--root=ann').at('bob').install('--warn')
  expectPassed(repo.stage({ [bob]: BROKEN }).commit(), '1 live')
  expectBlocked(repo.stage({ [ann]: BROKEN }).commit())
  rmSync(repo.path('bob'), { recursive: true })
  expect(repo.json('uninstall', '--root=bob').boards).toEqual([{ root: 'ann/tasks', warn: false }])
  expectBlocked(repo.commit())
  repo.cli('uninstall', '--root=ann/tasks')
  expect([HOOK, '.git/ouro-task-lint'].filter((path) => existsSync(repo.path(path)))).toEqual([])
})

test('--warn reports and never blocks, even when it cannot run', () => {
  const repo = hookedRepository().install('--warn')
  expect(repo.stage({ [LOGIN]: BROKEN }).commit()).toMatchObject({
    status: 0,
    output: expect.stringMatching(/schema-invalid[\s\S]*the commit goes ahead\n$/),
  })
  expect(repo.stage({ 'tasks/.ouro-task-lint.yaml': 'rule:' }).commit()).toMatchObject({
    status: 0,
    output: expect.stringContaining('could not be checked'),
  })
  rmSync(repo.path('.git/ouro-task-lint'), { recursive: true })
  expect(repo.stage({ [NOTES]: BROKEN }).commit()).toMatchObject({
    status: 0,
    output: expect.stringContaining('was not checked'),
  })
})

describe.skipIf(isWindows)("a user's own hook", () => {
  test('still runs, cannot skip ours with exit 0, and comes back byte for byte', () => {
    const source = Buffer.from('#!/bin/sh\n# caf\xe9\r\necho theirs\nexit 0', 'latin1')
    const repo = healthyRepository().writeProgram(HOOK, source).write({ '.git/hooks/notes.txt': 'Mine' })
    chmodSync(repo.path(HOOK), 0o710)
    const result = repo
      .install()
      .install()
      .stage({ [LOGIN]: BROKEN })
      .commit()
    expectBlocked(result)
    expect(result.output).toMatch(/^theirs\ntasks/)
    repo.cli('uninstall')
    expect(treeOf(repo.path('.git/hooks')).files['pre-commit']).toBe(source.toString('latin1'))
    expect(lstatSync(repo.path(HOOK)).mode & 0o777).toBe(0o710)
    expect(existsSync(repo.path(dirname(KEPT)))).toBe(false)
  })

  test('still blocks, under --warn too', () => {
    const repo = healthyRepository().writeProgram(HOOK, 'echo no; exit 3\n').install('--warn')
    expect(repo.stage({ [LOGIN]: card() }).commit()).toMatchObject({ status: 1, output: 'no\n' })
  })

  test('runs first, so that what it stages is checked', () => {
    const repo = healthyRepository().writeProgram(HOOK, `#!/bin/sh\nexec git add ${LOGIN}\n`).install()
    expectBlocked(repo.write({ [LOGIN]: BROKEN }).commit('--allow-empty'))
  })

  test('stays off if it was not executable', () => {
    expectPassed(
      healthyRepository()
        .write({ [HOOK]: 'exit 1\n' })
        .install()
        .stage({ [LOGIN]: card() })
        .commit(),
    )
  })

  test('may be in another language', () => {
    const repo = healthyRepository()
      .writeProgram(
        HOOK,
        "#!/usr/bin/env node\nconsole.log(require('./greeting.json'), require('path').basename(__filename))\n",
      )
      .write({ '.git/hooks/greeting.json': '"hello from"' })
    expect(repo.install().commit('--allow-empty').output).toBe('hello from pre-commit\n')
  })

  test('may be a relative link to a dispatcher that looks at its $0', () => {
    const dispatcher = '#!/bin/sh\n. "$(dirname "$0")/../../settings"\nexec "$(dirname "$0")/$(basename "$0").d/run"\n'
    const repo = healthyRepository().writeProgram('dispatch', dispatcher).write({ settings: 'export WHO=theirs\n' })
    symlinkSync('../../dispatch', repo.path(HOOK))
    repo.install().writeProgram('.git/hooks/pre-commit.d/run', '#!/bin/sh\necho $WHO\n')
    expect(repo.commit('--allow-empty')).toMatchObject({ status: 0, output: 'theirs\n' })
    repo.cli('uninstall')
    expect([readlinkSync(repo.path(HOOK)), repo.read('dispatch')]).toEqual(['../../dispatch', dispatcher])
  })

  test('is not lost when another tool overwrites ours', () => {
    const repo = healthyRepository().writeProgram(HOOK, 'echo first\n').install().writeProgram(HOOK, 'echo second\n')
    expectRefused(repo.cli('install'), /both .* hold code of yours/)
    expect(repo.json('uninstall').stranded).toEqual([KEPT])
    expect([repo.read(KEPT), repo.read(HOOK)]).toEqual(['echo first\n', 'echo second\n'])
  })

  test('is picked up again after ours was deleted', () => {
    const repo = healthyRepository().writeProgram(HOOK, 'echo theirs\n').install()
    rmSync(repo.path(HOOK))
    expect(repo.install().commit('--allow-empty').output).toBe('theirs\n')
  })

  test('may be lines added below ours', () => {
    const repo = hookedRepository()
    repo.write({ [HOOK]: `${repo.read(HOOK)}echo added\n` }).install('--warn')
    expect(repo.commit('--allow-empty').output).toBe('added\n')
    repo.cli('uninstall')
    expect(repo.read(HOOK)).toBe('#!/bin/sh\necho added\n')
  })
})

describe('core.hooksPath', () => {
  test('is respected, and a folder made for the hooks goes with them', () => {
    const repo = healthyRepository()
    repo.git('config', 'core.hooksPath', 'githooks')
    expectBlocked(
      repo
        .install()
        .stage({ [LOGIN]: BROKEN })
        .commit(),
    )
    expect(repo.read('githooks/pre-commit')).not.toContain(dirname(repo.top))
    repo.cli('uninstall')
    expect([existsSync(repo.path('githooks')), repo.git('config', 'core.hooksPath')]).toEqual([false, 'githooks'])
  })

  test.each([
    ['--global', '~/hooks'],
    ['--local', '../hooks'],
    ['--global', "~/sam's agent.ouro/hooks"],
  ])('%s %s may be shared, and is not written to', async (scope, folder) => {
    const repo = healthyRepository().inProcess()
    repo.git('config', scope, 'core.hooksPath', folder)
    const before = treeOf(repo.path('..'))
    await expect(installHooks(repo.top, INSTALL, false)).rejects.toThrow('may be shared with other repositories')
    expect(treeOf(repo.path('..'))).toEqual(before)
  })

  test.skipIf(isWindows)("nor is a .git/hooks that is a link to another repository's", () => {
    const [repo, other] = [healthyRepository(), hookedRepository()]
    rmSync(repo.path('.git/hooks'), { recursive: true })
    symlinkSync(other.path('.git/hooks'), repo.path('.git/hooks'))
    expectRefused(repo.cli('install'), /may be shared/)
    expect(repo.json('uninstall').changes).toEqual([])
    repo.git('config', 'core.hooksPath', 'githooks')
    expect(repo.json('uninstall').changes).toEqual([])
  })
})

describe('the stored format', () => {
  const hookWith = (record) => `#!/bin/sh\n# >>> ouro-task-lint ${record}\nany earlier code\n# <<< ouro-task-lint\n`

  test('format 1 is recognised by its marks alone', () => {
    const record = '{"format":1,"boards":[{"root":"old/tâches","warn":true}],"made":"file"}'
    const repo = healthyRepository().writeProgram(HOOK, hookWith(record))
    expect(repo.json('install').boards).toEqual([
      { root: 'old/tâches', warn: true },
      { root: 'tasks', warn: false },
    ])
    expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
    repo.writeProgram(HOOK, hookWith(record).replaceAll('\n', '\r\n')).cli('uninstall')
    expect(existsSync(repo.path(HOOK))).toBe(false)
  })

  test("the first release's hook still runs the linter, and install and uninstall read it", () => {
    const hook = readFileSync(new URL('fixtures/format-1.sh', import.meta.url))
    const repo = hookedRepository().writeProgram(HOOK, hook).seed({ 'agent.json': '{}', '.gitignore': 'state\n' })
    const warned = repo.stage({ [`notes/${LOGIN}`]: BROKEN }).commit()
    expect(warned).toMatchObject({ status: 0, output: expect.stringMatching(/schema-invalid[\s\S]*goes ahead/) })
    expect(warned.output).not.toContain('commit again')
    expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
    expect(repo.read('state/pending-sync.json')).toContain('schema-invalid')
    expect(repo.json('install', '--dry-run').boards).toEqual([
      { root: 'notes/tasks', warn: true },
      { root: 'tasks', warn: false },
    ])
    repo.cli('uninstall')
    expect(existsSync(repo.path(HOOK))).toBe(false)
  })

  test.each([
    [hookWith('{"format":2}'), /later release/],
    [hookWith('{"format":1,"boards":[null],"made":"file"}'), /damaged/],
    [hookWith('{"for'), /damaged/],
    [hookWith('{"format":1,"boards":[],"made":"file"}').replace('<<<', ''), /damaged/],
  ])('%j is left alone', async (hook, cause) => {
    const repo = healthyRepository().writeProgram(HOOK, hook).inProcess()
    const before = treeOf(repo.top)
    await expect(installHooks(repo.top, INSTALL, false)).rejects.toThrow(cause)
    await expect(uninstallHooks(repo.top, false)).rejects.toThrow(cause)
    expect(treeOf(repo.top)).toEqual(before)
  })
})

describe('finding the linter', () => {
  test('the copy outlives the package that install ran from, and can uninstall itself', () => {
    const cache = tempFolder()
    cpSync(dirname(CLI), cache, { recursive: true })
    const repo = healthyRepository()
    repo.run(process.execPath, `${cache}/ouro-task-lint.js`, 'install')
    rmSync(cache, { recursive: true })
    expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
    const copy = (...args) => repo.run(process.execPath, '.git/ouro-task-lint/bin/ouro-task-lint.js', ...args)
    expectRefused(copy('install', '--husky'), /comes without husky/)
    expect(copy('uninstall').status).toBe(0)
    expect(repo.commit().status).toBe(0)
  })

  test('install brings the copy up to date', () => {
    const repo = hookedRepository().write({
      '.git/ouro-task-lint/bin/ouro-task-lint.js': '',
      '.git/ouro-task-lint/bin/old.js': '',
    })
    expect(treeOf(repo.install().path('.git/ouro-task-lint/bin'))).toEqual(treeOf(dirname(CLI)))
  })

  test('node_modules comes before the copy', () => {
    const repo = hookedRepository().stage({ [LOGIN]: BROKEN })
    mkdirSync(repo.path('node_modules'))
    cpSync(dirname(CLI), repo.path('node_modules/ouro-task-lint/dist/bin'), { recursive: true })
    expect(repo.commit().output).toMatch(/^next: .*node_modules.ouro-task-lint/m)
  })

  test('with neither, it blocks and says what to do', () => {
    const repo = hookedRepository().stage({ [LOGIN]: card() })
    rmSync(repo.path('.git/ouro-task-lint'), { recursive: true })
    expect(repo.commit()).toMatchObject({
      status: 1,
      output: expect.stringMatching(/run "ouro-task-lint install".*\n.*--no-verify/),
    })
  })
})

describe.skipIf(isWindows)('a PATH without node', () => {
  /** With `system` in place of the usual folders, which may have a node on the machine that runs this. */
  function bareRepository(system = '/nowhere/node') {
    const repo = hookedRepository().stage({ [LOGIN]: BROKEN })
    return repo
      .write({ [HOOK]: repo.read(HOOK).replace(/\/opt\/homebrew.*;/, `${system};`) })
      .with({ PATH: pathOf('git') })
  }
  const STALE_RECORD = { '.git/ouro-task-lint/node': '/uninstalled/bin/node\n' }

  test('the recorded node runs', () => {
    expectBlocked(bareRepository().commit())
  })

  test("after an upgrade has removed it, the system's does", () => {
    expectBlocked(bareRepository(process.execPath).write(STALE_RECORD).commit())
  })

  test('a node on PATH that does not work is passed over', () => {
    const repo = bareRepository()
      .stage({ [LOGIN]: card() })
      .writeProgram('../shims/node', '#!/bin/sh\nexit 126\n')
    expectPassed(repo.with({ PATH: `${repo.path('../shims')}:${repo.env.PATH}` }).commit())
  })

  test('with none at all, it blocks and says what to do', () => {
    expect(bareRepository().write(STALE_RECORD).commit()).toMatchObject({
      status: 1,
      output: expect.stringMatching(/no Node.js 20.19 or later; put node on PATH.*\n.*--no-verify/),
    })
  })
})
