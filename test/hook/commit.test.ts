// Real commits through the installed hook, one git hazard each.

import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CLI } from '../support/cli.js'
import { filesIn, isWindows } from '../support/files.js'
import { makeRepository, pathOf } from '../support/git.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  healthyRepository,
  hookedRepository,
  KEYS,
  LOGIN,
  LOGIN_STEM,
  NOTES,
  runNext,
  SILENT,
} from './scene.js'

test('the first commit', () => {
  const repo = makeRepository()
    .stage({ [LOGIN]: BROKEN })
    .install()
  expectBlocked(repo.commit())
  expectPassed(repo.stage({ [LOGIN]: card() }).commit())
})

test('the output is what blocks, one line for the rest, the health, and what to do', () => {
  const repo = hookedRepository().seed({ [NOTES]: BROKEN })
  const { output } = repo.stage({ [LOGIN]: BROKEN }).commit()
  expect(output.split('\n').filter((line) => !line.startsWith(' '))).toEqual([
    `${LOGIN}:5:9 live schema-invalid`,
    'not blocking: 1 live',
    'health: 2 live',
    expect.stringMatching(/^next: .* fix /),
    'Then stage the fix and commit again: only what is staged is checked.',
    '',
  ])
})

test('a commit that does not touch the board is silent, and needs no linter', () => {
  const repo = hookedRepository().seed({ [LOGIN]: BROKEN })
  rmSync(repo.path('.git/ouro-task-lint'), { recursive: true })
  expect(repo.stage({ 'diary.md': 'Monday' }).commit()).toMatchObject(SILENT)
})

test('migration issues never block', () => {
  expectPassed(
    hookedRepository()
      .stage({ [NOTES]: card({ status: 'done' }), 'tasks/one-shots/Plan.md': card() })
      .commit(),
    '2 migration',
  )
})

test('an edit of a card that is off the board has to fix it', () => {
  const repo = hookedRepository().seed({ [NOTES]: BROKEN })
  expectBlocked(repo.stage({ [NOTES]: `${BROKEN}More.\n` }).commit())
})

test('broken in the index and fixed on disk: blocked, and neither is changed', () => {
  const repo = hookedRepository()
    .stage({ [LOGIN]: BROKEN })
    .write({ [LOGIN]: card() })
  const before = filesIn(repo.top)
  expectBlocked(repo.cli('--staged'))
  expect(filesIn(repo.top)).toEqual(before)
  expectBlocked(repo.commit())
  expect([repo.read(LOGIN), repo.git('show', `:${LOGIN}`), repo.git('stash', 'list')]).toEqual([
    card(),
    BROKEN.trimEnd(),
    '',
  ])
})

test('healthy in the index and broken on disk: passes', () => {
  const repo = hookedRepository()
    .stage({ [LOGIN]: card() })
    .write({ [LOGIN]: BROKEN })
  expectPassed(repo.commit())
  expect(repo.read(LOGIN)).toBe(BROKEN)
})

test('commit -a', () => {
  const repo = hookedRepository().write({ [LOGIN]: BROKEN })
  expectBlocked(repo.commit('-a'))
  expectPassed(
    repo
      .stage({})
      .write({ [LOGIN]: card() })
      .commit('-a'),
  )
})

test('commit <path> from a subfolder', () => {
  const repo = hookedRepository().stage({ [NOTES]: BROKEN })
  const folder = repo.at('tasks/one-shots')
  repo.write({ [LOGIN]: BROKEN })
  expectBlocked(folder.commit(`${LOGIN_STEM}.md`))
  repo.write({ [LOGIN]: card() })
  expectPassed(folder.commit(`${LOGIN_STEM}.md`))
})

test('amend', () => {
  const repo = hookedRepository()
  expect(repo.commit('--amend')).toMatchObject(SILENT)
  expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit('--amend'))
})

test('a card that is only intended to be added is not in the commit', () => {
  const repo = hookedRepository().stage({ [LOGIN]: card() })
  repo.write({ [NOTES]: BROKEN }).git('add', '--intent-to-add', NOTES)
  expectPassed(repo.commit())
  repo.write({ [NOTES]: card(), [LOGIN]: card({ dependsOn: '2026-03-31-1000-release-notes' }) }).git('add', LOGIN)
  expectBlocked(repo.commit(), 'link-broken-dependency')
})

test('a deletion that breaks an untouched card', () => {
  const repo = hookedRepository()
  repo.git('rm', LOGIN)
  const result = repo.commit()
  expectBlocked(result, 'link-broken-dependency')
  expect(result.output).toContain(KEYS)
})

test('deleting the whole board', () => {
  const repo = hookedRepository()
  repo.git('rm', '-r', 'tasks')
  expectPassed(repo.commit())
})

test('archiving a card that others depend on', () => {
  const repo = hookedRepository()
  repo.git('rm', LOGIN)
  expectPassed(repo.stage({ [`tasks/archive/one-shots/${LOGIN_STEM}.md`]: card({ status: 'done' }) }).commit())
})

test('a renamed card keeps its old issues as old', () => {
  const repo = hookedRepository().seed({ [NOTES]: BROKEN })
  repo.git('mv', NOTES, 'tasks/one-shots/2026-04-01-1100-changelog.md')
  expectPassed(repo.commit(), '1 live')
})

test('a rename that breaks a link', () => {
  const repo = hookedRepository()
  repo.git('mv', LOGIN, 'tasks/one-shots/2026-03-30-0800-repair-login.md')
  expectBlocked(repo.commit(), 'link-broken-dependency')
})

test.each(['café-日本語', "it's $(here)", ...(isWindows ? [] : ['say "hi" \\ *', 'two\nlines'])])(
  'a card named %j',
  (slug) => {
    const repo = hookedRepository().stage({ [`tasks/one-shots/2026-04-01-1100-${slug}.md`]: BROKEN })
    const result = repo.commit()
    expectBlocked(result)
    expect(result.output).toContain(`1100-${slug.replace('\n', '\\n')}.md:5:9`)
  },
)

test('CRLF with autocrlf', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n')
  const repo = hookedRepository()
  repo.git('config', 'core.autocrlf', 'true')
  repo.seed({ [NOTES]: crlf(BROKEN) })
  expectPassed(repo.stage({ [LOGIN]: crlf(card()) }).commit(), '1 live')
  expectPassed(repo.cli('--since=HEAD'), '1 live')
  expectBlocked(repo.stage({ [LOGIN]: crlf(BROKEN) }).commit())
})

test('a linked worktree', () => {
  const repo = hookedRepository()
  repo.git('worktree', 'add', '../linked')
  const linked = repo.at('../linked').write({ [LOGIN]: BROKEN })
  expectBlocked(linked.at('tasks').commit('-a'))
  expectPassed(linked.stage({ [LOGIN]: card() }).commit())
})

test.each(['--sparse-index', '--no-sparse-index'])(
  'a sparse checkout with %s still has the cards outside it',
  (mode) => {
    const inbox = 'tasks/ongoing/2026-02-10-0700-inbox.md'
    const ongoing = (dependsOn) => card({ dependsOn }).replace('one-shot', 'ongoing')
    const repo = hookedRepository().seed({ [inbox]: ongoing('') })
    repo.git('sparse-checkout', 'set', '--cone', mode, 'tasks/ongoing')
    expect(Object.keys(filesIn(repo.path('tasks')))).toHaveLength(1)
    expectPassed(repo.stage({ [inbox]: ongoing(LOGIN_STEM) }).commit())
    expectBlocked(repo.stage({ [inbox]: ongoing('2026-01-01-0000-gone') }).commit(), 'link-broken-dependency')
  },
)

test.each(['agents/sam/tasks', "-sam's [ü] $HOME", '.'])('a board at %j', (root) => {
  const file = `${root}/one-shots/${LOGIN_STEM}.md`
  const repo = makeRepository()
    .seed({ [file]: card() })
    .install(`--root=${root}`)
  expectBlocked(repo.stage({ [file]: BROKEN }).commit())
  expectPassed(repo.stage({ [file]: card({ title: 'Fixed' }) }).commit())
})

test('a SHA-256 repository', () => {
  const repo = hookedRepository('--object-format=sha256').seed({ [NOTES]: BROKEN })
  expectPassed(repo.stage({ [LOGIN]: card() }).commit(), '1 live')
  expectBlocked(repo.stage({ [LOGIN]: BROKEN }).commit())
})

test.skipIf(isWindows)('a symbolic link or a submodule named like a card is not read', () => {
  const repo = hookedRepository()
  symlinkSync('../../broken.md', repo.path(NOTES))
  repo.stage({ 'broken.md': BROKEN })
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},tasks/one-shots/module.md`)
  expectPassed(repo.commit())
})

test('the configuration is the staged one', () => {
  const config = 'tasks/.ouro-task-lint.yaml'
  const lenient = 'rules:\n  schema-invalid: off\n'
  const repo = hookedRepository().stage({ [NOTES]: BROKEN })
  expectBlocked(repo.write({ [config]: lenient }).commit())
  expectPassed(
    repo
      .stage({})
      .write({ [config]: 'nonsense: 1\n' })
      .commit(),
  )
})

test("a team's own rule code in the configuration is a warning", () => {
  const result = hookedRepository().stage({ 'tasks/.ouro-task-lint.yaml': 'rules:\n  link-cycel: live\n' }).commit()
  expectPassed(result)
  expect(result.output).toMatch(/warning: .*unknown rule code "link-cycel".*did you mean link-cycle/)
})

test('a broken configuration blocks with a way out, and the commit that fixes it passes', () => {
  const config = 'tasks/.ouro-task-lint.yaml'
  const repo = hookedRepository().seed({ [NOTES]: BROKEN })
  const { status, output } = repo.stage({ [config]: 'rule: {}\n' }).commit()
  expect(output).toMatch(/did you mean rules\?\n.*could not be checked.*\n.*--no-verify/)
  expect(status).toBe(1)
  expectPassed(
    repo
      .seed({})
      .stage({ [config]: 'rules: {}\n' })
      .commit(),
    '1 live',
  )
})

test.each([
  ['--literal-pathspecs'],
  ['--glob-pathspecs'],
  ['-c', 'core.editor=vi', '-c', 'core.hooksPath=.git/hooks', '-c', 'credential.helper=', '-c', 'alias.x=!true'],
  ['-c', 'diff.relative=true', '-c', 'color.ui=always', '-c', 'diff.external=true', '-c', 'some.key=value'],
])('git %s … commit', (...options) => {
  const repo = hookedRepository().stage({ [LOGIN]: BROKEN })
  const busy = repo.with({ EDITOR: 'vi', PAGER: 'less', GIT_ASKPASS: 'true', GIT_SSH_COMMAND: 'ssh', PREFIX: '/usr' })
  const result = busy.run('git', ...options, 'commit', '--message=change')
  expectBlocked(result)
  expect(result.output).not.toContain('simple-git')
})

test('safe.directory from the environment reaches git', () => {
  const repo = healthyRepository()
    .stage({ [LOGIN]: BROKEN })
    .with({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' })
  expect(repo.cli('--staged').stderr).toContain('dubious ownership')
  repo.write({ '../trusting': '[safe]\ndirectory = *\n' })
  expectBlocked(repo.with({ GIT_CONFIG_GLOBAL: repo.path('../trusting') }).cli('--staged'))
  expectBlocked(
    repo.with({ GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'safe.directory', GIT_CONFIG_VALUE_0: '*' }).cli('--staged'),
  )
  expectBlocked(repo.with({ GIT_CONFIG_PARAMETERS: "'safe.directory'='*'" }).cli('--staged'))
})

describe.skipIf(isWindows)('the suggested command', () => {
  const MISREAD = { [NOTES]: card().replace('---\n\n', `depends_on: [${LOGIN_STEM}]\n---\n\n`) }
  const nextOf = (checkout) => /^next: (.*)/m.exec(checkout.commit().output)[1]
  const PATH = () => pathOf('git', 'node', 'sh', 'npx')

  test.each([
    ['.', 'node .git/ouro-task-lint/bin/ouro-task-lint --fix=safe'],
    ['tasks/one-shots', 'node ../../.git/ouro-task-lint/bin/ouro-task-lint --fix=safe'],
    ['other/ongoing', 'node ../../.git/ouro-task-lint/bin/ouro-task-lint --fix=safe --root=../../tasks'],
  ])('has no full path, and works when pasted in %s, where git was run', (folder, command) => {
    const repo = hookedRepository()
      .seed({ 'other/tasks/ongoing/.gitkeep': '', 'other/ongoing/a.txt': '' })
      .stage(MISREAD)
      .with({ PATH: PATH() })
    const { output } = repo.at(folder).commit()
    expect(output).toContain(`next: ${command}\n`)
    expect(runNext(repo.at(folder), output).status).toBe(0)
    expectPassed(repo.commit('-a'))
  })

  test("is the program's name where the shell has this release, and not only pre-commit's environment", () => {
    const bin = PATH()
    const repo = hookedRepository().stage(MISREAD).with({ PATH: bin })
    const [global, local] = [join(bin, 'ouro-task-lint'), repo.path('node_modules/.bin/ouro-task-lint')]
    symlinkSync(CLI, global)
    expect(nextOf(repo)).toBe('ouro-task-lint --fix=safe')
    const own = pathOf()
    renameSync(global, join(own, 'ouro-task-lint'))
    expect(nextOf(repo.with({ PATH: `${own}:${bin}`, PRE_COMMIT: '1', NODE_VIRTUAL_ENV: own }))).toMatch(/^node \.git/)
    writeFileSync(global, '// Another release')
    mkdirSync(dirname(local), { recursive: true })
    symlinkSync(CLI, local)
    expect(nextOf(repo)).toBe('npx ouro-task-lint --fix=safe')
  })
})
