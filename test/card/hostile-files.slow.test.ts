// Files that could hang, crash or fool a reader. The heap is capped, and the test runner's limit catches a hang.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, cpSync, rmSync, statSync, symlinkSync, truncateSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { diskSnapshot } from '../../src/io/disk.js'
import { lint, planFixes } from '../../src/library/index.js'
import { createLinter } from '../../src/linter.js'
import { STATUS_ID } from '../support/boards.js'
import { CLI, cli, cliJson } from '../support/cli.js'
import { isWindows, makeBundle } from '../support/files.js'

const SMALL_HEAP = { node: ['--max-old-space-size=128'] }
const INVALID_CARD = { [LOGIN_CARD]: cardIn('wip') }
const issuesIn = (bundle, args = []) => cliJson(bundle, args, SMALL_HEAP).issues
const idsIn = (bundle, args = []) => issuesIn(bundle, args).map((issue) => issue.id)
const mkfifo = (path) => execFileSync('mkfifo', [path])

test('a 200 MB support doc is no issue, and a 200 MB card is still on the board and can be fixed', () => {
  const { bundle, root } = makeBundle({
    ...INVALID_CARD,
    'one-shots/README.md': '# Log\n',
    [KEYS_CARD]: cardIn('blocked'),
    [DOMAIN_CARD]: cardWith(`parent_task: ${KEYS}`),
  })
  for (const path of ['one-shots/README.md', KEYS_CARD]) truncateSync(join(root, path), 200e6)
  expect(issuesIn(bundle)).toMatchObject([
    { id: STATUS_ID },
    { code: 'file-too-large', description: expect.stringContaining('1 MiB') },
  ])
  expect(cli(bundle, ['board'], SMALL_HEAP).stdout).toContain('blocked: rotate-keys')
  expect(idsIn(bundle, ['fix', '--rule', 'file-too-large', '--option', '1'])).toEqual([STATUS_ID])
  expect(statSync(join(root, `one-shots/${KEYS}/original-card.txt`)).size).toBe(200e6)
  expect(cli(bundle, ['undo'], SMALL_HEAP).status).toBe(0)
  expect(statSync(join(root, KEYS_CARD)).size).toBe(200e6)
})

test.each([
  ['brackets', `depends_on: ${'['.repeat(50_000)}`, '32 levels'],
  ['dashes', `tree:\n${'- '.repeat(20_000)}x\n  y`, '32 levels'],
  [
    'indentation',
    `tree:\n${Array.from({ length: 200 }, (_, depth) => `${' '.repeat(depth + 1)}a:`).join('\n')}`,
    '32 levels',
  ],
  ['fields', Array.from({ length: 50_000 }, (_, n) => `k${n}: v`).join('\n'), '128 KiB'],
])('too many %s get an issue that names the limit', (_name, lines, limit) => {
  const issues = issuesIn(makeBundle({ ...INVALID_CARD, [KEYS_CARD]: cardWith(lines) }).bundle)
  expect(issues).toMatchObject([
    { id: STATUS_ID },
    { code: 'file-too-large', description: expect.stringContaining(limit) },
  ])
})

test('an alias bomb is never expanded, in a card or in the configuration', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `&a${n + 1} [${Array(9).fill(`*a${n}`).join(', ')}]`)
  const bomb = `[&a0 x, ${levels.join(', ')}]`
  const { bundle } = makeBundle({ ...INVALID_CARD, [KEYS_CARD]: cardWith(`cadence: ${bomb}`, `notes:\n  ${bomb}`) })
  expect(idsIn(bundle)).toEqual([
    STATUS_ID,
    `frontmatter-misread:${KEYS_CARD}#cadence`,
    `frontmatter-multiline:${KEYS_CARD}#notes`,
  ])
  expect(cli(bundle, ['fix', `frontmatter-multiline:${KEYS_CARD}`, '--preset', 'strict'], SMALL_HEAP).status).toBe(0)
  const configured = makeBundle({ '.ouro-task-lint.yaml': `ignore: ${bomb}\n` })
  expect(cli(configured.bundle, [], SMALL_HEAP)).toMatchObject({ status: 2, stderr: expect.stringContaining('alias') })
})

test.each([
  ['nested quotes', `${'>'.repeat(200_000)} [a](a.md)`],
  ['nested lists', `${'- '.repeat(200_000)}[a](a.md)`],
  ['brackets', `${'[a]('.repeat(100_000)}a.md`],
  ['emphasis', `${'*a _b '.repeat(100_000)}[a](a.md)`],
  ['short lines', `${'- [a](a)\n'.repeat(90_000)}`],
])('a body of %s that would have to be parsed gets the limit, and hides no other card', (_name, body) => {
  const { bundle } = makeBundle({
    ...INVALID_CARD,
    [KEYS_CARD]: `${cardWith()}${body}\n\n<<<<<<< a\n=======\n>>>>>>> b\n`,
  })
  expect(issuesIn(bundle)).toMatchObject([
    { id: STATUS_ID },
    { description: expect.stringContaining('worth of markup') },
  ])
})

test('a conflict needs no parse, so a long body does not hide it', () => {
  const { bundle } = makeBundle({
    [KEYS_CARD]: `${cardWith()}${'- [a](#a)\n'.repeat(90_000)}\n<<<<<<< a\n=======\n>>>>>>> b\n`,
  })
  expect(issuesIn(bundle)).toMatchObject([{ code: 'merge-conflict' }])
})

test.each([
  ['quote markers', `${'> '.repeat(400_000)}status`],
  ['code fences', `${'```\n'.repeat(200_000)}status`],
  ['joined fields', `## kind: task type: note ${'title: a: '.repeat(80_000)}\nstatus`],
  ['blank lines', `***\n${'\n'.repeat(900_000)}status`],
  ['spaces', `1${' '.repeat(900_000)}status`],
  ['dashes', `--- a: ${' --'.repeat(300_000)}status`],
])('a doc that starts with many %s does not hang the search for a wrapped card', (_name, text) => {
  expect(lint({ files: { ...INVALID_CARD, [KEYS_CARD]: text } }).issues[0].id).toBe(STATUS_ID)
})

test('a long body of ordinary markdown is parsed', () => {
  const section = '## Step\n\nSome *words*, `code` and [a link](a.md).\n\n- one\n- two\n\n'
  const { bundle } = makeBundle({ [KEYS_CARD]: `${cardWith()}${section.repeat(1000)}<<<<<<< a\n=======\n>>>>>>> b\n` })
  expect(idsIn(bundle)).toEqual([`merge-conflict:${KEYS_CARD}`])
})

test.skipIf(isWindows)('symbolic links, their loops and named pipes are not read', () => {
  const { bundle, root } = makeBundle({ ...INVALID_CARD, [`one-shots/${KEYS}/a.md`]: '', [KEYS_CARD]: cardIn('done') })
  symlinkSync(`${DOMAIN}.md`, join(root, DOMAIN_CARD))
  symlinkSync(`${LOGIN}.md`, join(root, 'one-shots/alias.md'))
  symlinkSync('ongoing', join(root, 'ongoing'))
  symlinkSync('..', join(root, `one-shots/${KEYS}/up`))
  for (const path of ['one-shots/pipe.md', `one-shots/${KEYS}/pipe.md`]) mkfifo(join(root, path))
  expect(idsIn(bundle)).toEqual([STATUS_ID, `org-not-archived:${KEYS_CARD}`])
  expect(idsIn(bundle, ['fix', '--rule', 'org-not-archived', '--option', '1'])).toEqual([STATUS_ID])
})

test.skipIf(isWindows)('a file that vanishes or becomes a pipe after it was listed is skipped', () => {
  const { root } = makeBundle({ ...INVALID_CARD, [KEYS_CARD]: cardIn('wip'), [DOMAIN_CARD]: cardIn('wip') })
  const snapshot = diskSnapshot(root)
  snapshot.list('one-shots')
  for (const path of [KEYS_CARD, DOMAIN_CARD]) rmSync(join(root, path))
  mkfifo(join(root, DOMAIN_CARD))
  const { issues } = createLinter({ today: '2026-04-01' })(snapshot)
  expect(issues.map((issue) => issue.id)).toEqual([STATUS_ID])
})

test.skipIf(isWindows)('an unreadable card is exit 2, with its name', async () => {
  const { bundle, root } = makeBundle(INVALID_CARD)
  // Root can read anything, so the CLI then runs as nobody, from a copy that nobody can reach.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {}
  cpSync(dirname(CLI), join(bundle, 'bin'), { recursive: true })
  chmodSync(dirname(bundle), 0o755)
  chmodSync(join(root, LOGIN_CARD), 0o000)
  const child = spawn(process.execPath, ['bin/ouro-task-lint.js'], { cwd: bundle, ...user })
  const [[status], stderr] = await Promise.all([once(child, 'exit'), child.stderr.toArray()])
  expect([status, stderr.join('')]).toEqual([
    2,
    `ouro-task-lint: cannot read ${join(root, LOGIN_CARD)}: permission denied\n`,
  ])
})

test.skipIf(isWindows)('control characters reach the terminal escaped', () => {
  const escapes = '\u001B]0;x\u0007\u009B\u202E\r'
  const name = `one-shots/a${escapes}.md`
  const { bundle } = makeBundle({ [name]: cardIn('blocked', `title: a${escapes}b`, `cadence: a${escapes}b`) })
  for (const args of [
    [],
    ['fix'],
    ['fix', `schedule-invalid:${name}`],
    ['board', '--full'],
    ['explain', name],
    ['--format', 'json'],
    ['fix', escapes],
  ]) {
    const { stdout, stderr } = cli(bundle, args)
    expect(stdout + stderr, args.join(' ')).toContain('\\u001b]0;x')
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]/u)
  }
})

test('a closed pipe changes neither the exit code nor stderr', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 1000 }, (_, n) => [`one-shots/${LOGIN}-${n}.md`, cardIn('wip')]),
  )
  const child = spawn(process.execPath, [CLI, '--verbose'], { cwd: makeBundle(files).bundle })
  child.stdout.destroy()
  const [[status], stderr] = await Promise.all([once(child, 'exit'), child.stderr.toArray()])
  expect([status, stderr.join('')]).toEqual([1, ''])
})

test('a cycle deeper than the stack is one issue, which its first option breaks', () => {
  const size = 20_000
  const card = (n) => [`one-shots/${LOGIN}-${n}.md`, cardWith('depends_on:', `- ${LOGIN}-${(n + 1) % size}`)]
  const files = Object.fromEntries(Array.from({ length: size }, (_, n) => card(n)))
  const { issues } = lint({ files })
  expect(issues).toMatchObject([{ code: 'link-cycle', options: { length: 5 } }])
  expect(planFixes({ files }, { id: issues[0].id, option: 1 })).toMatchObject({
    changes: { length: 1 },
    after: { issues: [] },
  })
})
