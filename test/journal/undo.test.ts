import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cardIn, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { applyFixes, createCard, lint, planFixes, undo, updateCards } from '../../src/library/index.js'
import { cli } from '../support/cli.js'
import { filesIn, makeBundle, treeOf, writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const after = (stem, status = 'drafting') => cardIn(status, 'depends_on:', `- ${stem}`)
const set = (root, card, ...fields) => updateCards({ root }, { cards: [card], fields })

/** A refused undo changes nothing, and with keepChanged the board stays healthy. */
function expectRefusal(root, cause) {
  const before = treeOf(root)
  for (const dryRun of [true, false])
    expect(() => undo({ root, dryRun })).toThrow(
      expect.objectContaining({ code: 'changed-since-run', message: expect.stringMatching(cause) }),
    )
  expect(treeOf(root)).toEqual(before)
  const undone = undo({ root, keepChanged: true })
  expect(lint({ root }).health.live).toBe(0)
  return undone
}

test('a new card that a hand edit has linked to stays, and the refusal gives the way on', () => {
  const { bundle, root } = makeBundle({})
  const { stem, path } = createCard({ root }, { title: 'First' }).card
  writeFiles(root, { [LOGIN_CARD]: after(stem) })
  expect(cli(bundle, ['undo'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/ undo --run 1 --keep-changed\n$/),
  })
  expect(expectRefusal(root, new RegExp(`would break the board.*${LOGIN_CARD}`)).kept).toEqual([path])
})

test.each([
  ['is gone', (root) => rmSync(join(root, KEYS_CARD))],
  ['now leads back', (root) => writeFiles(root, { [KEYS_CARD]: after(LOGIN) })],
])('a removed link is not put back if its target %s', (_, since) => {
  const { root } = makeBundle({ [LOGIN_CARD]: after(KEYS), [KEYS_CARD]: cardIn('paused') })
  set(root, LOGIN, 'depends_on=')
  since(root)
  expect(expectRefusal(root, /would break the board/).kept).toEqual([LOGIN_CARD])
})

test('keepChanged keeps the links to a renamed card that stays, and undoes the other renames', () => {
  const { root, read } = makeBundle({
    'one-shots/One.md': cardIn('paused'),
    'one-shots/Two.md': cardIn('paused'),
    [LOGIN_CARD]: after('One'),
  })
  const { code } = lint({ root }).issues.find(({ target }) => target === 'one-shots/One.md')
  const plan = planFixes({ root }, { rule: code, option: 1 })
  applyFixes(plan)
  const { path } = plan.changes.find(({ from }) => from === 'one-shots/One.md')
  writeFiles(root, { [path]: `${read(path)}Edited.\n` })
  expectRefusal(root, /has changed/)
  expect(Object.keys(filesIn(root)).sort()).toEqual([LOGIN_CARD, path, 'one-shots/Two.md'].sort())
})

test('the issues that a run fixed come back, whatever else has changed since', () => {
  const cycle = { [LOGIN_CARD]: after(KEYS), [KEYS_CARD]: after(LOGIN) }
  const { root } = makeBundle(cycle)
  set(root, KEYS, 'depends_on=')
  writeFiles(root, { [DOMAIN_CARD]: cardIn('wip') })
  undo({ root })
  expect(filesIn(root)).toMatchObject(cycle)
})

test('a record without `fixed` is refused for an issue on a card that its run did not change', () => {
  const { root } = makeBundle({})
  const { stem } = createCard({ root }, { title: 'First' }).card
  const file = join(root, '.ouro-task-lint/runs/00000001.json')
  const { version, label, steps } = JSON.parse(readFileSync(file, 'utf8'))
  writeFileSync(file, JSON.stringify({ version, label, steps }))
  writeFiles(root, { [LOGIN_CARD]: after(stem) })
  expectRefusal(root, /would break the board/)
})

test.each([
  ['new', (root) => createCard({ root }, { title: 'First' })],
  ['set', (root) => set(root, LOGIN, 'priority=high')],
  [
    'a move',
    (root) =>
      applyFixes(
        planFixes({ root }, { rule: lint({ root }).issues.find(({ target }) => target === KEYS_CARD).code, option: 1 }),
      ),
  ],
])('%s is not used up on a branch that does not have it', (_, change) => {
  const files = { [`tasks/${LOGIN_CARD}`]: cardIn('paused'), [`tasks/${KEYS_CARD}`]: cardIn('done') }
  const repository = makeRepository().seed(files).inProcess()
  const root = repository.path('tasks')
  repository.git('switch', '-c', 'work')
  change(root)
  repository.seed({}).git('switch', 'main')
  expect(() => undo({ root })).toThrow('is already as it was before the run, as after a checkout')
  repository.git('switch', 'work')
  expect(undo({ root }).run).toBe(1)
  // A committed write may have been seen elsewhere, so its undo is a later line of the card's record.
  repository.stage({}).git('diff', '--exit-code', '--cached', '-I^otl_writes:$', '-I^- 7h5m\\.', 'main')
})
