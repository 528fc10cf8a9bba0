import { renameSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyPatch, patchBetween } from '../../src/web/protocol.js'
import { filesIn, makeBundle, writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { card, serve, stemOf } from '../support/web.js'

test('a patch turns any list of cards into any other, and is empty between equal ones', () => {
  const row = fc.record({ stem: fc.constantFrom(...'abcdefgh'), title: fc.constantFrom('x', 'y') })
  const rows = fc.uniqueArray(row, { selector: ({ stem }) => stem })
  fc.assert(
    fc.property(rows, rows, (before, after) => {
      expect(applyPatch(before, patchBetween(before, after))).toEqual(after)
      expect(patchBetween(after, structuredClone(after))).toEqual({ removed: [], placed: [] })
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('the server says what is ready, stuck and overdue, and what needs a person', async () => {
  const { root } = makeBundle({
    ...card('epic'),
    ...card('first', { parent_task: stemOf('epic'), priority: 'high', tags: ['api'] }, '- [x] a\n- [ ] b'),
    ...card('second', { depends_on: [stemOf('first')] }),
    ...card('third', { depends_on: [stemOf('second')] }),
    ...card('late', { deadline: '2026-03-31' }),
    ...card('timed', { scheduledAt: '2026-03-31T09:00' }),
    ...card('review', { status: 'validating', deadline: '2026-03-31' }, '> **agent-a**, 2026-03-30:\n> Please look.'),
    ...card('old', { status: 'done', deadline: '2026-03-31' }),
    ...card('broken', { status: 'wip' }),
  })
  const { row, rows, summary } = await (await (await serve(root)).follow())()
  const titlesThatAre = (state) => rows.flatMap((one) => (one[state] ? one.title : [])).sort()
  expect(row('first')).toMatchObject({ rank: 1, labels: ['api'], progress: { done: 1, total: 2 }, holdsUp: 2 })
  expect(row('second').waitsOn).toEqual([stemOf('first')])
  expect(titlesThatAre('ready')).toEqual(['first', 'late', 'timed'])
  expect(titlesThatAre('stuck')).toEqual(['second', 'third'])
  expect(titlesThatAre('overdue')).toEqual(['late', 'review'])
  expect(titlesThatAre('finished')).toEqual(['old'])
  expect(['late', 'timed', 'review', 'first'].map((slug) => row(slug).needs)).toEqual([
    ['overdue'],
    ['due'],
    ['reviews', 'overdue'],
    undefined,
  ])
  expect(row('review')).toMatchObject({ messages: [{ by: 'agent-a', text: 'Please look.' }], noteCount: 1 })
  expect(summary).toMatchObject({ health: { live: 1 }, malformed: [`one-shots/${stemOf('broken')}.md`] })
})

test('a claim that has not changed for a day is stuck, and needs a person', async () => {
  const { root } = makeBundle({ ...card('quiet', { status: 'processing' }), ...card('busy', { status: 'processing' }) })
  utimesSync(join(root, `one-shots/${stemOf('quiet')}.md`), 0, 0)
  const { row } = await (await (await serve(root)).follow())()
  expect([row('quiet').needs, row('quiet').stuck, row('busy').needs]).toEqual([['quiet'], true, undefined])
})

test('a change on disk sends only its card, also after the folder was replaced', async () => {
  const { bundle, root } = makeBundle({ ...card('a'), ...card('b'), ...card('c') })
  const until = await (await serve(root)).follow()
  await until()
  writeFiles(root, card('c', { priority: 'high' }))
  expect(await until(({ row }) => row('c')?.rank)).toMatchObject({ placed: [[0, { title: 'c' }]], removed: [] })

  renameSync(root, join(bundle, 'away'))
  expect((await until(({ error }) => error)).error.code).toBe('no-board')
  writeFiles(root, card('d'))
  await until(({ row }) => row('d'))
  writeFiles(root, card('e'))
  expect((await until(({ row }) => row('e'))).rows).toHaveLength(2)
})

test('a page that opens later gets what changed while none was open', async () => {
  const { root } = makeBundle(card('a'))
  const { call, follow } = await serve(root)
  await call('lint')
  writeFiles(root, card('b'))
  expect((await (await follow())(({ row }) => row('b'))).rows).toHaveLength(2)
})

test('an old card that is finished now is among the recently finished of a large archive', async () => {
  const archive = Array.from({ length: 250 }, (_, n) => card(`z${n}`, { status: 'done', updated: '2026-03-30' }))
  const { call, follow } = await serve(makeBundle(Object.assign(card('a'), ...archive)).root)
  await call('set', { cards: [stemOf('a')], fields: ['status=done'] })
  const { rows } = await (await follow())(({ row }) => row('a').finished)
  expect([rows[0].title, rows.length]).toEqual(['a', 20])
})

test("another worktree's claim appears, and a write leaves that worktree untouched", async () => {
  const main = makeRepository().inProcess()
  writeFiles(main.path('tasks'), card('login'))
  main.seed({})
  const { call, follow } = await serve(main.top)
  const until = await follow()
  await until()
  main.git('worktree', 'add', '-b', 'feature', '../feature')
  const root = main.path('../feature/tasks')
  writeFiles(root, card('login', { status: 'validating', assignee: 'agent-a' }))
  const theirs = filesIn(root)

  const { row } = await until(({ row }) => row('login').elsewhere)
  expect(row('login').elsewhere).toEqual((await call('card', { card: 'login' })).card.elsewhere)
  await call('set', { cards: ['login'], note: 'Once more.' })
  expect(main.read(`tasks/one-shots/${stemOf('login')}.md`)).toMatch(/\*\*Test\*\*.*\n> Once more/)
  expect(filesIn(root)).toEqual(theirs)
})
