import { execFile, spawnSync } from 'node:child_process'
import { readdirSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fenced, LOGIN } from '../../src/engine/example.js'
import { applyPlan } from '../../src/io/write/apply.js'
import { ownLockName } from '../../src/io/write/lock-name.js'
import { journalWarnings } from '../../src/io/write/undo.js'
import { CLI } from '../support/cli.js'
import { filesIn, makeBundle, writeFiles } from '../support/files.js'
import { applyEdits, planOf, undoOnDisk, withFs, write } from '../support/write.js'

const LOCKS = '.ouro-task-lint/locks'
const ENDED = spawnSync(process.execPath, ['--version']).pid
const [, , SCOPE, START] = ownLockName().split('-')
const IN_CONTAINER = `${ENDED}-0-elsewhere-1`

function lockedBy(name, ageInSeconds = 0) {
  const board = makeBundle({ 'count.md': '', [`${LOCKS}/${name}`]: '' })
  const file = join(board.root, LOCKS, name)
  const time = new Date(Date.now() - ageInSeconds * 1000)
  utimesSync(file, time, time)
  const count = () => planOf(board.root, [write('count.md', `${board.read('count.md')}x`)])
  return { ...board, file, increment: () => applyPlan(board.root, 'test', count) }
}

test.each([
  ['another process', `${process.ppid}-0-${SCOPE}-`],
  ['another thread', `${process.pid}-999-${SCOPE}-${START}`],
  ['a process in another container, whose id is unused here', IN_CONTAINER],
  ['a process in another container with the same id', `${process.pid}-0-elsewhere-${START}`],
])('writers wait for %s without blocking the thread, and then go one by one', async (_, name) => {
  const { root, file, read, increment } = lockedBy(name)
  const writes = Array.from({ length: 12 }, () => increment().async())
  await sleep(30)
  expect(read('count.md')).toBe('')
  rmSync(file)
  expect(new Set((await Promise.all(writes)).map(({ run }) => run)).size).toBe(12)
  expect([read('count.md'), readdirSync(join(root, LOCKS))]).toEqual(['x'.repeat(12), []])
})

test.each([
  ['an ended process', `${ENDED}-0-${SCOPE}-1`, 0],
  ['a container that has not renewed it for a minute', IN_CONTAINER, 61],
  ['a waiting writer that has gone', 'waiting-1-a', 1],
  ...(START ? [['a process whose id is in use again', `${process.ppid}-0-${SCOPE}-${START}0`, 0]] : []),
])('the file of %s is removed', (_, name, age) => {
  const { root, increment } = lockedBy(name, age)
  expect([increment().sync().run, readdirSync(join(root, LOCKS))]).toEqual([1, []])
})

test('a writer gives up after 30 seconds, and names the holder', async () => {
  vi.useFakeTimers({ toFake: ['hrtime', 'setTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const outcome = lockedBy(IN_CONTAINER)
    .increment()
    .async()
    .catch((error) => error)
  await vi.advanceTimersByTimeAsync(31_000)
  expect(await outcome).toMatchObject({ code: 'locked', message: expect.stringContaining('in another container') })
})

test('a writer that has lost the lock writes no more, and the next rolls its run back', () => {
  const { root } = makeBundle({})
  const expire = () => rmSync(join(root, LOCKS, ownLockName()))
  expect(() => applyEdits(root, [write('a.md', ''), write('b.md', '')], expire)).toThrow(/expired.*partly applied/)
  expect(filesIn(root)).toEqual({ 'a.md': '' })
  expect(applyEdits(root, []).recovered.run).toBe(1)
  expect(filesIn(root)).toEqual({})
})

test('a run counts as interrupted only while nobody holds the lock', () => {
  const { root, file } = lockedBy(IN_CONTAINER)
  writeFiles(join(root, '.ouro-task-lint/runs'), { '00000001.json': '', '00000001.progress': '' })
  expect(journalWarnings(root)).toEqual([])
  rmSync(file)
  expect(journalWarnings(root)).toHaveLength(1)
})

test('four processes at once fix each card once', async () => {
  const legacy = fenced('type: one-shot', 'status: paused')
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`one-shots/${LOGIN}-${n}.md`, legacy]))
  const { bundle, root } = makeBundle(files)
  const run = () => promisify(execFile)(process.execPath, [CLI, '--fix', '--format', 'json'], { cwd: bundle })
  const results = await Promise.all([run(), run(), run(), run()])
  expect(results.map(({ stdout }) => JSON.parse(stdout).fixed.length).sort()).toEqual([0, 0, 0, 300])
  undoOnDisk(root)
  expect(filesIn(root)).toEqual(files)
})

test('a writer looks again once it has its lock file, and gives way to one that came at the same instant', async () => {
  const { root, read } = makeBundle({ 'count.md': '' })
  const rival = join(root, LOCKS, IN_CONTAINER)
  const arriveToo = (_, args, real) => {
    if (args[0].endsWith(ownLockName())) real(rival, '')
    return real(...args)
  }
  const plan = () => planOf(root, [write('count.md', 'x')])
  const written = withFs(['writeFile'], arriveToo, () => applyPlan(root, 'test', plan).async())
  await sleep(20)
  expect(read('count.md')).toBe('')
  rmSync(rival)
  expect((await written).run).toBe(1)
})
