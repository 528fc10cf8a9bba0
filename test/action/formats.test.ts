import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lintBoard, openWorkspace } from '../../src/app/workspace.js'
import { sarifText, sarifWarnings } from '../../src/report/github/sarif.js'
import { cli } from '../support/cli.js'
import { isWindows, tempFolder, writeFiles } from '../support/files.js'
import { broken, legacy, pathOf } from './cards.js'
import { Origin } from './origin.js'
import { commandsIn } from './runner.js'
import { checkedSarif, uriOf } from './sarif.js'

const ROOT = 'my agent/tasks'

/** A repository with old issues, and a new one that is staged. The CLI runs below its top. */
function board(added = broken('new', ROOT)) {
  const origin = new Origin({ ...broken('old', ROOT), ...legacy('legacy', ROOT) })
  writeFiles(origin.folder, added)
  origin.git('add', '--all')
  return (args, summary = '') => cli(join(origin.folder, ROOT), args, { env: { GITHUB_STEP_SUMMARY: summary } })
}

test.each([
  [[], { new: 'error', old: 'error', legacy: 'warning' }],
  [['--quiet'], { new: 'error', old: 'error' }],
  [['--fix=safe'], { new: 'error', old: 'error' }],
  [['--staged'], { new: 'error', old: 'warning', legacy: 'notice' }],
  [['--since=HEAD'], { new: 'error', old: 'warning', legacy: 'notice' }],
])("%j gives annotations and SARIF with paths from the repository's top", (args, levels) => {
  const run = board()
  const github = run([...args, '--format=github'])
  const sarif = run([...args, '--format=sarif'])
  const expected = Object.entries(levels).map(([slug, name]) => ({ name, file: pathOf(slug, ROOT) }))
  expect(commandsIn(github.stdout).commands).toMatchObject(expected)
  expect(checkedSarif(sarif.stdout).results.map(uriOf)).toEqual(expected.map(({ file }) => encodeURI(file)))
  expect([github.status, sarif.status]).toEqual([1, 1])
})

test('--format github adds to the job summary, and fails no run over it', () => {
  const run = board()
  const summary = join(tempFolder(), 'summary')
  run(['--format=github', '--since=HEAD'], summary)
  expect(readFileSync(summary, 'utf8')).toContain('1 blocking issue')
  expect(run(['--format=github', '--fail-on=never'], join(summary, 'below'))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('cannot write the job summary'),
  })
})

test('a fingerprint outlives a change of line', () => {
  const [[path, text]] = Object.entries(broken('new', ROOT))
  const [before, after] = [text, text.replace('status', 'requester: ops\nstatus')].map(
    (card) => checkedSarif(board({ [path]: card })(['--format=sarif']).stdout).results[0],
  )
  expect(after.locations).not.toEqual(before.locations)
  expect(after.partialFingerprints).toEqual(before.partialFingerprints)
})

test.skipIf(isWindows)("a card's text and name command nothing in either format", () => {
  const run = board(broken('a\n::debug::##[group]', ROOT, 'x##[group] [a](1)'))
  const names = commandsIn(run(['--format=github']).stdout).commands.map((command) => command.name)
  expect(new Set(names)).toEqual(new Set(['error', 'warning']))
  const { stdout } = run(['--format=sarif'])
  expect(commandsIn(stdout).commands).toEqual([])
  expect(checkedSarif(stdout).results[0].message.text).toContain('\\[a\\](1)')
})

describe('SARIF', () => {
  const issuesOf = (files) => {
    const fromRoot = Object.entries(files).map(([path, text]) => [path.replace('tasks/', ''), text])
    return lintBoard(openWorkspace({ files: Object.fromEntries(fromRoot) })).issues
  }

  test('doubles the braces in a message', () => {
    const text = sarifText([{ root: '', issues: issuesOf(broken('new', undefined, 'a {0} b')) }], [])
    expect(JSON.parse(text).runs[0].results[0].message.text).toContain('"a {{0}} b"')
  })

  test('keeps 25,000 results, live ones first, and says so', () => {
    const [live, migration] = issuesOf({ ...broken('new'), ...legacy('old') })
    const boards = [{ root: 'tasks', issues: [...Array(25_000).fill(migration), live] }]
    const [{ results, invocations }] = JSON.parse(sarifText(boards, [])).runs
    expect([results.length, results[0].level]).toEqual([25_000, 'error'])
    expect(sarifWarnings(boards)).toEqual([expect.stringContaining('25000 of its 25001 issues')])
    expect(invocations[0].toolExecutionNotifications[0].message.text).toBe(sarifWarnings(boards)[0])
  })
})

test('outside a repository, paths are from the current folder', () => {
  const folder = tempFolder()
  writeFiles(folder, broken('new'))
  expect(checkedSarif(cli(folder, ['--format=sarif']).stdout).results.map(uriOf)).toEqual([pathOf('new')])
})

test.each([['board'], ['--fix --dry-run']])('%s refuses these formats in one line', (command) => {
  expect(board()([...command.split(' '), '--format=sarif'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^[^\n]*text(?: and|,) json\.?\n$/),
  })
})
