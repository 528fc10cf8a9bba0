// The boards of bench/growth.mjs: the right result, in a number of lints that does not grow with the board.

import { expect, test } from 'vitest'
import { card, SHAPES, stemOn } from '../../bench/growth-shapes.mjs'
import { planOption, planSafeFixes } from '../../src/fix-plan/fix-plan.js'
import { createLinter } from '../../src/linter.js'
import { exampleSnapshot } from '../../src/report/rules.js'

const SIZE = 60
const HUB = `one-shots/${stemOn(-1, 'hub')}.md`
const range = (size = SIZE) => Array.from({ length: size }, (_, n) => n)

const linter = createLinter({ today: '2026-04-01' })
const reportOf = (shape, size = SIZE) => linter(exampleSnapshot(shape.files(size)))

function fixAll(shape, size = SIZE, fix = shape.fix) {
  let lints = 0
  const lint: typeof linter = (...args) => {
    lints++
    return linter(...args)
  }
  const report = reportOf(shape, size)
  const issues = report.issues.filter(({ code }) => code === fix[0])
  const plan = fix === 'safe' ? planSafeFixes(lint, report) : planOption(lint, report, issues, fix[1])
  expect(lints).toBeLessThanOrEqual(3)
  expect(plan.after.issues.filter(({ code }) => fix === 'safe' || code === fix[0])).toEqual([])
  return { ...plan, board: plan.after.board, read: (path) => plan.after.board.snapshot.read(path)?.text }
}

test('each daily planning doc goes to the card of its own day', () => {
  const { read } = fixAll(SHAPES.dailyDocs, SIZE, ['org-collection-root-clutter', 'archive'])
  for (const n of range())
    expect(read(`one-shots/${stemOn(n, 'standup')}/${stemOn(n, 'planning-standup', 15)}.md`)).toBe('# Plan\n')
})

test('a slug that many cards have gets four guesses, never the card itself', () => {
  const [first] = reportOf(SHAPES.sharedSlug).issues
  expect(first.description).toContain(`matches ${SIZE} cards`)
  expect(first.options().map(({ key }) => key)).toEqual([
    ...[1, 2, 3, 4].map((n) => `use-${stemOn(n, 'standup')}`),
    'remove',
  ])
})

test('cards that want one name are numbered in order, and each title gives the name that was taken', () => {
  const { board, applied } = fixAll(SHAPES.oneTitle)
  const names = range().map((n) => `2026-03-30-0000-task${n ? `-${n + 1}` : ''}.md`)
  expect(applied.map(({ title }) => title)).toEqual(names.map((name) => `Rename it to ${name}`))
  expect(board.cards.map(({ name }) => name)).toEqual(names.toSorted())
})

test('renamed notes still link to the one before', () => {
  const { read } = fixAll(SHAPES.linkedNotes)
  for (const n of range(SIZE - 1))
    expect(read(`one-shots/2026-03-30-0000-meeting-${n + 1}.md`)).toContain(`[Before](2026-03-30-0000-meeting-${n}.md)`)
})

test('an index page of several sections follows every archived card', () => {
  const before = SHAPES.indexPage.files(200)['README.md']
  expect(fixAll(SHAPES.indexPage, 200).read('README.md')).toBe(before.replaceAll('(one-shots/', '(archive/one-shots/'))
})

test.each(['| [Task](%) | done |\n', '[Task](%)\n'])(
  'an index of thousands of rows such as %j follows a move',
  (row) => {
    const index = range(2500).map((n) => row.replace('%', n % 1000 ? 'https://example.com' : HUB))
    const files = () => ({ [HUB]: card([], '', 'done'), 'README.md': index.join('') })
    expect(fixAll({ ...SHAPES.indexPage, files }).read('README.md')).toBe(
      index.join('').replaceAll(HUB, `archive/${HUB}`),
    )
  },
)

test('a conflict above thousands of quotes is found, and a link there is updated', () => {
  expect(reportOf(SHAPES.conflictAboveQuotes, 6400).issues.map(({ id }) => id)).toEqual([`merge-conflict:${HUB}`])
  expect(fixAll(SHAPES.linkAboveQuotes, 6400).read(`archive/${HUB}`)).toContain('[Up](../../README.md)')
})

test('names that differ from the canonical in letter case get no number', () => {
  const { board } = fixAll(SHAPES.upperCase, SIZE, ['filename-not-canonical', 'rename'])
  expect(board.cards.map(({ stem }) => stem)).toEqual(range().map((n) => stemOn(n, 'task')))
})

test("all of one card's dependencies are fixed together", () => {
  expect(fixAll(SHAPES.epicBySlug).read(HUB)).toBe(card(['depends_on:', ...range().map((n) => `- ${stemOn(n)}`)]))
  expect(fixAll(SHAPES.cancelledEpic).read(HUB)).toBe(card(['depends_on:']))
  const notes = range().map((n) => `\nFormer depends_on: sign-off ${n}\n`)
  expect(fixAll(SHAPES.epicInWords).read(HUB)).toBe(card(['depends_on:'], notes.join('')))
})

test('each link to a card in the task root is fixed by moving that card', () => {
  expect(fixAll(SHAPES.rootCards, SIZE, ['link-broken-parent', 'move-card']).board.cards).toHaveLength(2 * SIZE)
})

test('a parent in the task root is moved once for all its children', () => {
  const { applied, read } = fixAll(SHAPES.rootParent)
  expect(applied).toHaveLength(1)
  for (const n of range()) expect(read(`one-shots/${stemOn(n)}.md`)).toContain(`[Parent](${stemOn(-1, 'hub')}.md)`)
})

test('stranded work directories are merged together, each file under a number', () => {
  const { read } = fixAll(SHAPES.strandedDirs)
  for (const n of range()) expect(read(`archive/one-shots/${stemOn(n)}/log-2.txt`)).toBe('Newer.\n')
})
