import { expect, test } from 'vitest'
import { cardIn, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { applyFixes, lint, planFixes, undo, updateCards } from '../../src/library/index.js'
import { filesIn, makeBundle } from '../support/files.js'

const PLAN = `one-shots/${LOGIN}/plan.md`
const withArtifact = (status, item) => cardIn(status, 'artifacts:', `- ${item}`)
const setStatus = (root, status, ...fields) =>
  updateCards({ root }, { cards: [LOGIN], fields: [`status=${status}`, ...fields] })
const artifactIn = (text) => /artifacts:\n- (.*)/.exec(text)?.[1]

test.each([
  [PLAN, `archive/${PLAN}`],
  [`./tasks/${PLAN}#goal`, `./tasks/archive/${PLAN}#goal`],
  [`"/srv/my agent/tasks/${PLAN}:12"`, `"/srv/my agent/tasks/archive/${PLAN}:12"`],
  [`board/one-shots/${LOGIN}/`, `board/archive/one-shots/${LOGIN}/`],
  [`tasks/one-shots/${LOGIN}/in another clone.log`, `tasks/archive/one-shots/${LOGIN}/in another clone.log`],
  [`see [the plan](${PLAN}), or ${LOGIN_CARD}.`, `see [the plan](archive/${PLAN}), or archive/${LOGIN_CARD}.`],
  ['../../src/login.ts', '../../../src/login.ts'],
  [`${KEYS}.md`, `../../${KEYS_CARD}`],
  ...[`${LOGIN}/plan.md`, `https://example.com/tasks/${PLAN}`, 'src/login.ts', 'README.md', 'PR #12 merged', KEYS].map(
    (item) => [item, item],
  ),
])('the artifact %s of a finished card is %s, and as before once it is reopened', (before, after) => {
  const { root, read } = makeBundle({
    [LOGIN_CARD]: withArtifact('processing', before),
    [PLAN]: '',
    [KEYS_CARD]: cardIn('paused'),
    'one-shots/README.md': '',
  })
  setStatus(root, 'done')
  expect(artifactIn(read(`archive/${LOGIN_CARD}`))).toBe(after)
  setStatus(root, 'processing')
  expect(artifactIn(read(LOGIN_CARD))).toBe(before)
})

test('an artifact that is added as the card is finished follows it', () => {
  const { root, read } = makeBundle({ [LOGIN_CARD]: cardIn('processing'), [PLAN]: '' })
  setStatus(root, 'done', `artifacts+=tasks/${PLAN}`)
  expect(artifactIn(read(`archive/${LOGIN_CARD}`))).toBe(`tasks/archive/${PLAN}`)
})

test("other cards' artifacts and links follow, in an archive of any size", () => {
  const old = Array.from({ length: 301 }, (_, n) => [`archive/one-shots/2025-01-01-0000-${n}.md`, cardIn('done')])
  const files = {
    ...Object.fromEntries(old),
    [LOGIN_CARD]: cardIn('processing'),
    [PLAN]: '',
    [KEYS_CARD]: cardIn('paused', `artifacts: [${LOGIN}/plan.md, "tasks/${PLAN}"]`),
    [`archive/${DOMAIN_CARD}`]: `${withArtifact('done', PLAN)}[login](../../${LOGIN_CARD})\n`,
  }
  const { root, read } = makeBundle(files)
  setStatus(root, 'done')
  expect(read(KEYS_CARD)).toBe(cardIn('paused', `artifacts: [../archive/${PLAN}, "tasks/archive/${PLAN}"]`))
  expect(read(`archive/${DOMAIN_CARD}`)).toBe(`${withArtifact('done', `archive/${PLAN}`)}[login](${LOGIN}.md)\n`)
  undo({ root })
  expect(filesIn(root, 'utf8')).toEqual(files)
})

test('artifacts follow a fix that renames a card and its work directory', () => {
  const { root, read } = makeBundle({
    'one-shots/Fix Login.md': cardIn('paused', 'created: 2026-03-30', 'artifacts:', '- Fix Login/my plan.md'),
    'one-shots/Fix Login/my plan.md': '',
  })
  const ids = lint({ root }).issues.map(({ id }) => id)
  applyFixes(planFixes({ root }, { ids, option: 1 }))
  const [card, plan] = Object.keys(filesIn(root)).sort()
  expect(plan).toMatch(/fix-login\/my plan/)
  expect(`one-shots/${artifactIn(read(card))}`).toBe(plan)
})
