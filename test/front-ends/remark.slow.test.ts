// Through the real remark-cli, with this package linked into the bundle.

import { spawnSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { FAULTY } from '../support/boards.js'
import { cliJson } from '../support/cli.js'
import { makeBundle, PROJECT, writeFiles } from '../support/files.js'

const RECOMMENDED = ['--use', 'ouro-task-lint/presets/recommended']

const BOARD = {
  ...FAULTY,
  [`one-shots/${LOGIN}-cycle.md`]: `\uFEFF${cardWith('title: a: b', 'depends_on:', `- ${KEYS}-cycle`, '- gone').replaceAll('\n', '\r\n')}`,
  [`one-shots/${KEYS}-cycle.md`]: cardWith('depends_on:', `- ${LOGIN}-cycle`, `- ${DOMAIN}-old`),
  [`one-shots/${DOMAIN}-hidden.md`]: `# Title\n\n${cardWith()}`,
  [`one-shots/${DOMAIN}-foreign.md`]: Buffer.from(cardWith('title: Caf\xE9'), 'latin1'),
  [`one-shots/${DOMAIN}-silent.md`]: cardIn('wip', 'lint_ignore: [schema-invalid]'),
  [`one-shots/${LOGIN}/unit.md`]: cardIn('nonsense'),
  [`archive/one-shots/${DOMAIN}-old.md`]: cardIn('cancelled'),
  [`one-shots/${DOMAIN}-waiting.md`]: cardWith('depends_on:', `- ${DOMAIN}-unfinished`),
  [`archive/one-shots/${DOMAIN}-unfinished.md`]: cardWith(),
  [`archive/one-shots/${DOMAIN}-put-away.md`]: cardWith(),
  [`one-shots/auth/tokens/${DOMAIN}-stray.md`]: cardWith(),
  'loose.md': cardWith(),
  'one-shots/notes.md': '# Notes\n',
}

function bundleWith(files, beside = {}) {
  const { bundle } = makeBundle(files)
  mkdirSync(join(bundle, 'node_modules'))
  symlinkSync(PROJECT, join(bundle, 'node_modules/ouro-task-lint'), 'junction')
  writeFiles(bundle, beside)
  return bundle
}

function remark(cwd, args, input = undefined) {
  const command = [join(PROJECT, 'node_modules/remark-cli/cli.js'), '--no-stdout', '--no-color', '--quiet', ...args]
  const { status, stderr } = spawnSync(process.execPath, command, { cwd, input, encoding: 'utf8' })
  let file = ''
  const messages = stderr.split('\n').flatMap((line) => {
    const [, place, level, code] = /^(\d+:\d+)\S* +(error|warning) .* (\S+) +ouro-task-lint$/.exec(line) ?? []
    if (line.startsWith('tasks')) file = line.slice('tasks/'.length).replaceAll('\\', '/')
    return place ? `${file}:${place} ${level} ${code}` : []
  })
  return { status, stderr, messages: messages.sort() }
}

function cardIssuesOfCli(bundle, args = []) {
  const issues = cliJson(bundle, args).issues.filter(({ target }) => target.endsWith('.md'))
  return issues
    .map(
      (issue) =>
        `${issue.target}:${issue.line}:${issue.column} ${issue.category === 'live' ? 'error' : 'warning'} ${issue.code}`,
    )
    .sort()
}

test.each(['recommended', 'strict'])("the %s preset gives the CLI's card issues", (preset) => {
  const bundle = bundleWith(BOARD)
  const { status, messages } = remark(bundle, ['--use', `ouro-task-lint/presets/${preset}`, 'tasks'])
  expect(messages).toEqual(cardIssuesOfCli(bundle, ['--preset', preset]))
  expect([status, messages.length > 8]).toEqual([1, true])
})

test('one named card gets its cross-card issues', () => {
  const card = `one-shots/${LOGIN}-cycle.md`
  const { messages } = remark(bundleWith(BOARD), [...RECOMMENDED, `tasks/${card}`])
  expect(messages).toEqual([`${card}:6:12 error link-cycle`, `${card}:8:3 error link-broken-dependency`])
})

test('unsaved text counts, as from an editor', () => {
  const { messages } = remark(
    bundleWith(FAULTY),
    [...RECOMMENDED, '--file-path', `tasks/${LOGIN_CARD}`],
    cardWith(`parent_task: ${LOGIN}`),
  )
  expect(messages).toEqual([`${LOGIN_CARD}:5:14 error link-cycle`])
})

test('a rule works on its own', () => {
  const { messages } = remark(bundleWith(BOARD), ['--use', 'ouro-task-lint/rules/schema-invalid', 'tasks'])
  expect(messages).toEqual([`${LOGIN_CARD}:4:9 error schema-invalid`])
})

test("rules are set and turned off as remark-lint's are", () => {
  const plugins = [
    'ouro-task-lint/presets/recommended',
    ['ouro-task-lint/rules/schema-invalid', false],
    ['ouro-task-lint/rules/frontmatter-misread', ['warn']],
    ['ouro-task-lint/rules/schema-missing-kind', [2]],
  ]
  const { messages } = remark(bundleWith(FAULTY, { '.remarkrc.json': JSON.stringify({ plugins }) }), ['tasks'])
  expect(messages).toEqual([
    `${KEYS_CARD}:5:13 warning frontmatter-misread`,
    `${DOMAIN_CARD}:2:7 error schema-missing-kind`,
  ])
})

test.each(['preset: strict\n', `rules:\n  link-cycle: off\n  frontmatter-not-yaml: live\nignore: [${LOGIN_CARD}]\n`])(
  'the configuration %j is honoured',
  (yaml) => {
    const bundle = bundleWith({ ...BOARD, '.ouro-task-lint.yaml': yaml })
    const { messages } = remark(bundle, [...RECOMMENDED, 'tasks'])
    expect(messages).toEqual(cardIssuesOfCli(bundle))
    expect(messages.join()).toContain('frontmatter-not-yaml')
  },
)

test("a rule of one's own is a remark plugin", () => {
  const rule = `import { defineRule } from 'ouro-task-lint'
    export default defineRule({ code: 'team-rule', category: 'migration', check: () => [{ description: 'No.', fix: { title: 'Yes' } }] })`
  const { messages } = remark(bundleWith({ [LOGIN_CARD]: cardWith() }, { 'rule.mjs': rule }), [
    '--use',
    './rule.mjs',
    'tasks',
  ])
  expect(messages).toEqual([`${LOGIN_CARD}:1:1 warning team-rule`])
})

test('a file outside any board gets nothing', () => {
  expect(remark(bundleWith(FAULTY, { 'README.md': cardIn('wip') }), [...RECOMMENDED, 'README.md'])).toMatchObject({
    status: 0,
    stderr: '',
  })
})
