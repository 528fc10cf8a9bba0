import { beforeEach, expect, test } from 'vitest'
import { lintBoard, openWorkspace } from '../../src/app/workspace.js'
import { Document } from '../../src/card/document.js'
import { replacementIn, suggestionOf } from '../../src/report/github/suggestions.js'
import { patchOf } from '../../src/text/patch.lazy.js'
import { broken, healthy, legacy, many, pathOf } from './cards.js'
import { applySuggestions, startGithub } from './github.js'
import { htmlOf } from './html.js'
import { Origin } from './origin.js'
import { runAction } from './runner.js'

let github: Awaited<ReturnType<typeof startGithub>>
beforeEach(async () => {
  github = await startGithub()
})

const CARD = pathOf('card')
const STEM = '2026-03-30-0800-fine'
const SUGGEST = { suggest: 'true', comment: 'false' }
const fields = (count) => Array.from({ length: count }, (_, index) => `field${index}: a\n`).join('')
const cardWith = (top, bottom) => ({
  [CARD]: `---\n${top}type: one-shot\nstatus: drafting\ntitle: A card\ncreated: 2026-03-30\n${fields(9)}${bottom}---\n\nBody\n`,
})

function push(origin, files, inputs = {}) {
  const job = origin.pullRequest(files)
  github.setPullRequest(origin)
  return runAction(github, job, { ...SUGGEST, ...inputs })
}
const accepted = (origin, path) =>
  applySuggestions(
    `${origin.git('show', `feature:${path}`)}\n`,
    github.lineComments.filter((one) => one.path === path),
  )

test('one review has the safe fixes of every board, and accepting them clears their issues', async () => {
  const origin = new Origin(healthy('fine'))
  const files = { ...cardWith('', `depends_on: [${STEM}]\n`), ...broken('unsafe'), ...legacy('other', 'b/tasks') }
  expect((await push(origin, files, { root: '.\nb' })).status).toBe(1)
  expect(github.reviews).toMatchObject([{ commit_id: origin.git('rev-parse', 'feature'), event: 'COMMENT' }])
  expect(github.lineComments.map(({ path }) => path)).toEqual([CARD, CARD, pathOf('other', 'b/tasks')])
  expect(accepted(origin, CARD)).toBe(cardWith('kind: task\n', `depends_on:\n- ${STEM}\n`)[CARD])
})

test('fixes that touch one line are one suggestion', async () => {
  const origin = new Origin(healthy('fine'))
  await push(origin, { [CARD]: `\uFEFF${cardWith('', '')[CARD]}` })
  expect(github.lineComments).toHaveLength(1)
  const files = { 'one-shots/2026-03-30-0800-card.md': accepted(origin, CARD) }
  expect(lintBoard(openWorkspace({ files })).issues).toEqual([])
})

test("only what lies in the diff is suggested, on the head commit's lines, and never twice", async () => {
  const origin = new Origin({ ...healthy('fine'), ...legacy('untouched'), ...cardWith('', '') })
  const link = `depends_on: [${STEM}]\n`
  origin.commit('feature', cardWith('', link))
  origin.commit('main', cardWith('priority: P1\nowner: agent-a\n', ''))
  await push(origin, {})
  expect(accepted(origin, CARD)).toBe(cardWith('', `depends_on:\n- ${STEM}\n`)[CARD])

  await push(origin, cardWith('', `more: a\n${link}`))
  expect(github.writes()).toEqual(['POST'])
  await push(origin, legacy('new'))
  expect(github.lineComments.map(({ path }) => path)).toEqual([CARD, pathOf('new')])
})

test('a review stored before a 502 stays the only one of its run', async () => {
  github.failOnce('POST', { status: 502, stored: true, headers: { 'retry-after': '0' } })
  const run = await push(new Origin(healthy('fine')), many(40, legacy, 'card'))
  expect([github.reviews.length, github.lineComments.length]).toEqual([1, 25])
  expect(run.log).toContain('review: up to date')
})

test('a review has 25 suggestions at most, live issues first, and says how to apply the rest', async () => {
  const origin = new Origin(healthy('fine'))
  const live = pathOf('zz-live')
  const files = { ...many(120, legacy, 'card'), [live]: cardWith('kind: task\n', `depends_on: [${STEM}]\n`)[CARD] }
  await push(origin, files)
  expect([github.lineComments.length, github.lineComments[0].path]).toEqual([25, live])
  expect(github.reviews[0].body).toMatch(/25 suggested changes.*96 more.*`ouro-task-lint --fix=safe`/s)

  // Earlier suggestions are found past the first page too.
  const [first] = github.lineComments
  github.lineComments.unshift(...Array.from({ length: 100 }, () => ({ ...first, body: 'A remark' })))
  await push(origin, healthy('later'))
  const suggested = github.lineComments.slice(100).map(({ path }) => path)
  expect([github.reviews.length, suggested.length, new Set(suggested).size]).toEqual([2, 50, 50])
})

test("a fork's refusal is a warning, and without the input nothing is asked", async () => {
  const origin = new Origin(healthy('fine'))
  await push(origin, legacy('new'), { suggest: '' })
  expect(github.requests).toEqual([])
  github.refuseWrites = [403, 'Resource not accessible by integration']
  const run = await push(origin, {})
  expect(run).toMatchObject({ status: 0, errors: [] })
  expect(run.warnings.filter(({ file }) => !file)).toMatchObject([{ message: expect.stringMatching(/review.*fork/) }])
})

/** For a file that the pull request adds, unless `base` is its earlier text. */
function suggest(before, after, base = '', shown = before) {
  const patch = patchOf('a', 'b', base, shown, 3).replace(/^[^@]*/, '')
  const replacement = replacementIn(patch, Document.fromText(before), Document.fromText(after))
  return replacement && suggestionOf('a.md', replacement, [])
}

test.each([
  ['a\nb\n', 'new\na\nb\n'],
  ['a\nb\n', 'a\nb\nnew\n'],
  ['a\na\nb\n', 'a\nb\n'],
  ['a\nx\nb\n', 'a\n\nb\n'],
  ['a\nx\nb\ny\n', 'a\n1\nb\n2\n'],
  ['a\r\nx\r\n', 'a\r\n1\r\n2\r\n'],
  ['a\nx\n', 'a\n````\n@someone\n````\n'],
])('%j becomes %j', (before, after) => {
  const { first, last, body } = suggest(before, after)
  expect(applySuggestions(before, [{ start_line: first, line: last, body }])).toBe(after)
  expect(htmlOf(body).replace(/<pre>.*<\/pre>/s, '')).not.toContain('@someone')
})

test('nothing is suggested across hunks, for other lines than the diff shows, or for what a comment cannot carry', () => {
  const [base, before] = [`a\n${fields(9)}b\n`, `x\n${fields(9)}y\n`]
  expect(suggest(before, `1\n${fields(9)}y\n`, base)).toMatchObject({ first: 1, last: 1 })
  expect(suggest(before, `1\n${fields(9)}2\n`, base)).toBeUndefined()
  expect(suggest('x\n', '1\n', '', 'later\n')).toBeUndefined()
  for (const after of ['x\r\n', 'a\rb\n', `${'a'.repeat(70_000)}\n`, `${'`'.repeat(300)}\n`])
    expect(suggest('x\n', after)).toBeUndefined()
})
