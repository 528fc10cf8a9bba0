import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { lintBoard, openWorkspace, readBoard } from '../../src/app/workspace.js'
import { cardIn, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { readSettled } from '../../src/io/write/settled.js'
import { makeBundle, PROJECT } from '../support/files.js'
import { applyEdits, move, undoOnDisk, withFs, write } from '../support/write.js'

const BOARD = { [KEYS_CARD]: cardIn('processing'), [LOGIN_CARD]: cardIn('drafting', 'depends_on:', `- ${KEYS}`) }
const finish = (root) => applyEdits(root, [write(KEYS_CARD, cardIn('done')), move(KEYS_CARD, `archive/${KEYS_CARD}`)])

/** Calls `between` once, when the reader has listed the archive and not yet the collection. */
function disturbed(between, read) {
  let calls = 0
  const intercept = (_, args, real) => {
    if (args[0].endsWith('tasks/one-shots') && calls++ === 0) between()
    return real(...args)
  }
  return withFs(['readdir'], intercept, read)
}

test('a card that is archived during a read is found', () => {
  const { root } = makeBundle(BOARD)
  const workspace = openWorkspace({ root })
  expect(
    disturbed(
      () => finish(root),
      () => lintBoard(workspace),
    ).issues,
  ).toEqual([])
  undoOnDisk(root)
  expect(
    disturbed(
      () => finish(root),
      () => readBoard(workspace),
    ).cardsWith(KEYS),
  ).toHaveLength(1)
})

test('a read that an undo disturbs is made again, also if it threw', () => {
  const { root } = makeBundle(BOARD)
  let reads = 0
  const read = () => {
    if (reads++ > 0) return reads
    undoOnDisk(root)
    throw new Error('half a run')
  }
  finish(root)
  expect(readSettled(root, read)).toBe(2)
})

test('a reader that writers keep disturbing takes its turn among them', () => {
  const { root } = makeBundle(BOARD)
  const holdsLock = () => readdirSync(join(root, '.ouro-task-lint/locks')).length > 0
  let reads = 0
  applyEdits(root, [write('notes.md', '')])
  readSettled(root, () => holdsLock() || applyEdits(root, [write('notes.md', `${++reads}`)]))
  expect([reads, holdsLock()]).toEqual([3, false])
})

test('a reader waits for the rest of a run that another process is writing', async () => {
  const { root } = makeBundle(BOARD)
  const library = pathToFileURL(join(PROJECT, 'dist/lib/src/library/index.js'))
  const script = `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    const { unlinkSync } = fs
    fs.unlinkSync = (path) => {
      if (path.endsWith('${KEYS}.md')) {
        fs.writeSync(1, 'the card has both names')
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300)
      }
      unlinkSync(path)
    }
    syncBuiltinESMExports()
    const { updateCards } = await import('${library}')
    await updateCards({ root: process.argv[1] }, { cards: ['${KEYS}'], fields: ['status=done'] })`
  const writer = spawn(process.execPath, ['--input-type=module', '-e', script, root], {
    stdio: [null, 'pipe', 'inherit'],
  })
  const closed = once(writer, 'close')
  onTestFinished(() => closed.then(() => {}))
  await once(writer.stdout, 'data')
  const { board, issues } = lintBoard(openWorkspace({ root }))
  expect([issues, board.cards.map((card) => card.stem)]).toEqual([[], [LOGIN]])
})
